import * as THREE from 'three';
import * as mat4 from '../../engine/core/mat4.ts';

/** All of a world's triangles in one indexed geometry, which is the peer's fastest form. */
export function mergedGeometry(world) {
  const [positions, indices] = [[], []];
  for (const { geometry, node } of world.bodies) {
    for (const part of geometry.primitives) {
      for (const index of part.indices) indices.push(index + positions.length / 3);
      for (let at = 0; at < part.positions.length; at += 3) {
        positions.push(...mat4.transformPoint([], node.matrix, part.positions.subarray(at)));
      }
    }
  }
  return new THREE.BufferGeometry()
    .setAttribute('position', new THREE.Float32BufferAttribute(positions, 3))
    .setIndex(new THREE.Uint32BufferAttribute(indices, 1));
}
