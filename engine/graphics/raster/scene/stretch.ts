import { identityOf } from '../../../core/identity.ts';
import * as mat4 from '../../../core/mat4.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Primitive } from '../../../world/mesh.ts';

/** An instance's transform, split so that what is measured on its triangles can be shared and kept while it moves. */
export interface Stretch {
  readonly size: number;
  /** The transform without its translation, divided by `size`. */
  readonly stretch: mat4.Mat4;
  /** Moving, turning or evenly scaling the instance does not change it. */
  readonly key: string;
}

/** The primitive is scaled by `scale` and then transformed by `matrix`. */
export function stretchOf(primitive: Primitive, matrix: mat4.Mat4Like, scale: vec3.Vec3Like): Stretch {
  const scaled = Array.from(matrix, (value, i) => (i < 12 ? value * scale[i >> 2] : 0));
  const size = Math.hypot(...scaled);
  const stretch = scaled.map((value) => value / size);
  const axes = [0, 1, 2].map((i) => mat4.column([0, 0, 0], stretch, i));
  const lengths = axes.map((axis) => vec3.length(axis).toPrecision(4));
  for (const axis of axes) vec3.normalize(axis, axis);
  const angles = axes.map((axis, i) => Math.round(1e4 * vec3.dot(axis, axes[(i + 1) % 3])));
  return { size, stretch, key: [identityOf(primitive), lengths, angles].join() };
}
