import * as vec3 from '../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';

/** In world space. */
export interface Triangle {
  readonly corners: readonly [Vec3, Vec3, Vec3];
  /** A unit vector, out of the solid that it bounds. */
  readonly normal: Vec3;
}

export const createTriangle = (): Triangle => ({
  corners: [
    [0, 0, 0],
    [0, 0, 0],
    [0, 0, 0],
  ],
  normal: [0, 1, 0],
});

const [ab, ac, offset] = createTriangle().corners;

/** The point of a triangle that is nearest to another: Ericson, "Real-Time Collision Detection", 5.1.5. */
export function nearestOnTriangle(out: Vec3, point: Vec3Like, a: Vec3Like, b: Vec3Like, c: Vec3Like): Vec3 {
  vec3.subtract(ab, b, a);
  vec3.subtract(ac, c, a);
  const abFromA = vec3.dot(ab, vec3.subtract(offset, point, a));
  const acFromA = vec3.dot(ac, offset);
  if (abFromA <= 0 && acFromA <= 0) return vec3.copy(out, a);
  const abFromB = vec3.dot(ab, vec3.subtract(offset, point, b));
  const acFromB = vec3.dot(ac, offset);
  if (abFromB >= 0 && acFromB <= abFromB) return vec3.copy(out, b);
  const abFromC = vec3.dot(ab, vec3.subtract(offset, point, c));
  const acFromC = vec3.dot(ac, offset);
  if (acFromC >= 0 && abFromC <= acFromC) return vec3.copy(out, c);

  // The weights of the corners, for the point's foot on the plane.
  const ofC = abFromA * acFromB - abFromB * acFromA;
  if (ofC <= 0 && abFromA >= 0 && abFromB <= 0) return vec3.mix(out, a, b, abFromA / (abFromA - abFromB) || 0);
  const ofB = abFromC * acFromA - abFromA * acFromC;
  if (ofB <= 0 && acFromA >= 0 && acFromC <= 0) return vec3.mix(out, a, c, acFromA / (acFromA - acFromC) || 0);
  const ofA = abFromB * acFromC - abFromC * acFromB;
  const pastB = acFromB - abFromB;
  const pastC = abFromC - acFromC;
  if (ofA <= 0 && pastB >= 0 && pastC >= 0) return vec3.mix(out, b, c, pastB / (pastB + pastC) || 0);
  // Rounding can bring a sliver here with weights of any sign, and the point must stay on it.
  const sum = Math.max(ofA, 0) + Math.max(ofB, 0) + Math.max(ofC, 0) || 1;
  return vec3.addScaled(out, vec3.addScaled(out, a, ab, Math.max(ofB, 0) / sum), ac, Math.max(ofC, 0) / sum);
}
