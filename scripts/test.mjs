// Usage: npm test [-- FILE_OR_FOLDER ...]. With --quality it runs the slow tests and the long checks instead.
import { availableParallelism } from 'node:os';
import { findBrowser } from './tooling/browser.mjs';
import { startServer } from './tooling/open-browser.mjs';
import { byServer, checkModels, finish, IN_BROWSER, runFiles, testFiles } from './tooling/run-tests.mjs';
import { builtTags } from './tooling/server-plugin.mjs';
import { isSlow, planTests, SLOW } from './tooling/test-plan.mjs';

const chosen = process.argv.slice(2).filter((argument) => !argument.startsWith('--'));
const find = (pattern) => testFiles(chosen.length ? chosen : ['test'], pattern);
const isQuality = (name) => /\.quality\.m?js$/.test(name);
const manyCores = availableParallelism() > 1;

/** `only` picks a browser file's tests by their titles. Files that are named are run whole. */
function rounds() {
  if (!process.argv.includes('--quality')) {
    const files = find(/\.test\.m?js$/);
    return [{ files, only: chosen.includes(files[0]) ? '' : `^(?!.*${SLOW})` }];
  }
  const files = find(/\.(test\.js|slow\.mjs|quality\.m?js)$/);
  return [
    { files: files.filter((name) => !isQuality(name) && isSlow(name)), only: SLOW },
    { files: files.filter(isQuality), only: '' },
  ];
}

function runJob({ where, files, concurrency = 1, env }, held) {
  if (where === 'pages' || !files.length) return runFiles(IN_BROWSER, files, env, held);
  if (where === 'node')
    return runFiles(['--test', `--test-concurrency=${concurrency}`, '--test-reporter=spec'], files, env, held);
  return runFiles(IN_BROWSER, ['test/support/shared-page.js'], { ...env, MEEP_SHARED: JSON.stringify(files) }, held);
}

const work = rounds();
if (!work.some(({ files }) => files.length)) throw new Error(`There are no tests in ${chosen.join(' or ')}.`);
checkModels(process.env.MEEP_MODELS);
const CHROME_PATH = await findBrowser();

// A lane goes on to its next round without waiting for the others, so that no core stands idle.
const [stages, servers] = [[], new Map()];
for (const { files, only } of work) {
  for (const [names, env] of byServer(files, { ...process.env, CHROME_PATH, MEEP_TITLES: only })) {
    // The tests in Node share one server, so that the source is transformed once.
    const built = env.MEEP_SERVE_BUILT;
    if (!servers.has(built)) servers.set(built, await startServer({ middleware: built ? [builtTags()] : [] }));
    const inNode = { ...env, MEEP_TEST_ORIGIN: servers.get(built).origin };
    const withEnv = (job) => ({ ...job, env: job.where === 'node' ? inNode : env });
    planTests(names, manyCores).forEach((lanes, stage) =>
      lanes.forEach((jobs, lane) => ((stages[stage] ??= [])[lane] ??= []).push(...jobs.map(withEnv))),
    );
  }
}

const results = [];
for (const stage of stages) {
  const lanes = stage.filter((lane) => lane.some(({ files }) => files.length));
  const runLane = async (lane, index) => {
    for (const job of lane) results.push(await runJob(job, index > 0));
  };
  await Promise.all(lanes.map(runLane));
}
for (const server of servers.values()) await server.stop();
await finish(results);
