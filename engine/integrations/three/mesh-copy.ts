import * as mat4 from '../../core/mat4.ts';
import { Body, DEFAULT_BODY_FLAGS } from '../../world/body.ts';
import type { WorldNode } from '../../world/node.ts';
import type { Triangles } from './geometry.ts';
import { MatrixNode } from './matrix-node.ts';
import type { MeshLike } from './objects.ts';
import type { Surface } from './options.ts';

const product = mat4.identity();

/** One mesh in the world: a body, or one for each of its instances. */
export class MeshCopy {
  /** The last pass over the objects that came to it. */
  seenAt = 0;

  private readonly copies: { readonly node: MatrixNode; readonly body: Body }[] = [];
  /** An instanced mesh's own matrix, to tell whether its instances need looking at. */
  private readonly placed = mat4.identity();
  private instances: MeshLike['instanceMatrix'];
  private version = NaN;
  private surface: Surface | null = null;
  private names: readonly string[] = [];

  constructor(
    private readonly world: WorldNode,
    readonly triangles: Triangles,
    readonly owner: WorldNode,
  ) {}

  /** Returns false if a matrix is not finite. That copy then stays where it was, or out of the world. */
  follow(mesh: MeshLike, surface: Surface): boolean {
    const { instanceMatrix, matrixWorld } = mesh;
    const count = instanceMatrix ? Math.min(mesh.count ?? 0, instanceMatrix.array.length / 16) : 1;
    const resized = this.resize(count);
    if (resized || surface !== this.surface || this.renamed(mesh)) this.dress(mesh, surface);
    if (!instanceMatrix) return this.place(0, matrixWorld.elements);

    const moved = this.placed.some((value, i) => value !== matrixWorld.elements[i]);
    if (!resized && !moved && instanceMatrix === this.instances && instanceMatrix.version === this.version) return true;
    [this.instances, this.version] = [instanceMatrix, instanceMatrix.version];
    for (let i = 0; i < 16; i++) this.placed[i] = matrixWorld.elements[i];
    let finite = true;
    for (let copy = 0; copy < count; copy++) {
      for (let i = 0; i < 16; i++) product[i] = instanceMatrix.array[16 * copy + i];
      finite = this.place(copy, mat4.multiply(product, this.placed, product)) && finite;
    }
    return finite;
  }

  dispose(): void {
    this.resize(0);
  }

  private place(copy: number, matrix: mat4.Mat4Like): boolean {
    const { node } = this.copies[copy];
    if (!node.moveTo(matrix)) return false;
    // It joins the world only now, or the bake would take its first placing for a move.
    node.parent = this.world;
    return true;
  }

  /** Returns whether the count changed. */
  private resize(count: number): boolean {
    const { copies, triangles, owner } = this;
    if (count === copies.length) return false;
    for (const { node, body } of copies.splice(count)) {
      body.dispose();
      node.parent = null;
    }
    while (copies.length < count) {
      const node = new MatrixNode();
      copies.push({ node, body: new Body(node, { geometry: triangles.mesh, owner }) });
    }
    return true;
  }

  private nameOf({ material }: MeshLike, part: number): string {
    return ('name' in material ? material : material[this.triangles.materialIndices[part]])?.name;
  }

  private renamed(mesh: MeshLike): boolean {
    return Boolean(this.surface?.byName.size) && this.names.some((name, part) => name !== this.nameOf(mesh, part));
  }

  private dress(mesh: MeshLike, surface: Surface): void {
    this.surface = surface;
    this.names = this.triangles.materialIndices.map((_, part) => this.nameOf(mesh, part));
    const flags = { ...DEFAULT_BODY_FLAGS, dynamic: surface.dynamic };
    const parts = this.names.map((name) => surface.byName.get(name) ?? null);
    for (const { body } of this.copies) {
      body.flags = flags;
      body.acoustics = surface.acoustics;
      body.partAcoustics = parts;
    }
  }
}
