import { chromeLauncher } from '@web/test-runner';
import { launchOptions } from './scripts/tooling/browser.mjs';
import { serverOptions } from './scripts/tooling/server-plugin.mjs';

export default {
  ...serverOptions(),
  files: 'test/**/*.test.js',
  // The software adapter uses every core, and a page in the background gets no frames.
  concurrency: 1,
  // Nothing reads the requests, and reporting hundreds for each page is slow.
  browsers: [chromeLauncher({ launchOptions: { ...(await launchOptions()), networkEnabled: false } })],
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 600_000,
  staticLogging: true,
  testFramework: { config: { timeout: 90_000 } },
  testRunnerHtml: (framework) => `<!doctype html>
    <meta charset="utf-8" />
    <link rel="icon" href="data:," />
    <body style="margin: 0">
      <script>globalThis.MEEP_MODELS = ${Boolean(process.env.MEEP_MODELS)};</script>
      <script type="module" src="${framework}"></script>
    </body>`,
};
