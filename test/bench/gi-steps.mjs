// What the benchmarks of bounced light share. `call` calls the exports of gi-page.js.
export const MOST_FRAMES = 1200;

export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** Returns the frame that came to rest, or 0. Each has a call of its own, as one for all would outlast Puppeteer's wait. */
export async function advance(call, most = MOST_FRAMES) {
  for (let frame = 1; frame <= most; frame++) if (await call('advance')) return frame;
  return 0;
}

export const restsAfter = (frame) =>
  frame ? `rests after ${frame} frames` : `not at rest after ${MOST_FRAMES} frames`;

export function chosen(variable, all) {
  const names = process.env[variable]?.split(',') ?? all;
  const unknown = names.find((name) => !all.includes(name));
  if (unknown !== undefined) throw new Error(`${variable} has "${unknown}": expected some of ${all.join(', ')}.`);
  return names;
}

/** Gives `work` a function that calls the exports of gi-page.js in a new page. */
export async function inNewPage({ browser, origin }, work) {
  const page = await browser.newPage();
  page.on('console', (message) => console.log(`  ${message.text()}`));
  await page.goto(`${origin}/test/support/blank.html`);
  const call = (...args) =>
    page.evaluate(async (name, argument) => (await import('/test/bench/gi-page.js'))[name](argument), ...args);
  return work(call).finally(() => page.close());
}
