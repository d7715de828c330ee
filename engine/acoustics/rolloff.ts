import { curveAt, type Curve } from '../core/curve.ts';
import { clamp } from '../core/scalar.ts';

export type Rolloff = 'inverse' | 'linear' | 'none' | Curve;

/** How a sound weakens with distance, in metres. */
export interface Reach {
  readonly rolloff: Rolloff;
  readonly distanceMin: number;
  readonly distanceMax: number;
}

/** The share of its range over which an inverse rolloff fades to nothing. */
const FADE_SHARE = 0.1;

/** An amplitude. */
export function distanceGain({ rolloff, distanceMin, distanceMax }: Reach, distance: number): number {
  if (rolloff === 'none') return 1;
  if (typeof rolloff !== 'string') return curveAt(rolloff, distance);
  if (distance >= distanceMax) return 0;
  if (distance <= distanceMin) return 1;
  const remaining = 1 - (distance - distanceMin) / (distanceMax - distanceMin);
  return rolloff === 'linear' ? remaining : (distanceMin / distance) * clamp(remaining / FADE_SHARE, 0, 1);
}
