import { boxCenter, boxRadius } from '../core/box.ts';
import * as mat4 from '../core/mat4.ts';
import type { Body } from '../world/body.ts';
import type { Mesh } from '../world/mesh.ts';
import type { WorldNode } from '../world/node.ts';
import { shapeSize } from '../world/shape.ts';
import { DOUBLE_ERROR, SINGLE_ERROR } from './assembly/rounding.ts';
import { invertBodyMatrix, MAX_COORDINATE } from './body-space.ts';
import type { Leaf } from './tlas.ts';
import type { Kernel } from './kernel.ts';
import { INSTANCE_FLAGS, INSTANCE_KIND, INSTANCE_OWNER, KINDS } from './layout.ts';

/** A body as the kernel holds it. */
export interface Instance extends Leaf {
  body: Body | null;
  /** The mesh whose BLAS it holds on to. */
  mesh: Mesh | null;
  /** The part of `RayHit.margin` that does not depend on the ray. */
  margin: number;
}

export const FLAG_BITS = { any: 1, visible: 2, acoustics: 4, collision: 8 } as const;

const inverse = mat4.identity();
const ownerIds = new WeakMap<WorldNode, number>();
let lastOwnerId = 0;

export function ownerId(owner: WorldNode): number {
  let id = ownerIds.get(owner);
  if (!id) ownerIds.set(owner, (id = ++lastOwnerId));
  return id;
}

/** Writes a body's place, size and flags. Returns false for one that no ray could hit. */
export function writeInstance({ words, doubles }: Kernel, instance: Instance, body: Body): boolean {
  const { surface: geometry, bounds, flags } = body;
  const { matrix } = body.node;
  let reach = 0;
  for (let i = 0; i < 6; i++) reach = Math.max(reach, Math.abs(bounds[i]));
  if (!(reach < MAX_COORDINATE && invertBodyMatrix(inverse, matrix))) return false;

  const padding = reach * SINGLE_ERROR;
  for (let axis = 0; axis < 3; axis++) {
    instance.box[axis * 2] = bounds[axis] - padding;
    instance.box[axis * 2 + 1] = bounds[axis + 3] + padding;
  }
  instance.margin = reach * DOUBLE_ERROR;

  const at = instance.address / 8;
  for (let i = 0; i < 12; i++) doubles[at + i] = inverse[i + Math.floor(i / 3)];
  if (geometry.kind === 'mesh') {
    boxCenter(geometry.bounds).forEach((value, axis) => (doubles[at + 9 + axis] -= value));
    doubles[at + 12] = boxRadius(geometry.bounds) * (1 + SINGLE_ERROR);
    instance.margin += boxRadius(bounds) * SINGLE_ERROR;
  } else {
    const size = shapeSize(geometry);
    for (let axis = 0; axis < 3; axis++) doubles[at + 12 + axis] = size[axis] / 2;
    if (KINDS[geometry.kind] === KINDS.capsule) doubles[at + 13] -= size[0] / 2;
  }

  words[at * 2 + INSTANCE_KIND] = KINDS[geometry.kind];
  words[at * 2 + INSTANCE_OWNER] = ownerId(body.owner);
  words[at * 2 + INSTANCE_FLAGS] =
    FLAG_BITS.any |
    (flags.visible ? FLAG_BITS.visible : 0) |
    (flags.acoustics ? FLAG_BITS.acoustics : 0) |
    (flags.collision ? FLAG_BITS.collision : 0);
  return true;
}
