import { messageOf } from '../core/errors.ts';
import { LazyModule } from '../core/lazy-module.ts';
import type { Vec3Like } from '../core/vec3.ts';
import type { Scene } from '../scene/scene.ts';
import type { System } from '../scene/system.ts';
import type { Body } from '../world/body.ts';
import type { World } from '../world/world.ts';
import type { RayFilter, RayHit } from './ray-hit.ts';
import type { RayScene } from './ray-scene.ts';
import { scanRay } from './scan.ts';

/** Scanning this many triangles takes some tens of microseconds, so that even thousands of rays in one task stay bearable. */
const MOST_SCANNED_TRIANGLES = 2000;
/** Scanning a body costs about as much as this many triangles. */
const TRIANGLES_PER_BODY = 4;
/** A page that has cast this many rays will likely go on, and is worth the kernel however small its scene. */
const MOST_SCANNED_RAYS = 1000;

const kernelCode = new LazyModule(() => import('./scene-rays.ts'));
const alphaCode = new LazyModule(() => import('./painted-alpha.ts'));

const hasPaintedAlpha = ({ materials, geometry }: Body): boolean =>
  materials.some(
    ({ alphaMode, colorMap }, part) =>
      alphaMode !== 'opaque' && (colorMap ?? (geometry.kind === 'mesh' && geometry.primitives[part]?.colors)),
  );

function isLarge({ bodies }: World): boolean {
  let triangles = 0;
  for (const { geometry } of bodies) {
    triangles += TRIANGLES_PER_BODY;
    if (geometry.kind === 'mesh') for (const { indices } of geometry.primitives) triangles += indices.length / 3;
    if (triangles > MOST_SCANNED_TRIANGLES) return true;
  }
  return false;
}

/**
 * Ray queries for picking and labels, which must answer at once but should not make every page fetch the kernel. Rays
 * are answered by a scan until the kernel has arrived. It is fetched for a large scene, as part of `ready`, and for a
 * page that casts many rays. Likewise, only a scene with cut-outs fetches the code that looks into their textures.
 */
export class LazyRays implements System {
  #scanned = 0;
  #fetchFailed = false;

  constructor(private readonly scene: Scene) {}

  /** True when a ray would neither build a large BVH nor scan a large scene that could have one. */
  get prepared(): boolean {
    return this.#kernel?.prepared ?? (this.#fetchFailed || !this.#needsKernel);
  }

  async prepare(): Promise<void> {
    await this.#fetchCode();
    await this.#kernel?.prepare();
  }

  closestHit(origin: Vec3Like, direction: Vec3Like, far: number, filter: RayFilter, out: RayHit): boolean {
    const rays = this.#kernel;
    if (rays) return rays.closestHit(origin, direction, far, filter, out);
    const [hit] = this.#scan(origin, direction, far, filter);
    return Boolean(hit && Object.assign(out, hit));
  }

  allHits(origin: Vec3Like, direction: Vec3Like, far: number, filter: RayFilter, out: RayHit[]): number {
    const rays = this.#kernel;
    if (rays) return rays.allHits(origin, direction, far, filter, out);
    const hits = this.#scan(origin, direction, far, filter);
    Object.assign(out, hits);
    return hits.length;
  }

  /** The alpha that a texture or vertex colours give a hit. It is 1 until the code that reads them has arrived. */
  readonly paintedAlpha = (hit: RayHit): number => {
    if (!alphaCode.current && hasPaintedAlpha(hit.body)) void this.#fetchCode();
    return alphaCode.current?.paintedAlpha(hit) ?? 1;
  };

  /** `ready` waits for the code that the scene needs, and tries again if that failed. */
  settled(): Promise<void> | void {
    // Looking through every body would slow each frame of `step`.
    if (this.scene.stepping) return;
    this.#fetchFailed = false;
    return this.#fetchCode();
  }

  /** It is `null` where the page forbids WebAssembly. */
  get #kernel(): RayScene | null | undefined {
    return kernelCode.current?.kernelRaysOf(this.scene);
  }

  get #needsKernel(): boolean {
    return !kernelCode.current && (this.#scanned > MOST_SCANNED_RAYS || isLarge(this.scene.world));
  }

  #scan(origin: Vec3Like, direction: Vec3Like, far: number, filter: RayFilter): RayHit[] {
    this.#scanned++;
    if (this.#needsKernel) void this.#fetchCode();
    return scanRay(this.scene.world, origin, direction, far, filter);
  }

  async #fetchCode(): Promise<void> {
    if (this.#fetchFailed) return;
    const needsAlpha = !alphaCode.current && [...this.scene.world.bodies].some(hasPaintedAlpha);
    try {
      await Promise.all([this.#needsKernel && kernelCode.load(), needsAlpha && alphaCode.load()]);
    } catch (error) {
      if (!this.#fetchFailed) this.scene.failed.emit(`could not load all that picking needs: ${messageOf(error)}.`);
      this.#fetchFailed = true;
    }
  }
}
