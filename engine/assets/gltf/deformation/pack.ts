import { boxOfPoints, emptyBox, type Box } from '../../../core/box.ts';
import {
  INFLUENCE_WORDS,
  OFFSET_WORDS,
  VERTEX_LISTS,
  VERTEX_WORDS,
  type Deformation,
  type Vertices,
} from '../../../world/deformation.ts';
import { formatBytes, LIMITS } from '../../limits.ts';

/** Four joints and four weights a vertex. */
export interface Influences {
  readonly joints: Float32Array;
  readonly weights: Float32Array;
}

/** Offsets of position, normal and tangent, three numbers a vertex each. */
export type Target = readonly (Float32Array | undefined)[];

function include(box: Box, points: Float32Array, vertex: number): void {
  for (let axis = 0; axis < 3; axis++) {
    box[axis] = Math.min(box[axis], points[3 * vertex + axis]);
    box[axis + 3] = Math.max(box[axis + 3], points[3 * vertex + axis]);
  }
}

/** Returns each joint that influences a vertex, followed by its normalised weight. */
function influencesOf(vertex: number, sets: readonly Influences[], jointCount: number): number[] {
  if (!jointCount) return [];
  const found: number[] = [];
  let total = 0;
  for (const { joints, weights } of sets) {
    for (let at = vertex * 4; at < vertex * 4 + 4; at++) {
      const joint = joints[at];
      if (!(weights[at] > 0 && weights[at] < Infinity)) continue;
      if (!(Number.isInteger(joint) && joint >= 0 && joint < jointCount))
        throw new Error(`uses joint ${joint}, which is out of range: its skin has ${jointCount}`);
      found.push(joint, weights[at]);
      total += weights[at];
    }
  }
  // Weights seldom sum to exactly 1.
  if (total) return found.map((value, i) => (i % 2 ? value / total : value));
  // A vertex with none follows the first joint that it names.
  const named = sets[0]?.joints[vertex * 4];
  return [Number.isInteger(named) && named >= 0 && named < jointCount ? named : 0, 1];
}

const moves = (target: Target, vertex: number): boolean =>
  target.some((offsets) => offsets && (offsets[3 * vertex] || offsets[3 * vertex + 1] || offsets[3 * vertex + 2]));

/** `jointCount` is 0 with no skin. An error's message continues a sentence that names the mesh. */
export function packDeformation(
  { positions, normals, tangents }: Vertices,
  sets: readonly Influences[],
  jointCount: number,
  targets: readonly Target[],
): Deformation {
  const count = positions.length / 3;
  let length = count * VERTEX_WORDS;
  for (let vertex = 0; vertex < count; vertex++) {
    length += influencesOf(vertex, sets, jointCount).length;
    for (const target of targets) if (moves(target, vertex)) length += OFFSET_WORDS;
  }
  if (length * 4 > LIMITS.deformationBytes) {
    const [size, limit] = [length * 4, LIMITS.deformationBytes].map(formatBytes);
    throw new Error(`has a primitive with ${size} of skin and morph data, over the limit of ${limit}`);
  }

  const words = new Uint32Array(length);
  const floats = new Float32Array(words.buffer);
  const jointBoxes = jointCount ? Array.from({ length: jointCount }, emptyBox) : [boxOfPoints(positions)];
  const targetBoxes = targets.map((): Box => [0, 0, 0, 0, 0, 0]);
  const copy = (to: number, from: Float32Array | undefined, at: number): void => {
    if (from) for (let c = 0; c < 3; c++) floats[to + c] = from[at + c];
  };
  let end = count * VERTEX_WORDS;
  for (let vertex = 0, at = 0; vertex < count; vertex++, at += VERTEX_WORDS) {
    copy(at, positions, 3 * vertex);
    copy(at + 3, normals, 3 * vertex);
    copy(at + 6, tangents, 4 * vertex);
    words[at + VERTEX_LISTS] = end;
    const influences = influencesOf(vertex, sets, jointCount);
    for (let i = 0; i < influences.length; i += 2, end += INFLUENCE_WORDS) {
      words[end] = influences[i];
      floats[end + 1] = influences[i + 1];
      include(jointBoxes[influences[i]], positions, vertex);
    }
    words[at + VERTEX_LISTS + 1] = end;
    targets.forEach((target, index) => {
      if (!moves(target, vertex)) return;
      words[end] = index;
      target.forEach((offsets, i) => copy(end + 1 + 3 * i, offsets, 3 * vertex));
      if (target[0]) include(targetBoxes[index], target[0], vertex);
      end += OFFSET_WORDS;
    });
    words[at + VERTEX_LISTS + 2] = end;
  }
  return { words, jointBoxes, targetBoxes };
}
