// New texture coordinates for any triangles.
import * as vec3 from '../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import type { Primitive } from '../mesh.ts';

export type Uv = [u: number, v: number];

export const vectorAt = (values: Float32Array, vertex: number): Vec3 =>
  vec3.clone(values.subarray(3 * vertex, 3 * vertex + 3));

export const stretched = (vector: Vec3Like, scale: Vec3Like): Vec3 =>
  [0, 1, 2].map((axis) => vector[axis] * scale[axis]) as Vec3;

/** Lays an image upright on a plane, and on a level one as on a box. It depends on the plane alone, so it has no seams. */
export function planarUv(point: Vec3Like, normal: Vec3Like): Uv {
  const [x, y, z] = vec3.normalize([0, 0, 0], normal);
  const slope = Math.hypot(x, z);
  if (slope < 1e-4) return [point[0], point[2] * Math.sign(y)];
  const right = [z / slope, 0, -x / slope];
  return [vec3.dot(point, right), vec3.dot(point, vec3.cross([0, 0, 0], right, [x, y, z]))];
}

/** A copy whose triangles each have the coordinates that `uvsOf` gives their vertices. It splits vertices at seams. */
export function withUvs(primitive: Primitive, uvsOf: (vertices: number[]) => Uv[]): Primitive {
  const numbers = new Map<string, number>();
  const [sources, uvs]: number[][] = [[], []];
  const indices = new Uint32Array(primitive.indices.length);
  for (let first = 0; first < indices.length; first += 3) {
    const vertices = [...primitive.indices.subarray(first, first + 3)];
    uvsOf(vertices).forEach((uv, corner) => {
      const key = `${vertices[corner]} ${uv.map(Math.fround)}`;
      if (!numbers.has(key)) {
        numbers.set(key, sources.push(vertices[corner]) - 1);
        uvs.push(...uv);
      }
      indices[first + corner] = numbers.get(key) as number;
    });
  }
  const gather = (values: Float32Array, width: number): Float32Array =>
    new Float32Array(width * sources.length).map(
      (_, i) => values[width * sources[Math.floor(i / width)] + (i % width)],
    );
  const { mode, bounds, positions, normals, colors } = primitive;
  return {
    mode,
    bounds,
    indices,
    positions: gather(positions, 3),
    normals: normals && gather(normals, 3),
    colors: colors && gather(colors, 4),
    uvs: [Float32Array.from(uvs)],
  };
}

/** Coordinates in metres under `scale`, each triangle projected along the axis that it most nearly faces. */
export const boxProjected = (primitive: Primitive, scale: Vec3Like): Primitive =>
  withUvs(primitive, (vertices) => {
    const corners = vertices.map((vertex) => stretched(vectorAt(primitive.positions, vertex), scale));
    const [b, c] = [1, 2].map((corner) => vec3.subtract([0, 0, 0], corners[corner], corners[0]));
    const normal = vec3.cross(b, b, c);
    const sizes = normal.map(Math.abs);
    const nearest = sizes.indexOf(Math.max(...sizes));
    const axis = normal.map((value, i) => (i === nearest ? value : 0));
    return corners.map((corner) => planarUv(corner, axis));
  });
