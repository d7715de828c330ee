// Measures what a page fetches, and in how many round trips, with a real browser.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { collectProblems } from '../support/page.mjs';

const SITE = '/__site__/';

/** How long a page must ask for nothing before it counts as waiting for the network. */
const QUIET_MS = 500;

/**
 * Opens a page of `markup` and one `script` from `folder`, and runs `use` in it with the script's exports. Every response
 * is held back until the page asks for no more, and then all are released together. So the script is trip 0, and a
 * request that needs a response of trip n is trip n + 1. A page that is busy for longer than `quiet` can only seem to
 * take more trips than it does.
 *
 * Resolves to `{ scripts, assets }`: each request's `path` and `trip`, and each script's gzipped `bytes`.
 */
export async function fetchInLockStep({ browser, origin }, { folder, script, markup, use }, quiet = QUIET_MS) {
  // A page in the background gets no frames.
  const page = await browser.newPage({ type: 'window' });
  const problems = collectProblems(page);
  const [scripts, assets, held] = [[], [], []];
  let [trip, lastEvent, isUsed] = [0, Date.now(), false];

  // Requests are held before they get a connection, so HTTP/1.1's limit of six plays no part.
  await page.setRequestInterception(true);
  page.on('request', (request) => {
    const { protocol, pathname: path } = new URL(request.url());
    if (protocol !== 'http:' || path === '/favicon.ico') return request.continue();
    if (request.isNavigationRequest())
      return request.respond({ contentType: 'text/html', body: `<!doctype html>${markup}` });
    lastEvent = Date.now();
    if (!path.startsWith(SITE)) return assets.push({ path, trip }) && held.push(() => request.continue());
    const body = readFileSync(join(folder, path.slice(SITE.length)));
    scripts.push({ path: path.slice(SITE.length), trip, bytes: gzipSync(body).length });
    held.push(() => request.respond({ contentType: 'text/javascript', body }));
  });
  try {
    await page.goto(`${origin}${SITE}page.html`);
    page
      .evaluate(`import('./${script}').then(${use})`)
      .catch((error) => problems.push(error.message))
      .then(() => ([isUsed, lastEvent] = [true, Date.now()]));
    for (;;) {
      await sleep(quiet / 5);
      // This waits for a task that the page is in the middle of.
      await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
      if (Date.now() - lastEvent < quiet) continue;
      if (!held.length && isUsed) break;
      if (!held.length) continue;
      trip++;
      await Promise.all(held.splice(0).map((release) => release()));
      lastEvent = Date.now();
    }
  } finally {
    await page.close();
  }
  if (problems.length) throw new Error(problems.join('\n'));
  return { scripts, assets };
}
