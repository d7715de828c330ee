// Usage: npm run test:firefox [-- FILE ...]
import { firefoxOptions, installFirefoxCodecs } from './tooling/browser.mjs';
import { byServer, checkModels, finish, IN_BROWSER, runFiles, testFiles } from './tooling/run-tests.mjs';

/** Other `.test.js` files can be named. These lean most on what differs between browsers. */
const CHOSEN = [
  'test/firefox/pages.firefox.mjs',
  'test/firefox/package.firefox.mjs',
  'test/elements/audio/buses.test.js',
  'test/elements/audio/direct-path.test.js',
  'test/elements/audio/emitter.test.js',
  'test/elements/audio/sounds.test.js',
  'test/elements/base/nesting.test.js',
  'test/elements/base/values.test.js',
  'test/elements/hud/label.test.js',
  'test/elements/hud/resource-bar.test.js',
  'test/elements/scene/blending.test.js',
  'test/elements/scene/model.test.js',
  'test/elements/scene/scene.test.js',
  'test/engine/assets/image.test.js',
  'test/engine/audio/clips/surround.test.js',
];

const files = testFiles(process.argv.length > 2 ? process.argv.slice(2) : CHOSEN, /\.test\.js$/);
checkModels(process.env.MEEP_MODELS);
const { executablePath } = await firefoxOptions();
installFirefoxCodecs();

const endingIn = (ending, names) => names.filter((name) => name.endsWith(ending));

const results = [];
for (const [names, env] of byServer(files, { ...process.env, FIREFOX_PATH: executablePath, MEEP_FIREFOX: '1' })) {
  // Side by side, since Firefox spends most of its time waiting for read-backs.
  results.push(
    runFiles(['--test', '--test-concurrency=2', '--test-reporter=spec'], endingIn('.mjs', names), env, true),
  );
  results.push(await runFiles(IN_BROWSER, endingIn('.js', names), env));
}
await finish(results);
