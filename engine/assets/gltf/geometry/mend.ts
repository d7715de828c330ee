// Exporters write NaN, infinities or zeros where they could not work a value out. One such vertex would smudge every
// triangle around it, so it takes its value from its surroundings.
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import { firstNonFinite } from './floats.ts';

export interface Elements {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  /** 3 for triangles, 2 for lines and 1 for points. */
  readonly corners: number;
}

/** The squared sine of the least angle at which a tangent still gives a direction across its normal. */
const LEAST_LEAN = 1e-4;

const valueOf = (values: Float32Array, vertex: number, size: number): Float32Array =>
  values.subarray(vertex * size, (vertex + 1) * size);

/** Visits each corner that is `lost`, with all the vertices of its triangle or line. */
function forEachLost(
  { indices, corners }: Elements,
  lost: Uint8Array,
  visit: (vertex: number, element: Uint32Array) => void,
): void {
  indices.forEach(
    (vertex, at) => lost[vertex] && visit(vertex, indices.subarray(at - (at % corners)).subarray(0, corners)),
  );
}

/** Gives each lost vertex the mean of its sound neighbours, or `fallback` if it has none. */
function fill(values: Float32Array, size: number, elements: Elements, lost: Uint8Array, fallback: number): void {
  const counts = new Uint32Array(lost.length);
  lost.forEach((isLost, vertex) => isLost && valueOf(values, vertex, size).fill(fallback));
  forEachLost(elements, lost, (vertex, element) => {
    for (const other of element) {
      if (lost[other]) continue;
      const share = 1 / ++counts[vertex];
      for (let c = 0; c < size; c++) {
        values[vertex * size + c] += (values[other * size + c] - values[vertex * size + c]) * share;
      }
    }
  });
}

/** Mends colours or texture coordinates in place. */
export function mendValues(
  values: Float32Array | undefined,
  size: number,
  elements: Elements,
  fallback: number,
): Float32Array | undefined {
  if (!values || firstNonFinite(values) < 0) return values;
  const lost = new Uint8Array(values.length / size);
  values.forEach((value, i) => (lost[Math.floor(i / size)] |= Number(!Number.isFinite(value))));
  fill(values, size, elements, lost, fallback);
  return values;
}

/** Scales three numbers to unit length, or zeroes them and returns false. */
function normalizeAt(values: Float32Array, at: number): boolean {
  const length = Math.sqrt(values[at] ** 2 + values[at + 1] ** 2 + values[at + 2] ** 2);
  const usable = length > 0 && length < Infinity;
  for (let c = at; c < at + 3; c++) values[c] = usable ? values[c] / length : 0;
  return usable;
}

/** Makes them unit vectors in place; a lost one follows the faces around it. There are none if all are lost. */
export function mendNormals(normals: Float32Array | undefined, elements: Elements): Float32Array | undefined {
  if (!normals) return undefined;
  const lost = new Uint8Array(normals.length / 3).map((_, vertex) => Number(!normalizeAt(normals, 3 * vertex)));
  if (!lost.includes(0)) return undefined;
  if (!lost.includes(1)) return normals;

  fill(normals, 3, elements, lost, 0);
  const faces = new Map<number, Vec3>();
  forEachLost(elements, lost, (vertex, element) => {
    if (element.length < 3) return;
    const [a, b, c] = [...element].map((corner) => vec3.clone(valueOf(elements.positions, corner, 3)));
    const face = vec3.cross(a, vec3.subtract(b, b, a), vec3.subtract(c, c, a));
    // The normals beside it say which side is meant, whichever way the face is wound.
    const side = vec3.dot(face, valueOf(normals, vertex, 3)) < 0 ? -1 : 1;
    faces.set(vertex, vec3.addScaled(face, faces.get(vertex) ?? [0, 0, 0], face, side));
  });
  for (const [vertex, sum] of faces) if (vec3.length(sum)) normals.set(vec3.normalize(sum, sum), 3 * vertex);
  // What is left has no area around it, so any direction will do.
  lost.forEach((isLost, vertex) => isLost && !normalizeAt(normals, 3 * vertex) && (normals[3 * vertex + 1] = 1));
  return normals;
}

/**
 * Makes them unit vectors in place. A lost one becomes four zeros, which leaves a triangle to its other corners, or
 * with none to its texture coordinates. There are none if all are lost.
 */
export function mendTangents(tangents?: Float32Array, normals?: Float32Array): Float32Array | undefined {
  if (!tangents || !normals) return undefined;
  let any = false;
  for (let at = 0, from = 0; at < tangents.length; at += 4, from += 3) {
    const hand = normalizeAt(tangents, at) && Math.sign(tangents[at + 3]);
    let along = 0;
    for (let c = 0; c < 3; c++) along += tangents[at + c] * normals[from + c];
    if (hand && 1 - along * along > LEAST_LEAN) {
      tangents[at + 3] = hand;
      any = true;
    } else tangents.fill(0, at, at + 4);
  }
  return any ? tangents : undefined;
}
