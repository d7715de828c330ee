import * as mat4 from '../../../../core/mat4.ts';
import * as vec3 from '../../../../core/vec3.ts';
import type { Vec3 } from '../../../../core/vec3.ts';
import { Placement } from '../../gpu-scene/bvh/placement.ts';
import { PIECE_TINT, PIECE_WORDS } from './emitter-pieces.ts';
import { growTree, NODE_ROWS, PIECE_ROWS, POWER, TRAIT_WORDS, type EmitterNode } from './emitter-tree.ts';
import type { GlowingPart } from '../../../probes/glowing-parts.ts';

const PIECE_FLOATS = 4 * PIECE_ROWS;
const PATCH_DEPTH = 5;

const corners: Vec3[] = [0, 1, 2].map(() => [0, 0, 0]);
const [ab, ac, offset]: Vec3[] = [0, 1, 2].map(() => [0, 0, 0]);

/** A primitive's pieces in patches, under one stretch. Emitters that differ only in place, size and colour share it. */
export class EmitterShape {
  /** Its pieces in the mesh's space, as the table holds them. A two-sided one is there once for each side. */
  readonly rows: Float32Array;
  /** The most rows that its patches take in the table, under their root. */
  readonly branchRows: number;
  /** Its tree in the stretched space, or `null` if it emits nothing. A leaf's links count rows from the first piece. */
  root: EmitterNode | null = null;
  /** The stretch, which has an inverse even if it flattens. */
  readonly stretch = new Placement();

  private readonly sides: number;

  constructor(
    readonly pieces: Float32Array,
    part: GlowingPart,
  ) {
    this.sides = part.material.doubleSided ? 2 : 1;
    const count = (this.sides * pieces.length) / PIECE_WORDS;
    this.rows = new Float32Array(count * PIECE_FLOATS);
    this.branchRows = 2 * NODE_ROWS * Math.max(Math.min(count, 2 ** PATCH_DEPTH) - 1, 0);
    this.fit(part);
  }

  /** Measures the pieces and builds their tree. A skinned mesh needs this again for each pose. */
  fit(part: GlowingPart): void {
    const { rows } = this;
    const stretch = this.stretch.matrix;
    const count = rows.length / PIECE_FLOATS;
    this.root = null;
    if (!count || !this.stretch.set(part.stretch, [1, 1, 1])) return;
    const unsorted = this.cornersOf(part);
    const stretched = new Float32Array(9 * count);
    const traits = new Float32Array(count * TRAIT_WORDS);
    const handedness = Math.sign(mat4.determinant(stretch));
    for (let piece = 0; piece < count; piece++) {
      let tint = 0;
      for (let i = 0, at = 12 * piece; i < 3; i++, at += 4) {
        vec3.set(corners[i], unsorted[at], unsorted[at + 1], unsorted[at + 2]);
        stretched.set(mat4.transformDirection(corners[i], stretch, corners[i]), 9 * piece + 3 * i);
        tint += unsorted[at + 3];
      }
      const [a, b, c] = corners;
      const span = vec3.length(vec3.cross(ab, vec3.subtract(ab, b, a), vec3.subtract(ac, c, a)));
      for (let axis = 0; axis < 3; axis++) {
        traits[piece * TRAIT_WORDS + axis] = (a[axis] + b[axis] + c[axis]) / 3;
        traits[piece * TRAIT_WORDS + 3 + axis] = (handedness * ab[axis]) / (span || 1);
      }
      traits[piece * TRAIT_WORDS + POWER] = (span * tint) / 6;
    }

    const order = new Uint32Array(count).map((_, piece) => piece);
    this.root = growTree(traits, order, PATCH_DEPTH, (items) => {
      const first = items.byteOffset / 4;
      const patch = patchOf(traits, stretched, items, first);
      let before = 0;
      items.forEach((piece, i) => {
        const at = (first + i) * PIECE_FLOATS;
        for (let word = 0; word < 12; word++) rows[at + word] = unsorted[12 * piece + word];
        rows[at + 12] = before;
        before += traits[piece * TRAIT_WORDS + POWER] / (patch.power || 1);
        // The chance is taken from the rounded ends, which are what the shader compares with.
        rows[at + 13] = Math.fround(before) - rows[at + 12];
      });
      return patch;
    });
  }

  /** The three corners of each piece. Each has a channel of the piece's tint as its fourth number. */
  private cornersOf({ primitive: { positions, indices } }: GlowingPart): Float32Array {
    const { pieces, sides } = this;
    const out = new Float32Array((12 * sides * pieces.length) / PIECE_WORDS);
    for (let from = 0, to = 0; from < pieces.length; from += PIECE_WORDS) {
      const first = 3 * pieces[from];
      const [a, b, c] = [3 * indices[first], 3 * indices[first + 1], 3 * indices[first + 2]];
      for (let side = 0; side < sides; side++) {
        for (let i = 0; i < 3; i++) {
          const weights = from + 1 + 2 * (side ? 2 - i : i);
          const [s, t] = [pieces[weights], pieces[weights + 1]];
          for (let axis = 0; axis < 3; axis++) {
            out[to++] = positions[a + axis] * (1 - s - t) + positions[b + axis] * s + positions[c + axis] * t;
          }
          out[to++] = pieces[from + PIECE_TINT + i];
        }
      }
    }
    return out;
  }
}

function patchOf(traits: Float32Array, points: Float32Array, items: Uint32Array, first: number): EmitterNode {
  const [center, normal]: Vec3[] = [0, 1].map(() => [0, 0, 0]);
  const power = items.reduce((sum, piece) => sum + traits[piece * TRAIT_WORDS + POWER], 0);
  for (const piece of items) {
    const at = piece * TRAIT_WORDS;
    const share = power ? traits[at + POWER] / power : 1 / items.length;
    for (let axis = 0; axis < 3; axis++) {
      center[axis] += share * traits[at + axis];
      normal[axis] += share * traits[at + 3 + axis];
    }
  }
  const axis = vec3.normalize([0, 0, 0], normal);
  let [radius, behind] = [0, 0];
  for (const piece of items) {
    for (let at = 9 * piece; at < 9 * piece + 9; at += 3) {
      vec3.set(offset, center[0] - points[at], center[1] - points[at + 1], center[2] - points[at + 2]);
      radius = Math.max(radius, vec3.length(offset));
      behind = Math.max(behind, vec3.dot(axis, offset));
    }
  }
  return { center, radius, normal, behind, power, links: [first * PIECE_ROWS, items.length, 0] };
}
