import * as vec3 from '../../../core/vec3.ts';
import type { Vec3Like } from '../../../core/vec3.ts';
import { LAMP_SLICES as SLICES, SLICES_PER_OCTAVE } from './constants.ts';
import { FRAME } from './frame.ts';
import type { Viewpoint } from '../../views/viewpoint.ts';

const depthSlice = (depth: number): number =>
  Math.min(Math.floor(SLICES_PER_OCTAVE * Math.log2(1 + Math.max(depth, 0))), SLICES - 1);

const plane = [0, 0, 0, 0];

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
  const depth = vec3.dot(position, view.forward) - vec3.dot(view.eye, view.forward);
  if (depth < -range) return false;
  const mark = (axis: number, slice: number): void => {
    frame[FRAME.lampMasks + 4 * (axis * SLICES + slice) + (index >> 5)] |= 1 << (index & 31);
  };
  for (let slice = depthSlice(depth - range); slice <= depthSlice(depth + range); slice++) mark(2, slice);

  const { matrix } = view;
  // Columns run with clip x, and rows against clip y.
  return [1, -1].every((sign, axis) => {
    const beyondEdge = (edge: number): number => {
      const place = (2 * edge) / SLICES - 1;
      for (let i = 0; i < 4; i++) plane[i] = sign * matrix[4 * i + axis] - place * matrix[4 * i + 3];
      return (vec3.dot(plane, position) + plane[3]) / vec3.length(plane);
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
