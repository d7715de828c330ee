// The surface of a shape laid flat, in metres.
import { lerp } from '../../core/scalar.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3Like } from '../../core/vec3.ts';
import type { Primitive } from '../mesh.ts';
import { remaps, SEGMENTS, shapeTriangles } from '../shape-mesh.ts';
import type { Shape } from '../shape.ts';

/** Turns the texture coordinates of a curved side, which run from 0 to 1, into metres. */
export interface Unwrapping {
  /** Around its widest part, from the seam. */
  across(u: number): number;
  /** From its top. */
  down(v: number): number;
}

/** Reads a rising table of `[from, to]`, with straight lines between its rows. */
const lookUp =
  (table: readonly number[][]) =>
  (at: number): number => {
    const found = table.findIndex(([from], row) => row > 0 && from >= at);
    const [before, after] = found < 0 ? table.slice(-2) : table.slice(found - 1, found + 1);
    return lerp(before[1], after[1], (at - before[0]) / (after[0] - before[0] || 1));
  };

/** For a sphere, capsule or cylinder whose unit triangles are stretched by `scale`. */
export function unwrapSide(kind: Shape['kind'], primitive: Primitive, scale: Vec3Like): Unwrapping {
  const { positions, uvs } = primitive as Required<Primitive>;
  const width = SEGMENTS + 1;
  const pointAt = (row: number, column: number): number[] =>
    [0, 1, 2].map((axis) => positions[3 * (row * width + column) + axis] * scale[axis]);
  // A cylinder has two rows for each cap.
  const [first, end] = kind === 'cylinder' ? [2, 4] : [0, positions.length / 3 / width];
  const widest = (first + end) >> 1;
  const [across, down] = [[[0, 0]], [[0, 0]]];
  for (let column = 1; column < width; column++) {
    const step = vec3.distance(pointAt(widest, column), pointAt(widest, column - 1));
    across.push([column / SEGMENTS, across[column - 1][1] + step]);
  }
  // The mean of all the meridians keeps the rows level on a shape that is not round from above.
  for (let row = first + 1, metres = 0; row < end; row++) {
    for (let column = 0; column < SEGMENTS; column++)
      metres += vec3.distance(pointAt(row, column), pointAt(row - 1, column)) / SEGMENTS;
    down.push([uvs[0][2 * row * width + 1], metres]);
  }
  return { across: lookUp(across), down: lookUp(down) };
}

function unwrapped(kind: Shape['kind'], primitive: Primitive, scale: Vec3Like): Primitive {
  const { normals, uvs } = primitive as Required<Primitive>;
  const side = kind === 'box' || kind === 'plane' ? null : unwrapSide(kind, primitive, scale);
  const metres = new Float32Array(uvs[0].length);
  for (let vertex = 0; vertex < metres.length / 2; vertex++) {
    const [u, v] = uvs[0].subarray(2 * vertex);
    const [x, y] = normals.subarray(3 * vertex);
    const isFlat = !side || (kind === 'cylinder' && y);
    metres.set(isFlat ? [u * scale[x ? 2 : 0], v * scale[y ? 2 : 1]] : [side.across(u), side.down(v)], 2 * vertex);
  }
  return { ...primitive, uvs: [metres] };
}

const shared = new Map<string, WeakRef<Primitive>>();
const forgotten = new FinalizationRegistry<string>((key) => shared.get(key)?.deref() ?? shared.delete(key));

function sharedUnwrapped(kind: Shape['kind'], primitive: Primitive, proportions: Vec3Like): Primitive {
  const key = [kind, primitive.bounds[4], primitive.indices.length, proportions].join();
  let triangles = shared.get(key)?.deref();
  if (!triangles) {
    triangles = unwrapped(kind, primitive, proportions);
    shared.set(key, new WeakRef(triangles));
    forgotten.register(triangles, key);
  }
  return triangles;
}

/** By shape, the copy that was last made of it, and the proportions that this is for. */
const copies = new WeakMap<Shape, { key: string; copy: Shape }>();

/**
 * An equal shape whose texture coordinates are true lengths under `scale`, from the top left of each face. They are in
 * `unit`s of metres, so that all the shapes of one proportion share their triangles.
 */
export function unwrapShape(shape: Shape, scale: Vec3Like): { shape: Shape; unit: number } {
  const { kind } = shape;
  const lengths = shapeTriangles(shape).scale.map((size, axis) =>
    kind === 'plane' && axis === 1 ? 0 : size * scale[axis],
  );
  const unit = Math.max(...lengths) || 1;
  const proportions = lengths.map((length) => Number((length / unit).toPrecision(6)));
  const key = proportions.join();
  let known = copies.get(shape);
  if (known?.key !== key) {
    copies.set(shape, (known = { key, copy: { ...shape } }));
    remaps.set(known.copy, (primitive) => sharedUnwrapped(kind, primitive, proportions));
  }
  return { shape: known.copy, unit };
}
