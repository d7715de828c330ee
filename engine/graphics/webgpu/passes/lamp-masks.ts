import * as vec3 from '../../../core/vec3.ts';
import type { Vec3Like } from '../../../core/vec3.ts';
import { FRAME } from './frame.ts';
import type { Viewpoint } from '../../views/viewpoint.ts';

const SLICES = 16;

/** As in lighting.wgsl. */
const depthSlice = (depth: number): number => Math.min(Math.floor(2 * Math.log2(1 + Math.max(depth, 0))), SLICES - 1);

export function clearLampMasks(frame: Uint32Array): void {
  frame.fill(0, FRAME.lampMasks, FRAME.lamps);
}

/**
 * Sets a lamp's bit in the columns, rows and slices of depth that its range touches. A pixel shades the lamps found in
 * all three of its own. It returns false when the lamp lights nothing in view.
 */
export function maskLamp(
  frame: Uint32Array,
  index: number,
  position: Vec3Like,
  range: number,
  view: Viewpoint,
): boolean {
  const offset = vec3.subtract([0, 0, 0], position, view.eye);
  const depth = vec3.dot(offset, view.forward);
  if (depth < -range) return false;
  const mark = (axis: number, slice: number): void => {
    frame[FRAME.lampMasks + 4 * (axis * SLICES + slice) + (index >> 5)] |= 1 << (index & 31);
  };
  for (let slice = depthSlice(depth - range); slice <= depthSlice(depth + range); slice++) mark(2, slice);

  const sideways = [vec3.dot(offset, view.right), -vec3.dot(offset, view.up)];
  return [view.tanX, view.tanY].every((tangent, axis) => {
    const beyondEdge = (edge: number): number => {
      const slope = ((2 * edge) / SLICES - 1) * tangent;
      return (sideways[axis] - slope * depth) / Math.sqrt(1 + slope * slope);
    };
    let seen = false;
    for (let slice = 0; slice < SLICES; slice++) {
      if (beyondEdge(slice) < -range || beyondEdge(slice + 1) > range) continue;
      mark(axis, slice);
      seen = true;
    }
    return seen;
  });
}
