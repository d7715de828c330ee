import { lerp } from './scalar.ts';

/** Points in order of rising `x`, joined by lines and level beyond the ends. */
export type Curve = readonly (readonly [x: number, volume: number])[];

export function curveAt(curve: Curve, x: number): number {
  let next = 0;
  while (next < curve.length && curve[next][0] <= x) next++;
  if (next === 0 || next === curve.length) return curve[Math.max(next - 1, 0)][1];
  const before = curve[next - 1];
  const after = curve[next];
  return lerp(before[1], after[1], (x - before[0]) / (after[0] - before[0]));
}
