// Usage: npm run test:webkit [-- FILE ...]
import { findWebKit } from './tooling/browser.mjs';
import { byServer, checkModels, finish, IN_BROWSER, runFiles, testFiles } from './tooling/run-tests.mjs';

/** Other `.test.js` files can be named. */
const CHOSEN = ['test/elements/audio'];

const files = testFiles(process.argv.length > 2 ? process.argv.slice(2) : CHOSEN, /\.test\.js$/);
checkModels(process.env.MEEP_MODELS);
findWebKit();

const results = [];
for (const [names, env] of byServer(files, { ...process.env, MEEP_WEBKIT: '1' }))
  results.push(await runFiles(IN_BROWSER, names, env));
await finish(results);
