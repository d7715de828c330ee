import type { Vec3 } from '../core/vec3.ts';
import { meshOfParts, type Primitive, type PrimitiveData } from './mesh.ts';
import { shapeSize, type Shape } from './shape.ts';

/** A sphere's outline is then within 0.22% of its radius. */
export const SEGMENTS = 48;
const QUARTER_RINGS = SEGMENTS / 4;

/**
 * A rasteriser snaps corners to a grid, which tilts a triangle that reaches the horizon: a ground of 1 km would hide the
 * foot of a thing on it. So a face wider than this many metres is drawn in tiles that shrink toward its middle.
 */
const WIDEST_FACE = 200;
const GRADED_CUTS = [0, 31 / 64, 1023 / 2048, 32767 / 65536, 32769 / 65536, 1025 / 2048, 33 / 64, 1];

type Vertex = [position: Vec3, normal: Vec3, u: number, v: number];

/** Rows of vertices, top to bottom and left to right as seen from the front. */
type Grid = Vertex[][];

function fromGrids(grids: Grid[]): PrimitiveData {
  const vertices = grids.flat(2);
  const indices: number[] = [];
  const apart = (a: number, b: number): boolean =>
    vertices[a][0].some((x, i) => Math.abs(x - vertices[b][0][i]) > 1e-9);
  let first = 0;
  for (const grid of grids) {
    const width = grid[0].length;
    for (let row = 0; row + 1 < grid.length; row++) {
      for (let a = first + row * width, last = a + width - 1; a < last; a++) {
        const b = a + width;
        // A row at a pole is a single point.
        if (apart(a, a + 1)) indices.push(a, b, a + 1);
        if (apart(b, b + 1)) indices.push(a + 1, b, b + 1);
      }
    }
    first += grid.length * width;
  }
  return {
    positions: new Float32Array(vertices.flatMap((vertex) => vertex[0])),
    normals: new Float32Array(vertices.flatMap((vertex) => vertex[1])),
    uvs: [new Float32Array(vertices.flatMap((vertex) => [vertex[2], vertex[3]]))],
    indices: new Uint32Array(indices),
  };
}

/** A unit square facing along `normal`, that far from the middle. */
function square(normal: Vec3, distance: number, cuts: number[]): Grid {
  const [x, y, z] = normal;
  const right = y ? [1, 0, 0] : [z, 0, -x];
  const down = y ? [0, 0, y] : [0, -1, 0];
  const at = (u: number, v: number): Vec3 =>
    normal.map((n, i) => n * distance + right[i] * (u - 0.5) + down[i] * (v - 0.5)) as Vec3;
  return cuts.map((v) => cuts.map((u): Vertex => [at(u, v), normal, u, v]));
}

/** A circle of vertices about Y, with its seam at the back. Without `v`, the image lies flat across it. */
function ring(radius: number, y: number, outward: number, upward: number, v?: number): Vertex[] {
  return Array.from({ length: SEGMENTS + 1 }, (_, i): Vertex => {
    const angle = ((i % SEGMENTS) / SEGMENTS - 0.5) * 2 * Math.PI;
    const [x, z] = [Math.sin(angle), Math.cos(angle)];
    const uv: [number, number] = v === undefined ? [0.5 + radius * x, 0.5 + radius * z * upward] : [i / SEGMENTS, v];
    return [[radius * x, y, radius * z], [outward * x, upward, outward * z], ...uv];
  });
}

/** A capsule of width 1, with `straight` between its caps. */
function capsule(straight: number): Grid {
  const rows: Grid = [];
  for (let i = 0; i <= 2 * QUARTER_RINGS; i++) {
    const angle = (i / QUARTER_RINGS) * (Math.PI / 2);
    const [outward, upward] = [Math.sin(angle), Math.cos(angle)];
    const passed = i < QUARTER_RINGS || !straight ? [0] : i > QUARTER_RINGS ? [straight] : [0, straight];
    for (const down of passed) {
      const v = (angle / 2 + down) / (Math.PI / 2 + straight);
      rows.push(ring(outward / 2, (upward + straight) / 2 - down, outward, upward, v));
    }
  }
  return rows;
}

// prettier-ignore
const BOX_NORMALS: Vec3[] = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]];

function gridsOf(kind: Shape['kind'], height: number, cuts: number[]): Grid[] {
  if (kind === 'box') return BOX_NORMALS.map((normal) => square(normal, 0.5, cuts));
  if (kind === 'plane') return [square([0, 1, 0], 0, cuts)];
  if (kind !== 'cylinder') return [capsule(height - 1)];
  return [
    [ring(0, 0.5, 0, 1), ring(0.5, 0.5, 0, 1)],
    [ring(0.5, 0.5, 1, 0, 0), ring(0.5, -0.5, 1, 0, 1)],
    [ring(0.5, -0.5, 0, -1), ring(0, -0.5, 0, -1)],
  ];
}

const unitShapes = new Map<string, WeakRef<Primitive>>();

/** For a shape that has texture coordinates of its own, what gives them to the triangles of its kind. */
export const remaps = new WeakMap<Shape, (primitive: Primitive) => Primitive>();

/** Triangles shared by every shape of its kind, and the scale that gives them this shape's size. */
export function shapeTriangles(shape: Shape, toRasterise = false): { primitive: Primitive; scale: Vec3 } {
  const [x, y, z] = shapeSize(shape);
  // A capsule's caps do not stretch, so each proportion needs triangles of its own.
  const height = shape.kind === 'capsule' && x > 0 ? Number((y / x).toPrecision(3)) : 1;
  const cuts = toRasterise && Math.max(x, z) > WIDEST_FACE ? GRADED_CUTS : [0, 1];
  const key = `${shape.kind} ${height} ${cuts.length}`;
  let primitive = unitShapes.get(key)?.deref();
  if (!primitive) {
    [primitive] = meshOfParts([fromGrids(gridsOf(shape.kind, height, cuts))]).primitives;
    unitShapes.set(key, new WeakRef(primitive));
  }
  return {
    primitive: remaps.get(shape)?.(primitive) ?? primitive,
    scale: [x, shape.kind === 'plane' ? 1 : y / height, z],
  };
}
