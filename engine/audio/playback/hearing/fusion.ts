import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import type { ReusedArrival } from '../../spatializer/arrival.ts';

/** Two arrivals keep their own directions below the first ratio of amplitudes, and share one above the second. */
const [APART, FUSED] = [0.1, 0.5];

const between: Vec3 = [0, 0, 0];

function fuse(a: ReusedArrival, b: ReusedArrival): void {
  const gainA = a.gains[1];
  const gainB = b.gains[1];
  const likeness = Math.min(gainA, gainB) / Math.max(gainA, gainB);
  if (!(likeness > APART)) return;
  const pull = Math.min((likeness - APART) / (FUSED - APART), 1);
  vec3.mix(between, a.direction, b.direction, gainB ** 2 / (gainA ** 2 + gainB ** 2));
  vec3.mix(a.direction, a.direction, between, pull);
  vec3.mix(b.direction, b.direction, between, pull);
}

/**
 * Summing localization: two arrivals of like strength that come at the same time are heard as one, from between them.
 * Drawn together they also have the same ITD, where otherwise they could cancel at one ear.
 */
export function fuseArrivals(arrivals: ArrayLike<ReusedArrival>): void {
  for (let i = 1; i < arrivals.length; i++)
    for (let j = 0; j < i; j++) if (arrivals[j].delay === arrivals[i].delay) fuse(arrivals[j], arrivals[i]);
}
