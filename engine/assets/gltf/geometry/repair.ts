// Exporters write NaN, infinities or zeros where they could not work a value out. One such vertex would smudge every
// triangle around it, so it takes its value from its surroundings.
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import { normalizeAt } from './normalize.ts';

export interface Elements {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  /** 3 for triangles, 2 for lines and 1 for points. */
  readonly corners: number;
}

const valueOf = (values: Float32Array, vertex: number, size: number): Float32Array =>
  values.subarray(vertex * size, (vertex + 1) * size);

/** Visits each corner that is `invalid`, with all the vertices of its triangle or line. */
function forEachInvalid(
  { indices, corners }: Elements,
  invalid: Uint8Array,
  visit: (vertex: number, element: Uint32Array) => void,
): void {
  indices.forEach(
    (vertex, at) => invalid[vertex] && visit(vertex, indices.subarray(at - (at % corners)).subarray(0, corners)),
  );
}

/** Gives each invalid vertex the mean of its valid neighbours, or `fallback` if it has none. */
function fill(values: Float32Array, size: number, elements: Elements, invalid: Uint8Array, fallback: number): void {
  const counts = new Uint32Array(invalid.length);
  invalid.forEach((isInvalid, vertex) => isInvalid && valueOf(values, vertex, size).fill(fallback));
  forEachInvalid(elements, invalid, (vertex, element) => {
    for (const other of element) {
      if (invalid[other]) continue;
      const share = 1 / ++counts[vertex];
      for (let c = 0; c < size; c++) {
        values[vertex * size + c] += (values[other * size + c] - values[vertex * size + c]) * share;
      }
    }
  });
}

/** Repairs, in place, the colours or texture coordinates that are not finite. */
export function repairValues(values: Float32Array, size: number, elements: Elements, fallback: number): void {
  const invalid = new Uint8Array(values.length / size);
  values.forEach((value, i) => (invalid[Math.floor(i / size)] |= Number(!Number.isFinite(value))));
  fill(values, size, elements, invalid, fallback);
}

/** Gives each invalid normal the direction of the faces around it. */
export function repairNormals(normals: Float32Array, invalid: Uint8Array, elements: Elements): void {
  fill(normals, 3, elements, invalid, 0);
  const faces = new Map<number, Vec3>();
  forEachInvalid(elements, invalid, (vertex, element) => {
    if (element.length < 3) return;
    const [a, b, c] = [...element].map((corner) => vec3.clone(valueOf(elements.positions, corner, 3)));
    const face = vec3.cross(a, vec3.subtract(b, b, a), vec3.subtract(c, c, a));
    // The normals beside it say which side is meant, whichever way the face is wound.
    const side = vec3.dot(face, valueOf(normals, vertex, 3)) < 0 ? -1 : 1;
    faces.set(vertex, vec3.addScaled(face, faces.get(vertex) ?? [0, 0, 0], face, side));
  });
  for (const [vertex, sum] of faces) if (vec3.length(sum)) normals.set(vec3.normalize(sum, sum), 3 * vertex);
  // What is left has no area around it, so any direction will do.
  invalid.forEach(
    (isInvalid, vertex) => isInvalid && !normalizeAt(normals, 3 * vertex) && (normals[3 * vertex + 1] = 1),
  );
}
