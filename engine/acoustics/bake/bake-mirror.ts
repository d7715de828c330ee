import type { Mesh } from '../../world/mesh.ts';
import type { MirrorUpdate } from '../mirror/feed.ts';
import { Mirror } from '../mirror/mirror.ts';
import type { BodyRecord } from '../mirror/record.ts';
import type { BakedDoorIds } from './doors/baked-door.ts';

/** All the records that a bake's worker has been sent. Those with a positive id stand in its world. */
export class BakeMirror {
  private readonly mirror = new Mirror();
  readonly world = this.mirror.world;
  readonly records = new Map<number, BodyRecord>();

  private readonly meshes = new Map<number, Mesh>();
  private readonly asSent = new Map<number, MirrorUpdate['bodies'][number]>();

  apply(update: MirrorUpdate): void {
    const { meshes, records, asSent } = this;
    this.mirror.apply({ ...update, bodies: update.bodies.filter(({ id }) => id > 0) });
    for (const [id, mesh] of update.meshes) meshes.set(id, mesh);
    for (const id of update.removedBodies) for (const held of [records, asSent]) held.delete(id);
    for (const record of update.bodies) {
      const { id, geometry } = record;
      asSent.set(id, record);
      records.set(id, {
        ...record,
        geometry: typeof geometry === 'number' ? (meshes.get(geometry) as Mesh) : geometry,
      });
    }
    for (const id of update.removedMeshes) meshes.delete(id);
  }

  whileShut<T>(doors: readonly BakedDoorIds[], work: () => T): T {
    const [open, shut] = [doors.flatMap((door) => door.open), doors.flatMap((door) => door.shut)];
    this.swap(open, shut);
    const result = work();
    this.swap(shut, open);
    return result;
  }

  private swap(leaving: number[], coming: number[]): void {
    const bodies = coming.flatMap((id) => this.asSent.get(id) ?? []);
    this.mirror.apply({ meshes: [], bodies, removedBodies: leaving, removedMeshes: [] });
  }
}
