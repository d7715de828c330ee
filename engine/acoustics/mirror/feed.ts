import { identityOf } from '../../core/identity.ts';
import type { Mesh } from '../../world/mesh.ts';
import type { Shape } from '../../world/shape.ts';
import type { BodyRecord } from './record.ts';

/** What brings a `Mirror` up to date. It can be posted to a worker. */
export interface MirrorUpdate {
  readonly meshes: [id: number, mesh: Mesh][];
  /** A number for geometry is the id of a mesh. */
  readonly bodies: BodyRecord<Shape | number>[];
  readonly removedBodies: number[];
  readonly removedMeshes: number[];
}

/** Leaves out what only the renderer reads, which is most of a mesh's bytes. */
const bareMesh = ({ kind, bounds, closed, primitives }: Mesh): Mesh => ({
  kind,
  bounds,
  closed,
  primitives: primitives.map(({ mode, positions, indices, bounds }) => ({ mode, positions, indices, bounds })),
});

/** Remembers what one worker's `Mirror` holds, so that each mesh is sent to it once. */
export class MirrorFeed {
  private readonly meshOfBody = new Map<number, number>();
  private readonly users = new Map<number, number>();

  /** Each change is a body's id and its record, or `null` for one that has left. */
  update(changes: Iterable<readonly [number, BodyRecord | null]>): MirrorUpdate {
    const update: MirrorUpdate = { meshes: [], bodies: [], removedBodies: [], removedMeshes: [] };
    const released: number[] = [];
    for (const [id, record] of changes) {
      const held = this.meshOfBody.get(id);
      if (held) released.push(held);
      this.meshOfBody.delete(id);
      if (!record) update.removedBodies.push(id);
      else if (record.geometry.kind !== 'mesh') update.bodies.push({ ...record, geometry: record.geometry });
      else update.bodies.push({ ...record, geometry: this.hold(id, record.geometry, update) });
    }
    // Last, so that a mesh that passes from one body to another stays.
    for (const mesh of released) {
      const users = (this.users.get(mesh) as number) - 1;
      if (users) this.users.set(mesh, users);
      else if (this.users.delete(mesh)) update.removedMeshes.push(mesh);
    }
    return update;
  }

  private hold(body: number, mesh: Mesh, { meshes }: MirrorUpdate): number {
    const id = identityOf(mesh);
    const users = this.users.get(id) ?? 0;
    if (!users) meshes.push([id, bareMesh(mesh)]);
    this.users.set(id, users + 1);
    this.meshOfBody.set(body, id);
    return id;
  }
}
