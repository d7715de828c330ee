// What gi.bench.mjs and gi-apartment.mjs share. `call` calls the exports of gi-page.js.
export const MOST_FRAMES = 1200;

export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** Returns the frame that came to rest, or 0. Each has a call of its own, as one for all would outlast Puppeteer's wait. */
export async function advance(call, most = MOST_FRAMES) {
  for (let frame = 1; frame <= most; frame++) if (await call('advance')) return frame;
  return 0;
}

export const restsAfter = (frame) =>
  frame ? `rests after ${frame} frames` : `not at rest after ${MOST_FRAMES} frames`;
