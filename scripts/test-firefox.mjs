// Usage: npm run test:firefox [-- FILE ...]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { firefoxOptions } from './tooling/browser.mjs';
import { ROOT } from './tooling/paths.mjs';

/** Other `.test.js` files can be named. These lean most on what differs between browsers. */
const CHOSEN = [
  'test/firefox/pages.firefox.mjs',
  'test/elements/audio/buses.test.js',
  'test/elements/audio/direct-path.test.js',
  'test/elements/audio/emitter.test.js',
  'test/elements/audio/sounds.test.js',
  'test/elements/base/nesting.test.js',
  'test/elements/base/values.test.js',
  'test/elements/hud/label.test.js',
  'test/elements/hud/resource-bar.test.js',
  'test/elements/scene/model.test.js',
  'test/elements/scene/scene.test.js',
  'test/engine/assets/image.test.js',
];

const files = process.argv.length > 2 ? process.argv.slice(2) : CHOSEN;
const { executablePath } = await firefoxOptions();
const env = { ...process.env, FIREFOX_PATH: executablePath, MEEP_FIREFOX: '1' };

/** Resolves to whether those of the files that have this ending passed. Output that is `held` is printed at the end. */
async function run(ending, runner, held) {
  const names = files.filter((name) => name.endsWith(ending));
  if (!names.length) return true;
  const child = spawn(process.execPath, [...runner, ...names], { cwd: ROOT, env, stdio: held ? 'pipe' : 'inherit' });
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => output.push(chunk));
  const [status] = await once(child, 'close');
  process.stdout.write(Buffer.concat(output));
  return status === 0;
}

// Side by side, since Firefox spends most of its time waiting for read-backs.
const results = await Promise.all([
  run('.js', ['node_modules/@web/test-runner/dist/bin.js']),
  run('.mjs', ['--test', '--test-reporter=spec'], true),
]);
process.exitCode = results.every(Boolean) ? 0 : 1;
