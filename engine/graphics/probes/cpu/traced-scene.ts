import * as mat4 from '../../../core/mat4.ts';
import { invertBodyMatrix } from '../../../rays/body-space.ts';
import { buildBlas } from '../../../rays/build-bvh.ts';
import { kernelModule } from '../../../rays/kernel.ts';
import { RayScene, type RayFilter } from '../../../rays/ray-scene.ts';
import { Body, DEFAULT_BODY_FLAGS } from '../../../world/body.ts';
import type { Mesh } from '../../../world/mesh.ts';
import { PosedNode } from '../../../world/posed-node.ts';
import { World } from '../../../world/world.ts';
import { glows, type Asset, type BodyRecord, type Finish, type SceneUpdate, type Thumbnail } from './scene-update.ts';

// The kernel knows three flags. In this copy of the world, two of them stand for `gi` and `shadows`.
export const ALL_BODIES: RayFilter = { flag: null, ignore: [] };
export const BOUNCING: RayFilter = { flag: 'visible', ignore: [] };
export const SHADING: RayFilter = { flag: 'collision', ignore: [] };

export const isLayered = ({ alphaMode, transmission }: Finish): boolean => alphaMode !== 'opaque' || transmission > 0;

export class TracedBody extends Body {
  declare readonly node: PosedNode;
  finishes: readonly Finish[] = [];
  /** From the world to its own space. */
  readonly inverse = mat4.identity();
  /** For a mesh, the number of each part's first triangle. */
  firstTriangles: readonly number[] = [];
  /** For each part that is sampled as a light, its place among the emitters. */
  emitters: number[] = [];
}

/** A tracer's own copy of what can be seen. The `part` of a hit on a mesh is the number of its triangle. */
export class TracedScene extends RayScene {
  readonly bodies = new Map<number, TracedBody>();
  /** Those that have a part which glows. */
  readonly glowing = new Set<TracedBody>();
  /** Those that light may pass through. */
  readonly layered = new Set<TracedBody>();

  private readonly assets = new Map<number, Asset>();
  private readonly firstTriangles = new WeakMap<Mesh, number[]>();

  constructor() {
    super(new World());
  }

  imageOf(id: number): Thumbnail {
    return this.assets.get(id) as Thumbnail;
  }

  apply({ assets, bodies, removedAssets }: SceneUpdate): void {
    const meshes = assets.map(([, asset]) => asset).filter((asset) => 'primitives' in asset);
    for (const [id, asset] of assets) this.assets.set(id, asset);
    for (const mesh of meshes) {
      let count = 0;
      const firsts = mesh.primitives.map(({ indices }) => (count += indices.length / 3) - indices.length / 3);
      this.firstTriangles.set(mesh, firsts);
    }
    for (const [id, record] of bodies) {
      const body = this.bodies.get(id);
      if (record) this.place(id, record, body);
      else if (body) this.remove(id, body);
    }
    for (const id of removedAssets) this.assets.delete(id);
    this.update();
    for (const mesh of meshes)
      this.blasCache.install(mesh, buildBlas(kernelModule(), { bounds: mesh.bounds, parts: mesh.primitives }, true));
  }

  private place(id: number, { matrix, geometry: form, finishes, gi, shadows }: BodyRecord, known?: TracedBody): void {
    const geometry = typeof form === 'number' ? (this.assets.get(form) as Mesh) : form;
    const body = known ?? new TracedBody(Object.assign(new PosedNode(matrix), { parent: this.world }), { geometry });
    this.bodies.set(id, body);
    body.node.moveTo(matrix);
    body.geometry = geometry;
    body.flags = { ...DEFAULT_BODY_FLAGS, visible: gi, collision: shadows };
    body.finishes = finishes;
    body.firstTriangles = this.firstTriangles.get(geometry as Mesh) ?? [];
    body.emitters = [];
    invertBodyMatrix(body.inverse, matrix);
    this.glowing[gi && finishes.some(glows) ? 'add' : 'delete'](body);
    this.layered[finishes.some(isLayered) ? 'add' : 'delete'](body);
  }

  private remove(id: number, body: TracedBody): void {
    this.bodies.delete(id);
    this.glowing.delete(body);
    this.layered.delete(body);
    body.dispose();
    body.node.parent = null;
  }
}
