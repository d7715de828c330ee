import type { Vec3 } from '../core/vec3.ts';

/** Unit vectors that cover the sphere evenly, on a spiral from straight up to straight down. */
export const fibonacciSphere = (count: number): Vec3[] =>
  Array.from({ length: count }, (_, i) => {
    const up = 1 - (2 * i + 1) / count;
    const ring = Math.sqrt(1 - up * up);
    const angle = i * Math.PI * (3 - Math.sqrt(5));
    return [ring * Math.cos(angle), up, ring * Math.sin(angle)];
  });
