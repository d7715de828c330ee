import type { RenderView } from '../views/view.ts';

/** A history holds little of a picture that is more times as wide than this, and costs by its own pixels. */
export const MOST_UPSCALING = 2;

/** The steps of Roberts's R2 sequence, which covers a pixel evenly however many frames are taken. */
const STEPS = [0.7548776662, 0.569840291];

/** The view, to be drawn at this share of its size, and shifted by a part of a pixel that differs in each frame. */
export function jittered(view: RenderView, scale: number, frame: number): RenderView {
  const [width, height] = [view.viewport[2], view.viewport[3]].map((side) => Math.ceil(side * scale));
  const jitter = STEPS.map((step) => ((step * frame) % 1) - 0.5);
  // A picture's y runs down, and that of clip space up.
  const shift = [(2 * jitter[0]) / width, (-2 * jitter[1]) / height, 0, 0];
  const projection = Array.from(view.projection, (value, i) => value + shift[i & 3] * view.projection[i | 3]);
  return { ...view, drawn: { pose: view.pose, projection, viewport: [0, 0, width, height], jitter } };
}
