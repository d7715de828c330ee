// Usage: npm test [-- FILE ...]. With --quality it runs the long checks instead.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { findBrowser } from './tooling/browser.mjs';
import { startServer } from './tooling/open-browser.mjs';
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

/** Resolves to whether it passed. Output that is `held` is printed at the end, so that it does not mix with another's. */
async function run(args, env, held = false) {
  const child = spawn(process.execPath, args, { cwd: ROOT, env, stdio: held ? 'pipe' : 'inherit' });
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => output.push(chunk));
  const [status] = await once(child, 'close');
  process.stdout.write(Buffer.concat(output));
  return status === 0;
}

// `.js` tests run inside the browser. `.mjs` tests run in Node, and drive whole pages or the tooling.
const inBrowser = files.filter((name) => name.endsWith('.js'));
// These spend their time waiting, so they run beside the rest.
const idle = files.filter((name) => /\.idle\.\w+\.mjs$/.test(name));
const inNode = files.filter((name) => !inBrowser.includes(name) && !idle.includes(name));

// One server for the tests in Node, so that the source is transformed once.
const server = inBrowser.length < files.length ? await startServer() : null;
const runInBrowser = (names) => !names.length || run(['node_modules/@web/test-runner/dist/bin.js', ...names], env);
const runInNode = (names, held) =>
  !names.length ||
  run(
    ['--test', '--test-concurrency=1', '--test-reporter=spec', ...names],
    { ...env, MEEP_TEST_ORIGIN: server.origin },
    held,
  );

const beside = runInNode(idle, true);
const results = [await runInBrowser(inBrowser), await runInNode(inNode), await beside];
await server?.stop();
process.exitCode = results.every(Boolean) ? 0 : 1;
