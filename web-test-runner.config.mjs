import { chromeLauncher } from '@web/test-runner';
import { keptPrivate } from './scripts/server/private-server.mjs';
import { findWebKit, firefoxOptions, launchOptions } from './scripts/tooling/browser.mjs';
import { serverOptions } from './scripts/tooling/server-plugin.mjs';
import { webKitInput, webKitLauncher } from './scripts/tooling/webkit.mjs';

const firefox = Boolean(process.env.MEEP_FIREFOX);
const webKit = Boolean(process.env.MEEP_WEBKIT);

async function puppeteerLauncher() {
  const launcher = chromeLauncher({
    // Nothing reads the requests, and reporting hundreds for each page is slow.
    launchOptions: { ...(await (firefox ? firefoxOptions() : launchOptions())), networkEnabled: false },
    // A page in the background gets no frames, so each has a window of its own.
    ...(firefox && { createPage: ({ context }) => context.newPage({ type: 'window' }) }),
  });
  return Object.assign(launcher, firefox && { name: 'Firefox' });
}

const server = serverOptions();

export default await keptPrivate({
  ...server,
  plugins: [...server.plugins, ...(webKit ? [webKitInput()] : [])],
  files: 'test/**/*.test.js',
  // Chromium's software adapter uses every core. Firefox mostly waits, since it answers read-backs every 100 ms.
  concurrency: firefox ? 3 : 1,
  browsers: [webKit ? webKitLauncher(findWebKit()) : await puppeteerLauncher()],
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 2_700_000,
  staticLogging: true,
  testFramework: { config: { timeout: 180_000 } },
  testRunnerHtml: (framework) => `<!doctype html>
    <meta charset="utf-8" />
    <link rel="icon" href="data:," />
    <body style="margin: 0">
      <script>
        globalThis.MEEP_MODELS = ${Boolean(process.env.MEEP_MODELS)};
        globalThis.MEEP_RENDERER = '${process.env.MEEP_RENDERER || (webKit ? 'webgl2' : 'webgpu')}';
        if (MEEP_RENDERER === 'webgl2') delete Navigator.prototype.gpu;
        globalThis.MEEP_TITLES = /${process.env.MEEP_TITLES || '^'}/;
        globalThis.MEEP_SHARED = ${process.env.MEEP_SHARED};
      </script>
      <script type="module" src="${framework}"></script>
    </body>`,
});
