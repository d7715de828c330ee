import { TimeSlices } from '../../core/time-slices.ts';
import * as mat4 from '../../core/mat4.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import type { Instance } from '../../rays/instance.ts';
import { INSTANCE_MESH, PACKET_PARTS } from '../../rays/layout.ts';
import { RayScene, type RayFilter, type RayHit } from '../../rays/ray-scene.ts';
import type { Body } from '../../world/body.ts';
import { World } from '../../world/world.ts';
import type { FrozenBody } from './frozen-body.ts';
import { boundsSolid } from './sorted-mesh.ts';
import type { Triangle } from './triangle.ts';

const EVERYTHING: RayFilter = { flag: null, ignore: [] };

/** Unit vectors that lie in no plane that a scene is likely to have. */
export const SLANTS: readonly Vec3[] = [
  [0.2731, 0.9137, 0.3011],
  [0.8513, -0.3719, 0.3701],
  [-0.4127, 0.2293, 0.8817],
].map((slant) => vec3.normalize([0, 0, 0], slant));

const [back, edge]: Vec3[] = [
  [0, 0, 0],
  [0, 0, 0],
];

/** The TLAS and BLASes of a scene as it stood at a build. Places in them are indices into `words` and `floats`. */
export class FrozenTrees extends RayScene {
  /** By the scene's own bodies. */
  readonly #copies = new Map<Body, FrozenBody>();
  readonly #byAddress = new Map<number, Instance>();
  readonly #hits: RayHit[] = [];

  constructor() {
    super(new World());
  }

  get words(): Int32Array {
    return this.kernel.words;
  }

  get floats(): Float32Array {
    return this.kernel.floats;
  }

  get tlas(): number {
    return this.root / 4;
  }

  /** For a leaf of the TLAS. */
  bodyAt(address: number): FrozenBody {
    return this.#byAddress.get(address)?.body as FrozenBody;
  }

  /** For a leaf of the TLAS. */
  blasAt(address: number): number {
    const { words } = this.kernel;
    return words[words[address / 4 + INSTANCE_MESH] / 4] / 4;
  }

  /** Builds the BLASes of bodies to come, while the trees go on answering, and holds them until `use` is over. */
  async withBlases(bodies: Iterable<FrozenBody | null>, use: () => Promise<void>): Promise<void> {
    const meshes = new Set([...bodies].flatMap((body) => body?.mesh ?? []));
    for (const mesh of meshes) this.blasCache.acquire(mesh);
    try {
      await this.blasCache.buildMissing();
      await use();
    } finally {
      for (const mesh of meshes) this.blasCache.release(mesh);
    }
  }

  /** Puts in new copies of some bodies, or none. Nothing may be asked until it is over. */
  async replace(copies: ReadonlyMap<Body, FrozenBody | null>): Promise<void> {
    const slices = new TimeSlices();
    for (const [body, copy] of copies) {
      const old = this.#copies.get(body);
      if (old) old.node.parent = null;
      if (copy) {
        copy.node.parent = this.world;
        this.#copies.set(body, copy);
      } else this.#copies.delete(body);
      if (slices.due) await slices.next();
    }
    await this.prepare();
    for (const copy of copies.values()) {
      const instance = copy && this.instances.get(copy);
      if (instance) this.#byAddress.set(instance.address, instance);
    }
  }

  /** For a lane of a BLAS's leaf. */
  boundsSolid(lane: number): boolean {
    return boundsSolid(this.kernel.floats[lane + PACKET_PARTS]);
  }

  /** Reads a lane of a BLAS's leaf. Returns false if it has no area, as a spare lane has not. */
  readTriangle({ corners, normal }: Triangle, { space }: FrozenBody, lane: number): boolean {
    const { floats } = this.kernel;
    for (let i = 0, at = lane; i < 3; i++, at += 12) {
      mat4.transformPoint(corners[i], space.toWorld, vec3.set(edge, floats[at], floats[at + 4], floats[at + 8]));
    }
    vec3.cross(normal, vec3.subtract(normal, corners[1], corners[0]), vec3.subtract(edge, corners[2], corners[0]));
    const area = vec3.length(normal);
    vec3.scale(normal, normal, (space.mirrored ? -1 : 1) / area);
    return area > 0;
  }

  /** Whether a point is in any solid. One on a surface may be counted either way. */
  isInside(point: Vec3Like): boolean {
    let inside = false;
    for (const slant of SLANTS) {
      // Opposite rays leave equally many solids, unless one met an edge exactly or slipped through a seam.
      const ahead = this.#solidsLeft(point, slant);
      const behind = this.#solidsLeft(point, vec3.scale(back, slant, -1));
      inside = Math.min(ahead, behind) > 0;
      if (ahead === behind) break;
    }
    return inside;
  }

  #solidsLeft(point: Vec3Like, direction: Vec3Like): number {
    const hits = this.#hits;
    let left = 0;
    for (let i = this.allHits(point, direction, Infinity, EVERYTHING, hits); i--;) {
      if (boundsSolid(hits[i].part)) left += hits[i].front ? -1 : 1;
    }
    return left;
  }
}
