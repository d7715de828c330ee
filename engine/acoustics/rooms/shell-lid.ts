import { boxOfPoints, type Box } from '../../core/box.ts';
import type { Mat4 } from '../../core/mat4.ts';
import { crossingAxis } from './apertures.ts';
import type { Portal } from './graph.ts';
import { cornersOf, divide, INSET, panelOn } from './shell-panel.ts';
import type { Crossings } from './shell-walls.ts';

/** In metres. Rooms are often a little smaller than their walls. */
const OVERHANG = 0.3;
/** In metres. The wall may stand this far beyond the overlap. */
const OVERSHOOT = 0.5;
/** Rays along each edge of a portal. */
const ACROSS = 8;

/** Puts back the faces of the smaller room that the larger cuts out. */
function cap({ smaller, larger }: Portal): Mat4[] {
  return [0, 1, 2, 3, 4, 5].flatMap((face) => {
    const { inside } = divide(cornersOf(panelOn(smaller, smaller.box, face)), larger);
    if (!inside.length) return [];
    const hole = boxOfPoints(inside.flatMap((corner) => smaller.toLocal(corner)));
    const box = hole.map((value, i) => (i % 3 === face >> 1 ? smaller.box[i] : value + (i < 3 ? -2 : 2) * INSET));
    return [panelOn(smaller, box as Box, face)];
  });
}

/** Lies within the wall that the doorway is in, or else halfway through the overlap. */
function sheet({ smaller, box: overlap }: Portal, axis: number, crossings: Crossings): Mat4 {
  const box = overlap.map((value, i) => value + (i < 3 ? -1 : 1) * (i % 3 === axis ? OVERSHOOT : OVERHANG)) as Box;
  const depths: number[] = [];
  for (let i = 0; i < ACROSS ** 2; i++) {
    const steps = [0, i % ACROSS, Math.floor(i / ACROSS)];
    const start = [0, 1, 2].map(
      (side) => box[side] + ((box[side + 3] - box[side]) * steps[(side + 3 - axis) % 3]) / (ACROSS - 1),
    );
    const hits = crossings(smaller.toWorld(start), smaller.toWorld(start.with(axis, box[axis + 3])));
    if (hits.length) depths.push(hits.reduce((sum, { point }) => sum + smaller.toLocal(point)[axis], 0) / hits.length);
  }
  depths.sort((a, b) => a - b);
  const depth = depths.length >= ACROSS ? depths[depths.length >> 1] : (box[axis] + box[axis + 3]) / 2;
  return panelOn(smaller, box.with(axis, depth - INSET) as Box, 2 * axis);
}

/** The panels that shut a portal. `crossings` is `null` between rooms that have no walls. */
export function lidOf(portal: Portal, crossings: Crossings | null): Mat4[] {
  const axis = crossingAxis(portal);
  return crossings && axis >= 0 ? [sheet(portal, axis, crossings)] : cap(portal);
}
