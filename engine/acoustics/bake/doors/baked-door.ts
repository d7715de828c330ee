import { PROBE_CLEARANCE } from '../../probes/layout.ts';
import { emptyBox, transformBox } from '../../../core/box.ts';
import * as mat4 from '../../../core/mat4.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3Like } from '../../../core/vec3.ts';
import type { Body } from '../../../world/body.ts';
import { shapeBounds } from '../../../world/shape.ts';
import type { Door } from '../../openings/floor-plan.ts';
import { orientedBoxOf } from '../../mirror/oriented-box.ts';
import { recordOf, type Bodies, type BodyRecord } from '../../mirror/record.ts';

/**
 * A leaf's matrix is rounded to this, because undoing a swing leaves errors in the last bits, which must not count as a
 * move.
 */
const GRAIN = 2 ** -28;

/** The doors of one doorway, baked both open and shut. It never changes once made. */
export interface BakedDoor {
  /** The fingerprint of its parts when shut, so that a saved bake finds the same door on another page. */
  readonly key: number;
  /** The ids of the bodies that are its leaves when it is open. */
  readonly open: readonly number[];
  /** The records that replace those leaves when it is shut. They have negative ids. */
  readonly shut: readonly BodyRecord[];
}

/** A baked door as it is sent to a worker, which already has the records. */
export type BakedDoorIds = Omit<BakedDoor, 'shut'> & { readonly shut: readonly number[] };

export const idsOf = ({ key, open, shut }: BakedDoor): BakedDoorIds => ({ key, open, shut: shut.map(({ id }) => id) });

export function withShutParts(input: { bodies: Bodies; doors: readonly BakedDoor[] }): Map<number, BodyRecord> {
  const all = new Map(input.bodies);
  for (const { shut } of input.doors) for (const part of shut) all.set(part.id, part);
  return all;
}

export function samePlace(a: readonly number[], b: readonly number[]): boolean {
  for (let i = 0; i < a.length; i++) if (Math.abs(a[i] - b[i]) > 2 * GRAIN) return false;
  return true;
}

/** The world matrix that one of a door's leaves would have at an openness. */
export const leafMatrix = (door: Door, leaf: Body, openness: number): number[] =>
  mat4
    .multiply(mat4.identity(), door.shiftTo(openness), leaf.node.matrix)
    .map((value) => Math.round(value / GRAIN) * GRAIN + 0);

export function recordAt(body: Body, matrix: readonly number[]): BodyRecord {
  const { geometry } = body;
  const bounds = transformBox(emptyBox(), matrix, geometry.kind === 'mesh' ? geometry.bounds : shapeBounds(geometry));
  return { ...recordOf(body), matrix, bounds };
}

/**
 * Whether a part of a shut door is too close to a probe for tracing. Such a probe counts only as far as the door is
 * open.
 */
export function crowds(part: BodyRecord, probe: Vec3Like): boolean {
  const { center, axes, half } = orientedBoxOf(part);
  const offset = vec3.subtract([0, 0, 0], probe, center);
  return axes.every((axis, i) => Math.abs(vec3.dot(offset, axis)) < half[i] + PROBE_CLEARANCE);
}
