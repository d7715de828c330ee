// Usage: npm test [-- FILE_OR_FOLDER ...]. With --quality it runs the long checks instead.
import { availableParallelism } from 'node:os';
import { findBrowser } from './tooling/browser.mjs';
import { startServer } from './tooling/open-browser.mjs';
import { byServer, checkModels, finish, IN_BROWSER, runFiles, testFiles } from './tooling/run-tests.mjs';
import { builtTags } from './tooling/server-plugin.mjs';
import { planTests } from './tooling/test-plan.mjs';

const suffix = process.argv.includes('--quality') ? 'quality' : 'test';
const chosen = process.argv.slice(2).filter((argument) => !argument.startsWith('--'));
const files = testFiles(chosen.length ? chosen : ['test'], new RegExp(`\\.${suffix}\\.m?js$`));
if (!files.length) throw new Error(`There are no tests in ${chosen.join(' or ')}.`);
checkModels(process.env.MEEP_MODELS);

function runJob({ where, files, concurrency = 1 }, env, held) {
  if (where === 'pages' || !files.length) return runFiles(IN_BROWSER, files, env, held);
  if (where === 'node')
    return runFiles(['--test', `--test-concurrency=${concurrency}`, '--test-reporter=spec'], files, env, held);
  return runFiles(IN_BROWSER, ['test/support/shared-page.js'], { ...env, MEEP_SHARED: JSON.stringify(files) }, held);
}

const results = [];
for (const [names, base] of byServer(files, { ...process.env, CHROME_PATH: await findBrowser() })) {
  // The tests in Node share one server, so that the source is transformed once.
  const server = await startServer({ middleware: base.MEEP_SERVE_BUILT ? [builtTags()] : [] });
  const env = { ...base, MEEP_TEST_ORIGIN: server.origin };
  for (const stage of planTests(names, suffix === 'test' && availableParallelism() > 1)) {
    const lanes = stage.filter((lane) => lane.some(({ files }) => files.length));
    await Promise.all(
      lanes.map(async (lane) => {
        for (const job of lane) results.push(await runJob(job, job.where === 'node' ? env : base, lane !== lanes[0]));
      }),
    );
  }
  await server.stop();
}
await finish(results);
