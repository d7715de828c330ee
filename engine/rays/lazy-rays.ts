import { messageOf } from '../core/errors.ts';
import type { Vec3Like } from '../core/vec3.ts';
import type { Scene } from '../scene/scene.ts';
import type { System } from '../scene/system.ts';
import type { World } from '../world/world.ts';
import type { RayFilter, RayHit } from './ray-hit.ts';
import type { RayScene } from './ray-scene.ts';
import { scanRay } from './scan.ts';

/** Scanning this many triangles takes some 50 µs, so that even thousands of rays in one task stay bearable. */
const MOST_SCANNED_TRIANGLES = 2000;
/** Scanning a body costs about as much as this many triangles. */
const TRIANGLES_PER_BODY = 4;
/** A page that has cast this many rays will likely go on, and is worth the kernel however small its scene. */
const MOST_SCANNED_RAYS = 1000;

/** Set once the kernel's code has arrived. It gives `null` where the page forbids WebAssembly. */
let kernelRaysOf: ((scene: Scene) => RayScene | null) | undefined;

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
 * page that casts many rays.
 */
export class LazyRays implements System {
  private scanned = 0;
  private fetching: Promise<void> | null = null;
  private fetchFailed = false;

  constructor(private readonly scene: Scene) {}

  /** True when a ray would neither build a large BVH nor scan a large scene that could have one. */
  get prepared(): boolean {
    if (kernelRaysOf) return kernelRaysOf(this.scene)?.prepared ?? true;
    return !this.needsKernel;
  }

  async prepare(): Promise<void> {
    await this.settled();
    await kernelRaysOf?.(this.scene)?.prepare();
  }

  closestHit(origin: Vec3Like, direction: Vec3Like, far: number, filter: RayFilter, out: RayHit): boolean {
    const rays = kernelRaysOf?.(this.scene);
    if (rays) return rays.closestHit(origin, direction, far, filter, out);
    const [hit] = this.scan(origin, direction, far, filter);
    return Boolean(hit && Object.assign(out, hit));
  }

  allHits(origin: Vec3Like, direction: Vec3Like, far: number, filter: RayFilter, out: RayHit[]): number {
    const rays = kernelRaysOf?.(this.scene);
    if (rays) return rays.allHits(origin, direction, far, filter, out);
    const hits = this.scan(origin, direction, far, filter);
    Object.assign(out, hits);
    return hits.length;
  }

  /** A script that waits for `ready` again is asking for what failed to be tried again. */
  redraw(reason: 'edit' | 'demand'): void {
    if (reason === 'demand') this.fetchFailed = false;
  }

  /** Fetches the kernel, if this scene needs it. */
  settled(): Promise<void> | void {
    if (this.needsKernel) return (this.fetching ??= this.fetchKernel());
  }

  private get needsKernel(): boolean {
    return !kernelRaysOf && !this.fetchFailed && (this.scanned > MOST_SCANNED_RAYS || isLarge(this.scene.world));
  }

  private scan(origin: Vec3Like, direction: Vec3Like, far: number, filter: RayFilter): RayHit[] {
    this.scanned++;
    if (!this.fetching) void this.settled();
    return scanRay(this.scene.world, origin, direction, far, filter);
  }

  private async fetchKernel(): Promise<void> {
    try {
      ({ kernelRaysOf } = await import('./scene-rays.ts'));
    } catch (error) {
      this.fetchFailed = true;
      this.scene.failed.emit(`casts rays slowly: ${messageOf(error)}.`);
    } finally {
      this.fetching = null;
    }
  }
}
