import type { MeshOptions } from 'manifold-3d/manifold';
import type { Primitive } from '../world/mesh.ts';

/** A position, a normal and texture coordinates. */
const VERTEX_FLOATS = 8;

const made = new WeakMap<Primitive, MeshOptions>();

/** A shape's triangles as Manifold reads them, with the vertices along creases and seams joined. */
export function unitSolid(primitive: Primitive): MeshOptions {
  const known = made.get(primitive);
  if (known) return known;
  const { positions, normals, uvs, indices } = primitive as Required<Primitive>;
  const vertProperties = new Float32Array((positions.length / 3) * VERTEX_FLOATS);
  const firstAt = new Map<string, number>();
  const [from, to]: number[][] = [[], []];
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    // The sine of a half turn is not quite 0.
    const position = positions.slice(3 * vertex, 3 * vertex + 3).map((value) => (Math.abs(value) < 1e-9 ? 0 : value));
    vertProperties.set(position, vertex * VERTEX_FLOATS);
    vertProperties.set(normals.subarray(3 * vertex, 3 * vertex + 3), vertex * VERTEX_FLOATS + 3);
    vertProperties.set(uvs[0].subarray(2 * vertex, 2 * vertex + 2), vertex * VERTEX_FLOATS + 6);
    const first = firstAt.get(position.join());
    if (first === undefined) firstAt.set(position.join(), vertex);
    else to[from.push(vertex) - 1] = first;
  }
  // The quads of a dome are flat only to 32 bits. Taken for one face, they could be cut along their other diagonal,
  // which moves them by far more than a piece grows.
  const faceID = Uint32Array.from({ length: indices.length / 3 }, (_, triangle) => {
    const [a, b, c] = [0, 1, 2].map((corner) => normals[3 * indices[3 * triangle + corner] + 1]);
    return a === b && b === c ? 0 : triangle + 1;
  });
  const solid = {
    numProp: VERTEX_FLOATS,
    vertProperties,
    triVerts: indices,
    faceID,
    mergeFromVert: new Uint32Array(from),
    mergeToVert: new Uint32Array(to),
  };
  made.set(primitive, solid);
  return solid;
}
