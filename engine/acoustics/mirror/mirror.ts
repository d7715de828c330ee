import { SharedPool } from '../../core/shared-pool.ts';
import { Body } from '../../world/body.ts';
import type { Mesh } from '../../world/mesh.ts';
import { WorldNode } from '../../world/node.ts';
import { PosedNode } from '../../world/posed-node.ts';
import type { Shape } from '../../world/shape.ts';
import { World } from '../../world/world.ts';
import type { MirrorUpdate } from './feed.ts';
import type { BodyRecord } from './record.ts';

/** A worker's own copy of the bodies that block sound. */
export class Mirror {
  readonly world = new World();

  private readonly meshes = new Map<number, Mesh>();
  private readonly bodies = new Map<number, { body: Body; node: PosedNode; owner: number }>();
  private readonly ownerNodes = new Map<number, WorldNode>();
  private readonly owners = new SharedPool<number, WorldNode>(
    (id) => this.ownerNodes.set(id, new WorldNode()).get(id) as WorldNode,
    (_, id) => this.ownerNodes.delete(id),
  );

  /** The node that stands for a record's `owner` here, for as long as any of its bodies is in the mirror. */
  ownerNode(id: number): WorldNode | undefined {
    return this.ownerNodes.get(id);
  }

  apply({ meshes, bodies, removedBodies, removedMeshes }: MirrorUpdate): void {
    for (const [id, mesh] of meshes) this.meshes.set(id, mesh);
    for (const id of removedBodies) this.remove(id);
    for (const record of bodies) this.place(record);
    for (const id of removedMeshes) this.meshes.delete(id);
  }

  private place({ id, owner, matrix, geometry: form, materials, loose }: BodyRecord<Shape | number>): void {
    const geometry = typeof form === 'number' ? (this.meshes.get(form) as Mesh) : form;
    let entry = this.bodies.get(id);
    if (entry) {
      entry.node.moveTo(matrix);
      entry.body.geometry = geometry;
    } else {
      const node = Object.assign(new PosedNode(matrix), { parent: this.world });
      entry = { node, owner, body: new Body(node, { geometry, owner: this.owners.acquire(owner) }) };
      this.bodies.set(id, entry);
    }
    entry.body.hinged = loose;
    entry.body.partAcoustics = materials.map(({ name, ...figures }) => ({ material: name, ...figures }));
  }

  private remove(id: number): void {
    const entry = this.bodies.get(id);
    if (!entry) return;
    this.bodies.delete(id);
    this.owners.release(entry.owner);
    entry.body.dispose();
    entry.node.parent = null;
  }
}
