import { clamp, lerp } from '../core/scalar.ts';

/** Points in order of rising `x`, joined by lines and level beyond the ends. */
export type Curve = readonly (readonly [x: number, volume: number])[];

export type Rolloff = 'inverse' | 'linear' | 'none' | Curve;

/** How a sound weakens with distance, in metres. */
export interface Reach {
  readonly rolloff: Rolloff;
  readonly distanceMin: number;
  readonly distanceMax: number;
}

/** The share of its range over which an inverse rolloff fades to nothing. */
const FADE_SHARE = 0.1;

function curveAt(curve: Curve, x: number): number {
  let next = 0;
  while (next < curve.length && curve[next][0] <= x) next++;
  if (next === 0 || next === curve.length) return curve[Math.max(next - 1, 0)][1];
  const before = curve[next - 1];
  const after = curve[next];
  return lerp(before[1], after[1], (x - before[0]) / (after[0] - before[0]));
}

/** An amplitude. */
export function distanceGain({ rolloff, distanceMin, distanceMax }: Reach, distance: number): number {
  if (rolloff === 'none') return 1;
  if (typeof rolloff !== 'string') return curveAt(rolloff, distance);
  if (distance >= distanceMax) return 0;
  if (distance <= distanceMin) return 1;
  const remaining = 1 - (distance - distanceMin) / (distanceMax - distanceMin);
  return rolloff === 'linear' ? remaining : (distanceMin / distance) * clamp(remaining / FADE_SHARE, 0, 1);
}
