import puppeteer from 'puppeteer-core';
import { firefoxOptions, launchOptions } from './browser.mjs';

/** Serves the project on a free loopback port, or the next one after `port`, in which case it follows edits. */
export async function startServer({ port, middleware = [], live = Boolean(port) } = {}) {
  // They are slow to load, and most tests use the runner's server.
  const { startDevServer } = await import('@web/dev-server');
  const { serverOptions } = await import('./server-plugin.mjs');
  const { keptPrivate } = await import('../server/private-server.mjs');
  const options = serverOptions({ live });
  const server = await startDevServer({
    config: await keptPrivate({ ...options, port, middleware: [...middleware, ...options.middleware] }),
    readCliArgs: false,
    readFileConfig: false,
    logStartMessage: false,
  });
  const bound = server.server.address();
  return { origin: `http://${bound.address}:${bound.port}`, stop: () => server.stop() };
}

/** Runs `work({ browser, origin })` with a server and a browser, and closes both. */
export async function withBrowser(work, { args, middleware, firefox = false } = {}) {
  const options = await (firefox ? firefoxOptions() : launchOptions(args));
  const shared = !middleware && process.env.MEEP_TEST_ORIGIN;
  const server = shared ? { origin: shared } : await startServer({ middleware });
  try {
    const browser = await puppeteer.launch(options);
    try {
      return await work({ browser, origin: server.origin });
    } finally {
      await browser.close();
    }
  } finally {
    await server.stop?.();
  }
}
