import type { BoxLike } from '../../../../core/box.ts';

/** The shaders import these. The width is also the most bodies that a list holds. */
export const LIST_WIDTH = 128;
export const SLOPES = 64;
export const FORM_ROW = 3;
export const SLAB_ROWS = 4;
export const LINE_ROWS = 10;
export const LIST_HEIGHT = LINE_ROWS + 3 * SLOPES;

/** A sphere has this bit beside its instance, in the last word of its form. */
export const SPHERE = 0x80000000;

/** Covers the shader's rounding, for rays that start within a thousand times the cube's size. */
const SLACK = 2e-3;

/** The first word of a texel. */
export const texelAt = (column: number, row: number): number => 4 * (row * LIST_WIDTH + column);

const cellOf = (place: number): number =>
  Math.max(0, Math.min(Math.floor(((place + 1) * LIST_WIDTH) / 2), LIST_WIDTH - 1));

/** Sets each body's bit wherever a ray may meet its box. `boxes` are in the tables' cube, or reach beyond it. */
export function fillTables(words: Uint32Array, boxes: readonly BoxLike[]): void {
  words.fill(0, texelAt(0, SLAB_ROWS));
  boxes.forEach((box, body) => {
    // Only the ends of a run of cells are marked here. The last loop fills in between them.
    const mark = (row: number, low: number, high: number): void => {
      const end = cellOf(high + SLACK) + 1;
      words[texelAt(cellOf(low - SLACK), row) + (body >> 5)] ^= 1 << body;
      if (end < LIST_WIDTH) words[texelAt(end, row) + (body >> 5)] ^= 1 << body;
    };
    for (let a = 0; a < 3; a++) {
      const b = (a + 1) % 3;
      mark(SLAB_ROWS + 2 * a, -1, box[a + 3]);
      mark(SLAB_ROWS + 2 * a + 1, box[a], 1);
      // Within a row a point's offset is linear in the slope, so it is greatest and least at the row's two ends.
      let [lastLow, lastHigh] = [0, 0];
      for (let edge = 0; edge <= SLOPES; edge++) {
        const slope = (2 * edge) / SLOPES - 1;
        const rest = 1 - Math.abs(slope);
        const low = box[a] * rest - Math.max(box[b] * slope, box[b + 3] * slope);
        const high = box[a + 3] * rest - Math.min(box[b] * slope, box[b + 3] * slope);
        if (edge) mark(LINE_ROWS + a * SLOPES + edge - 1, Math.min(low, lastLow), Math.max(high, lastHigh));
        lastLow = low;
        lastHigh = high;
      }
    }
  });
  for (let row = SLAB_ROWS; row < LIST_HEIGHT; row++) {
    for (let at = texelAt(1, row), end = texelAt(0, row + 1); at < end; at++) words[at] ^= words[at - 4];
  }
}
