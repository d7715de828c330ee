import type { GLTF } from '@gltf-transform/core';
import * as mat4 from '../../core/mat4.ts';
import type { Quat } from '../../core/quat.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3 } from '../../core/vec3.ts';
import type { Transform } from '../model.ts';
import { numbers } from './json.ts';

export function readTransform(node: GLTF.INode, name: string): Transform {
  if (node.matrix) return decompose(numbers(node.matrix, mat4.identity(), `the matrix of ${name}`));
  return {
    position: numbers<Vec3>(node.translation, [0, 0, 0], `the translation of ${name}`),
    rotation: unitQuat(numbers<Quat>(node.rotation, [0, 0, 0, 1], `the rotation of ${name}`)),
    scale: numbers<Vec3>(node.scale, [1, 1, 1], `the scale of ${name}`),
  };
}

/** `parent` times the transform. */
export function chain(parent: mat4.Mat4Like, { position, rotation, scale }: Transform): mat4.Mat4 {
  const matrix = mat4.compose(mat4.identity(), position, rotation, scale);
  return mat4.multiply(matrix, parent, matrix);
}

export function unitQuat([x, y, z, w]: Readonly<Quat>): Quat {
  const length = Math.hypot(x, y, z, w);
  return length ? [x / length, y / length, z / length, w / length] : [0, 0, 0, 1];
}

/** glTF promises that a node's matrix has no shear. It may mirror, or flatten an axis. */
function decompose(matrix: mat4.Mat4): Transform {
  const axes = [0, 1, 2].map((index) => mat4.column([0, 0, 0], matrix, index));
  const scale = axes.map(vec3.length) as Vec3;
  if (mat4.determinant(matrix) < 0) scale[0] *= -1;
  axes.forEach((axis, index) => vec3.scale(axis, axis, 1 / (scale[index] || 1)));
  const flat = scale.indexOf(0);
  if (flat >= 0) vec3.cross(axes[flat], axes[(flat + 1) % 3], axes[(flat + 2) % 3]);

  // Each row is the quaternion times four of one of its own components; the largest has the least rounding.
  const [x, y, z] = axes;
  const rows: Quat[] = [
    [1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]],
    [x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
    [z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]],
    [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]],
  ];
  const best = rows.reduce((most, row, index) => (row[index] > rows[most][most] ? index : most), 3);
  return { position: mat4.column([0, 0, 0], matrix, 3), rotation: unitQuat(rows[best]), scale };
}
