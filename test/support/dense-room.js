// A sealed room whose walls are cut into many triangles.
import { camera } from './gi.js';
import { blobUrl } from './gltf.js';

/** Inside it, looking at a corner. */
export const IN_THE_ROOM = camera('0.6 1 0.9', '-0.5 0.5 -1', 80);

const SIDE = 2.4;

/** A square of `cuts` by `cuts` cells, which faces the middle of the room along an axis. */
export function wall(axis, side, cuts) {
  const positions = new Float32Array(3 * (cuts + 1) ** 2);
  const indices = new Uint32Array(6 * cuts ** 2);
  for (let row = 0, vertex = 0; row <= cuts; row++) {
    for (let column = 0; column <= cuts; column++, vertex++) {
      const place = [side / 2, column / cuts - 0.5, -side * (row / cuts - 0.5)];
      for (let i = 0; i < 3; i++) positions[3 * vertex + ((axis + i) % 3)] = SIDE * place[i];
      const above = vertex + cuts + 1;
      if (row < cuts && column < cuts)
        indices.set([vertex, vertex + 1, above, vertex + 1, above + 1, above], 6 * (row * cuts + column));
    }
  }
  return [positions, indices];
}

/** A `<meep-model>` of at least so many triangles: one mesh, or with `apart` a mesh for each wall. */
export function denseRoom(triangles, { apart = false, attributes = '' } = {}) {
  const cuts = Math.ceil(Math.sqrt(triangles / 12));
  const arrays = [0, 1, 2].flatMap((axis) => [-1, 1].flatMap((side) => wall(axis, side, cuts)));
  let byteLength = 0;
  const bufferViews = arrays.map((array) => {
    byteLength += array.byteLength;
    return { buffer: 0, byteOffset: byteLength - array.byteLength, byteLength: array.byteLength };
  });
  const accessors = arrays.map(({ length }, bufferView) =>
    bufferView % 2
      ? { bufferView, type: 'SCALAR', componentType: 5125, count: length }
      : { bufferView, type: 'VEC3', componentType: 5126, count: length / 3 },
  );
  const walls = [0, 2, 4, 6, 8, 10].map((at) => ({ attributes: { POSITION: at }, indices: at + 1, material: 0 }));
  const meshes = apart ? walls.map((primitive) => ({ primitives: [primitive] })) : [{ primitives: walls }];
  const file = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [...meshes.keys()] }],
    nodes: meshes.map((_, mesh) => ({ mesh })),
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [0.7, 0.7, 0.7, 1], metallicFactor: 0 } }],
    buffers: [{ uri: blobUrl(...arrays), byteLength }],
    ...{ meshes, accessors, bufferViews },
  };
  return `<meep-model src="${blobUrl(JSON.stringify(file))}" position="0 1 0" ${attributes}></meep-model>`;
}
