import type { BoxLike } from '../../../../core/box.ts';
import type { Vec3 } from '../../../../core/vec3.ts';
import type { Instance } from './instance.ts';
import { someOccupied } from './plan/occupancy.ts';

/** The level that is searched has no more cells than this across the box. */
const MOST_ACROSS = 16;

const [low, high] = [0, 1].map((): Vec3 => [0, 0, 0]);
/** For each axis of the world: a cell's three edges along it, and the range in which a cell's corner meets the box. */
const rows = new Float64Array(15);

function meetsBox(x: number, y: number, z: number): boolean {
  for (let at = 0; at < 15; at += 5) {
    const place = rows[at] * x + rows[at + 1] * y + rows[at + 2] * z;
    if (place < rows[at + 3] || place > rows[at + 4]) return false;
  }
  return true;
}

/** Whether any cell that a mesh's surface passes through meets a world-space box. */
export function meshTouches(instance: Instance, box: BoxLike): boolean {
  const { sdf, half, scale, matrix, middle } = instance;
  if (!sdf?.built?.occupancy.length || !instance.enclose(box, low, high)) return false;
  const { occupancy, growth } = sdf.built;
  let across = 1;
  for (let i = 0; i < 3; i++) {
    const cell = sdf.cell[i] * growth * scale[i];
    low[i] = Math.max(low[i] + half[i], 0) / cell;
    high[i] = Math.min(high[i] + half[i], 2 * half[i]) / cell;
    across = Math.max(across, (high[i] - low[i]) / MOST_ACROSS);
  }
  const level = Math.min(Math.ceil(Math.log2(across)), occupancy.length - 1);
  for (let i = 0; i < 3; i++) {
    low[i] = (low[i] - 1e-6) >> level;
    high[i] = (high[i] + 1e-6) >> level;
    let least = box[i] - middle[i];
    let most = box[i + 3] - middle[i];
    for (let j = 0; j < 3; j++) {
      const edge = (rows[5 * i + j] = matrix[4 * j + i] * sdf.cell[j] * growth * (1 << level));
      const toMiddle = (matrix[4 * j + i] * half[j]) / scale[j];
      least += toMiddle - Math.max(edge, 0) - 1e-3 * Math.abs(edge);
      most += toMiddle - Math.min(edge, 0) + 1e-3 * Math.abs(edge);
    }
    rows[5 * i + 3] = least;
    rows[5 * i + 4] = most;
  }
  return someOccupied(occupancy[level], low, high, meetsBox);
}
