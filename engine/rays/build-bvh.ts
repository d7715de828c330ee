import { boxCenter, boxRadius, type BoxLike } from '../core/box.ts';
import { SINGLE_ERROR } from './assembly/rounding.ts';
import { HEAP_START, type KernelExports } from './layout.ts';

/** As much of a mesh as a worker needs. */
export interface Triangles {
  readonly bounds: BoxLike;
  readonly parts: readonly { readonly positions: Float32Array; readonly indices: Uint32Array }[];
}

/** WebAssembly memory never shrinks, so a builder that grew past this is dropped after use. */
const MAX_IDLE_BYTES = 2 ** 22;

let idleBuilder: KernelExports | null = null;

export const instantiate = (module: WebAssembly.Module): KernelExports =>
  new WebAssembly.Instance(module).exports as unknown as KernelExports;

/** Grows a memory to hold at least `bytes`. */
export function reserve(memory: WebAssembly.Memory, bytes: number): void {
  const missing = bytes - memory.buffer.byteLength;
  if (missing > 0) memory.grow(Math.ceil(missing / 2 ** 16));
}

/**
 * Builds a BVH over `count` items, which `fill` writes: triangles of ten floats when there is `padding`, else boxes
 * of eight. The result is a view that lasts until the next build.
 */
export function buildBvh(
  module: WebAssembly.Module,
  count: number,
  padding: number | null,
  fill: (input: Float32Array) => void,
): Int32Array {
  const builder = idleBuilder ?? instantiate(module);
  const { memory } = builder;
  const items = HEAP_START + (padding === null ? 0 : Math.ceil(count / 2) * 80);
  const tree = items + count * 32;
  reserve(memory, tree);
  fill(new Float32Array(memory.buffer, HEAP_START));
  const bytes = builder.build(items, count, padding === null ? 0 : HEAP_START, padding ?? 0);
  idleBuilder = memory.buffer.byteLength > MAX_IDLE_BYTES ? null : builder;
  return new Int32Array(memory.buffer, tree, bytes / 4);
}

export const countTriangles = ({ parts }: Triangles): number =>
  parts.reduce((sum, { indices }) => sum + Math.floor(indices.length / 3), 0);

/**
 * A mesh's BLAS is stored about the centre of its bounds, where 32-bit floats are densest.
 * Its boxes are padded, so that no ray slips past one that it touches. If it is `numbered`, a hit names its triangle
 * in place of its part.
 */
export function buildBlas(module: WebAssembly.Module, triangles: Triangles, numbered?: boolean): Int32Array {
  const [x, y, z] = boxCenter(triangles.bounds);
  return buildBvh(module, countTriangles(triangles), boxRadius(triangles.bounds) * SINGLE_ERROR, (input) => {
    let at = 0;
    triangles.parts.forEach(({ positions, indices }, part) => {
      for (let first = 0; first + 2 < indices.length; first += 3) {
        for (let corner = first; corner < first + 3; corner++) {
          const vertex = indices[corner] * 3;
          input[at++] = positions[vertex] - x;
          input[at++] = positions[vertex + 1] - y;
          input[at++] = positions[vertex + 2] - z;
        }
        input[at] = numbered ? (at - 9) / 10 : part;
        at++;
      }
    });
  });
}
