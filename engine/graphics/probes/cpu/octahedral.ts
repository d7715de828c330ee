// The octahedral maps of octahedral-map.wgsl, for scripts.
import type { Vec3 } from '../../../core/vec3.ts';

/**
 * The direction at a place of a map, each coordinate from 0 to 1. Returns how many times its share of the map a small
 * patch there has of the sphere.
 */
export function mapDirection(out: Vec3, across: number, down: number): number {
  let x = 2 * across - 1;
  let y = 2 * down - 1;
  const z = 1 - Math.abs(x) - Math.abs(y);
  if (z < 0) {
    x += x < 0 ? -z : z;
    y += y < 0 ? -z : z;
  }
  const scale = 1 / Math.sqrt(x * x + y * y + z * z);
  out[0] = x * scale;
  out[1] = y * scale;
  out[2] = z * scale;
  return (scale * scale * scale) / Math.PI;
}

/** The texel that a direction of any length falls in, of a map with `side` texels along each side. */
export function mapTexel(direction: Readonly<Vec3>, side: number): number {
  const size = Math.abs(direction[0]) + Math.abs(direction[1]) + Math.abs(direction[2]) + 1e-300;
  const folded = Math.min(direction[2], 0);
  const x = direction[0] + (direction[0] < 0 ? folded : -folded);
  const y = direction[1] + (direction[1] < 0 ? folded : -folded);
  const half = side * 0.4999999;
  return (((y / size + 1) * half) | 0) * side + (((x / size + 1) * half) | 0);
}

/** The texel at a column and a row, which may be one past an edge. There lies the same edge, reversed. */
export function wrappedTexel(column: number, row: number, side: number): number {
  const last = side - 1;
  const x = Math.min(Math.max(column, 0), last);
  const y = Math.min(Math.max(row, 0), last);
  return (x === column ? y : last - y) * side + (y === row ? x : last - x);
}
