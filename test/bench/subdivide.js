import { meshOfParts } from '../../engine/world/mesh.ts';

/** Of the pieces, in 24ths of a triangle's own corners. Every side is halved, so neighbours still meet. */
// prettier-ignore
const CORNERS = [
  [24, 0, 0], [0, 24, 0], [0, 0, 24], [12, 12, 0], [0, 12, 12], [12, 0, 12], [10, 7, 7], [7, 10, 7], [7, 7, 10],
];
const PIECES = [0, 3, 5, 1, 4, 3, 2, 5, 4, 5, 3, 6, 3, 4, 7, 4, 5, 8, 3, 7, 6, 4, 8, 7, 5, 6, 8, 6, 7, 8];

function subdividedPart(part) {
  const { mode, positions, indices, normals, tangents, uvs, colors } = part;
  if (mode !== 'triangles') return part;
  const count = indices.length / 3;
  const blend = (values) => {
    if (!values) return undefined;
    const width = values.length / (positions.length / 3);
    const blended = new Float32Array(count * CORNERS.length * width);
    for (let at = 0, to = 0; at < indices.length; at += 3) {
      const [a, b, c] = [width * indices[at], width * indices[at + 1], width * indices[at + 2]];
      for (const shares of CORNERS) {
        for (let i = 0; i < width; i++)
          blended[to++] = (shares[0] * values[a + i] + shares[1] * values[b + i] + shares[2] * values[c + i]) / 24;
      }
    }
    return blended;
  };
  return {
    positions: blend(positions),
    normals: blend(normals),
    tangents: blend(tangents),
    colors: blend(colors),
    uvs: uvs?.map(blend),
    indices: Uint32Array.from(
      { length: count * PIECES.length },
      (_, i) => Math.floor(i / PIECES.length) * CORNERS.length + PIECES[i % PIECES.length],
    ),
  };
}

/** The same surface in ten times the triangles. */
export const subdivided = (mesh) => meshOfParts(mesh.primitives.map(subdividedPart));
