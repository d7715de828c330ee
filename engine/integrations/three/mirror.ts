import { WorldNode } from '../../world/node.ts';
import { trianglesOf } from './geometry.ts';
import { MatrixNode } from './matrix-node.ts';
import { MeshCopy } from './mesh-copy.ts';
import { isMesh, type MeshLike, type Object3DLike } from './objects.ts';
import type { Surface } from './options.ts';

interface Model {
  surface: Surface;
  /** Faces that lie close together are one wall only if their bodies have the same owner. */
  readonly owner: WorldNode;
}

export interface Hold {
  readonly node: WorldNode;
  release(): void;
}

const NOT_FINITE = 'is not followed: its matrix is not finite';

/** Copies three.js's objects into a world, and follows their changes. */
export class Mirror {
  private readonly models = new Map<Object3DLike, Model>();
  private readonly leftOut = new WeakSet<Object3DLike>();
  private readonly copies = new Map<MeshLike, MeshCopy>();
  /** Objects that have carried a sound or an ear. Each keeps its node for good, since a change of owner costs a bake. */
  private readonly carriers = new WeakMap<Object3DLike, MatrixNode>();
  private readonly holds = new Map<Object3DLike, number>();
  private readonly warned = new WeakSet<Object3DLike>();
  private pass = 0;

  constructor(
    private readonly world: WorldNode,
    private readonly onWarning: (message: string) => void,
  ) {}

  add(object: Object3DLike, surface: Surface): void {
    this.leftOut.delete(object);
    this.models.set(object, { surface, owner: this.models.get(object)?.owner ?? new WorldNode() });
  }

  remove(object: Object3DLike): void {
    this.leftOut.add(object);
    for (const root of this.models.keys())
      for (let each: Object3DLike | null = root; each; each = each.parent)
        if (each === object) this.models.delete(root);
  }

  /** A node that follows an object until it is released. The meshes in that object do not block what stands on it. */
  hold(object: Object3DLike): Hold {
    const node = this.carriers.get(object) ?? new MatrixNode();
    const isNew = !this.carriers.has(object);
    this.carriers.set(object, node);
    this.holds.set(object, (this.holds.get(object) ?? 0) + 1);
    node.parent = this.world;
    if (isNew && (isMesh(object) || object.children.length)) this.update();
    else this.followCarrier(object);
    const release = (): void => {
      const left = (this.holds.get(object) ?? 0) - 1;
      if (left > 0) return void this.holds.set(object, left);
      this.holds.delete(object);
      node.parent = null;
    };
    return { node, release };
  }

  update(): void {
    this.pass++;
    for (const [root, model] of this.models) this.visitRoot(root, model);
    for (const [mesh, copy] of this.copies) {
      if (copy.seenAt === this.pass) continue;
      copy.dispose();
      this.copies.delete(mesh);
    }
    for (const object of this.holds.keys()) this.followCarrier(object);
  }

  dispose(): void {
    this.models.clear();
    this.holds.clear();
    this.update();
  }

  private followCarrier(object: Object3DLike): void {
    object.updateWorldMatrix(true, false);
    if (!this.carriers.get(object)?.moveTo(object.matrixWorld.elements)) this.warn(object, NOT_FINITE);
  }

  private visitRoot(root: Object3DLike, model: Model): void {
    let carrier: WorldNode | undefined;
    for (let above = root.parent; above; above = above.parent) {
      if (!above.visible) return;
      carrier ??= this.carriers.get(above);
    }
    root.updateWorldMatrix(true, true);
    this.visit(root, model.surface, carrier ?? model.owner);
  }

  private visit(object: Object3DLike, surface: Surface, ownerAbove: WorldNode): void {
    if (!object.visible) return;
    const owner = this.carriers.get(object) ?? ownerAbove;
    if (isMesh(object)) this.followMesh(object, surface, owner);
    for (const child of object.children)
      if (!this.models.has(child) && !this.leftOut.has(child)) this.visit(child, surface, owner);
  }

  private followMesh(mesh: MeshLike, surface: Surface, owner: WorldNode): void {
    if (mesh.isBatchedMesh || mesh.geometry.isInstancedBufferGeometry)
      return this.warn(mesh, 'blocks no sound: only a Mesh or an InstancedMesh of plain geometry can be read');
    const triangles = trianglesOf(mesh.geometry, Array.isArray(mesh.material));
    if (typeof triangles === 'string') return this.warn(mesh, `blocks no sound: ${triangles}`);
    if (!triangles) return;
    let copy = this.copies.get(mesh);
    if (copy?.triangles !== triangles || copy.owner !== owner) {
      copy?.dispose();
      this.copies.set(mesh, (copy = new MeshCopy(this.world, triangles, owner)));
    }
    copy.seenAt = this.pass;
    if (!copy.follow(mesh, surface)) this.warn(mesh, NOT_FINITE);
  }

  private warn(object: Object3DLike, problem: string): void {
    if (this.warned.has(object)) return;
    this.warned.add(object);
    this.onWarning(`${object.name ? `the object "${object.name}"` : 'an object with no name'} ${problem}`);
  }
}
