import { seededRandom } from '../../engine/core/random.ts';
import { blobUrl } from './gltf.js';

/** A PNG file's bytes. `draw` is given a 2D context. */
export async function drawnImage(width, height, draw) {
  const canvas = new OffscreenCanvas(width, height);
  draw(canvas.getContext('2d'));
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

/** The URL of an image with a texel for each CSS colour. */
export async function texelsUrl(...rows) {
  const fill = (pen, color, x, y) => Object.assign(pen, { fillStyle: color }).fillRect(x, y, 1, 1);
  const draw = (pen) => rows.forEach((row, y) => row.forEach((color, x) => fill(pen, color, x, y)));
  return blobUrl(await drawnImage(rows[0].length, rows.length, draw));
}

/** White shapes on clear black, 256 texels a side, by name. */
export const CUT_OUTS = {
  bars(pen) {
    for (let x = 0; x < 256; x += 8) pen.fillRect(x + 3, 0, 2, 256);
  },
  type(pen) {
    // Rings and stems, since fonts differ from one machine to the next.
    const random = seededRandom(5);
    pen.lineWidth = 1.5;
    for (let i = 0; i < 16 * 24; i++) {
      const [x, y] = [10.4 * (i % 24) + 7, 16 * Math.floor(i / 24) + 9];
      pen.beginPath();
      pen.arc(x, y, 3.3, 6 * random(), 6 * random() + 6);
      if (random() < 0.5) pen.lineTo(x + 3, y - 8);
      pen.stroke();
    }
  },
  needles(pen) {
    const random = seededRandom(7);
    pen.filter = 'blur(0.6px)';
    pen.lineWidth = 2.5;
    pen.beginPath();
    for (let i = 0; i < 160; i++) {
      const [x, y, angle] = [256 * random(), 256 * random(), 7 * random()];
      pen.moveTo(x, y);
      pen.lineTo(x + 40 * Math.cos(angle), y + 40 * Math.sin(angle));
    }
    pen.stroke();
  },
};

export const cutOutImage = (name) =>
  drawnImage(256, 256, (pen) => CUT_OUTS[name](Object.assign(pen, { fillStyle: '#fff', strokeStyle: '#fff' })));
