import type { Mesh, Primitive } from '../../world/mesh.ts';

/** Checking all the parts of a larger mesh would stall a frame, and a furnished model is never closed as a whole. */
const MAX_WHOLE_INDICES = 150_000;

const rims = new WeakMap<Mesh | Primitive, number>();

function mix(hash: number, word: number): number {
  hash = Math.imul(hash ^ word, 0x85ebca6b);
  return Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35) ^ (hash >>> 13);
}

/**
 * A sum over directed edges in which an edge and its reverse cancel, so that a surface with no rim gives 0.
 * Vertices are told apart by position, since exporters split them along creases and seams.
 */
function rimChecksum({ mode, positions, indices }: Primitive): number {
  if (mode !== 'triangles') return 0;
  // Adding zero turns -0 into 0.
  const bits = new Int32Array(positions.map((value) => value + 0).buffer);
  const hashes = new Int32Array(bits.length / 3);
  for (let i = 0; i < hashes.length; i++) hashes[i] = mix(mix(mix(1, bits[i * 3]), bits[i * 3 + 1]), bits[i * 3 + 2]);
  let sum = 0;
  for (let i = 0; i < indices.length; i++) {
    const from = hashes[indices[i]];
    const to = hashes[indices[i % 3 === 2 ? i - 2 : i + 1]];
    sum = (sum + mix(from, ~to >>> 1) - mix(to, ~from >>> 1)) | 0;
  }
  return sum;
}

function rimOf(surface: Mesh | Primitive): number {
  let rim = rims.get(surface);
  if (rim === undefined) rims.set(surface, (rim = 'primitives' in surface ? wholeRim(surface) : rimChecksum(surface)));
  return rim;
}

function wholeRim({ primitives }: Mesh): number {
  if (primitives.reduce((count, { indices }) => count + indices.length, 0) > MAX_WHOLE_INDICES) return 1;
  return primitives.reduce((sum, primitive) => (sum + rimOf(primitive)) | 0, 0);
}

/** True when a part of a mesh encloses a volume, alone or with all the other parts. */
export const isClosed = (mesh: Mesh, part: number): boolean =>
  mesh.closed || !rimOf(mesh.primitives[part]) || !rimOf(mesh);
