// Usage: npm test [-- FILE ...]. With --quality it runs the long checks instead.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { findBrowser } from './tooling/browser.mjs';
import { ROOT } from './tooling/paths.mjs';

const suffix = process.argv.includes('--quality') ? 'quality' : 'test';
const chosen = process.argv.slice(2).filter((argument) => !argument.startsWith('--'));
const files = chosen.length
  ? chosen
  : readdirSync(join(ROOT, 'test'), { recursive: true })
      .filter((name) => new RegExp(`\\.${suffix}\\.m?js$`).test(name))
      .map((name) => `test/${name.replaceAll('\\', '/')}`)
      .sort();

const env = { ...process.env, CHROME_PATH: await findBrowser() };
if (!env.MEEP_MODELS) console.log('MEEP_MODELS is not set, so the tests that read public glTF models are skipped.');
const run = (...args) => spawnSync(process.execPath, args, { cwd: ROOT, env, stdio: 'inherit' }).status === 0;

// `.js` tests run inside the browser. `.mjs` tests run in Node, and drive whole pages or the tooling.
const inBrowser = files.filter((name) => name.endsWith('.js'));
const inNode = files.filter((name) => !name.endsWith('.js'));
const results = [
  !inBrowser.length || run('node_modules/@web/test-runner/dist/bin.js', ...inBrowser),
  !inNode.length || run('--test', '--test-concurrency=1', '--test-reporter=spec', ...inNode),
];
process.exitCode = results.every(Boolean) ? 0 : 1;
