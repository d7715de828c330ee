import type { Renderer } from './backend.ts';

/** A read fails a moment before a loss is announced. Resolves at the loss, or after long enough to rule one out. */
export const lostSoon = ({ lost }: Renderer): Promise<unknown> =>
  Promise.race([lost, new Promise((resolve) => setTimeout(resolve, 500))]);
