// Meshes from a page's own arrays. The systems trust a mesh, so all that could hurt one is refused here.
import * as vec3 from '../core/vec3.ts';
import type { Vec3 } from '../core/vec3.ts';
import { meshOfParts, type Mesh, type PrimitiveData } from './mesh.ts';

/** Geometry, as plain or typed arrays of numbers. */
export interface MeshData {
  /** What the indices list. Only triangles stop rays and cast shadows. */
  readonly mode?: 'triangles' | 'lines' | 'points';
  /** X, Y and Z of each vertex, in metres. */
  readonly positions: ArrayLike<number>;
  /** Three vertices a triangle, counter-clockwise seen from the front. Left out, the vertices are taken in order. */
  readonly indices?: ArrayLike<number>;
  /** Three numbers a vertex, or `smooth` to work them out. Left out, each triangle is shaded flat. */
  readonly normals?: ArrayLike<number> | 'smooth';
  /** Four numbers a vertex, as in glTF. Left out, a normal map takes its frame from `uvs`. */
  readonly tangents?: ArrayLike<number>;
  /** Two numbers a vertex, with (0, 0) at the top left of an image; or a list of such sets. */
  readonly uvs?: ArrayLike<number> | readonly ArrayLike<number>[];
  /** Linear RGB or RGBA of each vertex, which multiplies the material's colour. */
  readonly colors?: ArrayLike<number>;
}

const FIELDS = ['positions', 'indices', 'normals', 'uvs', 'colors', 'tangents', 'mode'];

/** The vertices that each of a mode's primitives takes. */
const CORNERS = { triangles: 3, lines: 2, points: 1 };

/** Past this, the square of a coordinate overflows a 32-bit float once it is scaled. */
const LARGEST = 1e15;

function refuse(problem: string): never {
  throw new TypeError(`createMesh() ${problem}.`);
}

function listOf(name: string, list: unknown, expected: string, fits: (value: number) => boolean): ArrayLike<number> {
  if (!Array.isArray(list) && !(ArrayBuffer.isView(list) && 'length' in list))
    refuse(`${name}: expected an array or a typed array of numbers`);
  const values = list as ArrayLike<unknown>;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (typeof value === 'number' && fits(value)) continue;
    const found = typeof value === 'number' || value === undefined ? value : `of type ${typeof value}`;
    refuse(`${name}[${i}] is ${found}; expected ${expected}`);
  }
  return values as ArrayLike<number>;
}

const floatsOf = (name: string, list: unknown): Float32Array =>
  Float32Array.from(listOf(name, list, 'a finite number, at most 1e15', (value) => Math.abs(value) <= LARGEST));

function perVertex(name: string, list: unknown, vertices: number, ...widths: number[]): Float32Array {
  const floats = floatsOf(name, list);
  if (!widths.some((width) => floats.length === width * vertices))
    refuse(`${name} has ${floats.length} numbers; expected ${widths.join(' or ')} for each of ${vertices} vertices`);
  return floats;
}

function indicesOf(list: unknown, vertices: number, mode: keyof typeof CORNERS): Uint32Array {
  const isVertex = (index: number): boolean => Number.isInteger(index) && index >= 0 && index < vertices;
  const indices = list
    ? Uint32Array.from(listOf('indices', list, `a whole number under ${vertices}, the count of vertices`, isVertex))
    : new Uint32Array(vertices).map((_, i) => i);
  if (indices.length % CORNERS[mode])
    refuse(`has ${indices.length} ${list ? 'indices' : 'vertices'}; expected ${CORNERS[mode]} a ${mode.slice(0, -1)}`);
  return indices;
}

/** The sum of the normals of the triangles at each vertex, weighted by their areas. */
function summedNormals(positions: Float32Array, indices: Uint32Array): Float32Array {
  const sums = new Float32Array(positions.length);
  const [a, b, c] = [0, 1, 2].map((): Vec3 => [0, 0, 0]);
  const read = (out: Vec3, at: number): Vec3 => vec3.set(out, positions[at], positions[at + 1], positions[at + 2]);
  for (let first = 0; first < indices.length; first += 3) {
    read(a, 3 * indices[first]);
    vec3.subtract(b, read(b, 3 * indices[first + 1]), a);
    vec3.subtract(c, read(c, 3 * indices[first + 2]), a);
    vec3.cross(a, b, c);
    for (let corner = 0; corner < 3; corner++)
      for (let axis = 0; axis < 3; axis++) sums[3 * indices[first + corner] + axis] += a[axis];
  }
  return sums;
}

/** A normal of no length would be NaN in a shader, so it points up instead. */
function normalize(normals: Float32Array): Float32Array {
  for (let at = 0; at < normals.length; at += 3) {
    const length = Math.hypot(normals[at], normals[at + 1], normals[at + 2]);
    for (let axis = 0; axis < 3; axis++) normals[at + axis] = length ? normals[at + axis] / length : axis % 2;
  }
  return normals;
}

function colorsOf(list: unknown, vertices: number): Float32Array {
  const given = perVertex('colors', list, vertices, 3, 4);
  const width = given.length / vertices;
  // A surface that reflected more light than it got would make bounced light grow without end.
  const channel = (i: number): number => Math.min(Math.max(given[width * (i >> 2) + (i & 3)], 0), 1);
  return new Float32Array(4 * vertices).map((_, i) => ((i & 3) < width ? channel(i) : 1));
}

function partOf(data: MeshData): PrimitiveData {
  if (typeof data !== 'object' || !data) refuse(`expected { ${FIELDS.join(', ')} }, or a list of those`);
  const unknown = Object.keys(data).find((name) => !FIELDS.includes(name));
  if (unknown) refuse(`has no "${unknown}"; expected ${FIELDS.join(', ')}`);
  const positions = floatsOf('positions', data.positions);
  if (positions.length % 3) refuse(`positions has ${positions.length} numbers; expected 3 a vertex`);
  const vertices = positions.length / 3;
  const { mode = 'triangles', normals, tangents, uvs, colors } = data;
  if (!Object.hasOwn(CORNERS, mode)) refuse(`mode: expected ${Object.keys(CORNERS).join(', ')}`);
  if (normals === 'smooth' && mode !== 'triangles') refuse(`normals: only triangles can be 'smooth'`);
  const indices = indicesOf(data.indices, vertices, mode);
  const uvSets = uvs && (Array.isArray(uvs) && typeof uvs[0] === 'object' ? uvs : [uvs]);
  return {
    mode,
    positions,
    indices,
    normals: normals
      ? normalize(normals === 'smooth' ? summedNormals(positions, indices) : perVertex('normals', normals, vertices, 3))
      : undefined,
    tangents: tangents ? perVertex('tangents', tangents, vertices, 4) : undefined,
    uvs: uvSets ? uvSets.map((set) => perVertex('uvs', set, vertices, 2)) : undefined,
    colors: colors ? colorsOf(colors, vertices) : undefined,
  };
}

/**
 * Makes a mesh of one part or of several, from copies of the arrays. It throws a `TypeError` that names a bad number.
 * Bodies that share one mesh share its GPU memory and its BVH.
 */
export function createMesh(data: MeshData | readonly MeshData[]): Mesh {
  const parts = [data].flat().map(partOf);
  return meshOfParts(parts.filter(({ indices }) => indices.length));
}
