import { boxCenter } from '../../core/box.ts';
import * as mat4 from '../../core/mat4.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3 } from '../../core/vec3.ts';
import { shapeBounds } from '../../world/shape.ts';
import type { BodyRecord } from './record.ts';

export interface OrientedBox {
  readonly center: Vec3;
  /** They are of unit length, and at right angles. */
  readonly axes: Vec3[];
  /** Half its size along each axis. */
  readonly half: number[];
}

const boxes = new WeakMap<BodyRecord, OrientedBox>();

function fit({ matrix, geometry, bounds }: BodyRecord): OrientedBox {
  const columns = [0, 1, 2].map((axis) => mat4.column([0, 0, 0], matrix as mat4.Mat4, axis));
  const scales = columns.map((column) => Math.hypot(...column));
  const axes = columns.map((column, axis) => vec3.scale(column, column, 1 / scales[axis]));
  const center = boxCenter(bounds);
  if (axes.every((axis, i) => Math.abs(vec3.dot(axis, axes[(i + 1) % 3])) < 1e-4)) {
    const own = geometry.kind === 'mesh' ? geometry.bounds : shapeBounds(geometry);
    return { center, axes, half: scales.map((scale, axis) => (scale * (own[axis + 3] - own[axis])) / 2) };
  }
  // It is sheared or flattened.
  return {
    center,
    axes: [0, 1, 2].map((axis): Vec3 => [+(axis === 0), +(axis === 1), +(axis === 2)]),
    half: center.map((middle, axis) => middle - bounds[axis]),
  };
}

/** A box that turns with a body, and so stays thin around a slanted wall. */
export function orientedBoxOf(record: BodyRecord): OrientedBox {
  let box = boxes.get(record);
  if (!box) boxes.set(record, (box = fit(record)));
  return box;
}
