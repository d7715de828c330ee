// Usage: npm test [-- FILE_OR_FOLDER ...]. With --quality it runs the long checks instead.
import { availableParallelism } from 'node:os';
import { findBrowser } from './tooling/browser.mjs';
import { startServer } from './tooling/open-browser.mjs';
import { byServer, checkModels, finish, IN_BROWSER, runFiles, testFiles } from './tooling/run-tests.mjs';
import { builtTags } from './tooling/server-plugin.mjs';

const IN_NODE = ['--test', '--test-concurrency=1', '--test-reporter=spec'];

/** A second browser costs some seconds to start, which fewer files than this do not win back. */
const MANY_FILES = 8;

const suffix = process.argv.includes('--quality') ? 'quality' : 'test';
const chosen = process.argv.slice(2).filter((argument) => !argument.startsWith('--'));
const files = testFiles(chosen.length ? chosen : ['test'], new RegExp(`\\.${suffix}\\.m?js$`));
if (!files.length) throw new Error(`There are no tests in ${chosen.join(' or ')}.`);
checkModels(process.env.MEEP_MODELS);

/** Much of a test's time goes on one thread, loading modules and compiling shaders, so two browsers share the files. */
async function runInBrowsers(names, env) {
  const count = suffix === 'test' && names.length >= MANY_FILES && availableParallelism() > 1 ? 2 : 1;
  const share = (lane) => names.filter((_, index) => index % count === lane);
  const lanes = Array.from({ length: count }, (_, lane) => runFiles(IN_BROWSER, share(lane), env, lane > 0));
  return (await Promise.all(lanes)).every(Boolean);
}

/** One server for all the files, so that the source is transformed once. */
async function runInNode(names, env, held) {
  if (!names.length) return true;
  const server = await startServer({ middleware: env.MEEP_SERVE_BUILT ? [builtTags()] : [] });
  return runFiles(IN_NODE, names, { ...env, MEEP_TEST_ORIGIN: server.origin }, held).finally(server.stop);
}

// `.js` tests run inside the browser. `.mjs` tests run in Node, and drive whole pages or the tooling.
const inBrowser = (name) => name.endsWith('.js');
// These spend their time waiting, so they run beside the rest.
const isIdle = (name) => /\.idle\.\w+\.mjs$/.test(name);

const groups = byServer(files, { ...process.env, CHROME_PATH: await findBrowser() });
const results = groups.map(([names, env]) => runInNode(names.filter(isIdle), env, true));
for (const [names, env] of groups) {
  const inNode = names.filter((name) => !inBrowser(name) && !isIdle(name));
  results.push(await runInBrowsers(names.filter(inBrowser), env), await runInNode(inNode, env));
}
await finish(results);
