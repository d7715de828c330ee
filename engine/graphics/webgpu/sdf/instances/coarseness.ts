import { clamp } from '../../../../core/scalar.ts';
import { Falloff, MOST_NEAR_GROWTH } from '../falloff.ts';
import type { BuildFrame } from '../instance-store.ts';
import type { Instance } from './instance.ts';
import type { SdfSource } from './mesh-sdf.ts';

/** In voxels: about a room, whose walls and furniture should get coarser together. */
const NEAREST = 64;
/** A mesh gets coarser only this much further off than where it got finer, so that pacing about builds nothing. */
const SLACK = 1.3;

/** How many voxels wide each mesh's cells are: one, or in a full pool, more the further off its nearest copy is. */
export class Coarseness {
  /** Whether the next `update` has to look again. */
  stale = false;

  private readonly falloff = new Falloff(NEAREST);
  private bySource = new Map<SdfSource, number>();

  constructor(private readonly instances: readonly (Instance | undefined)[]) {}

  get limited(): boolean {
    return this.falloff.limited;
  }

  get coarsest(): boolean {
    return this.falloff.coarsest;
  }

  of(source: SdfSource): number {
    // One whose copies are all scaled to nothing has no claim on a full pool.
    return this.bySource.get(source) ?? (this.limited ? MOST_NEAR_GROWTH : 1);
  }

  /** A copy of a mesh has come, moved or gone. */
  touch(): void {
    this.stale ||= this.limited;
  }

  coarsen(): void {
    this.falloff.coarsen(this.meshes());
    this.stale = true;
  }

  refine(): void {
    this.falloff.refine(this.meshes());
    this.stale = true;
  }

  /** Returns whether any mesh's coarseness has changed. */
  update({ eye, voxel }: BuildFrame): boolean {
    const { falloff, bySource: before } = this;
    falloff.voxel = voxel;
    if (!falloff.follow(eye) && !this.stale) return false;
    this.stale = false;
    this.bySource = new Map();
    if (!this.limited) return true;
    const distances = new Map<SdfSource, number>();
    for (const { source, bounds } of this.meshes()) {
      distances.set(source, Math.min(distances.get(source) ?? Infinity, falloff.distanceOf(bounds)));
    }
    for (const [source, distance] of distances) {
      const [least, most] = [Math.max(distance / SLACK, NEAREST), distance].map((each) => falloff.growthAt(each));
      this.bySource.set(source, Math.min(clamp(before.get(source) ?? most, least, most), MOST_NEAR_GROWTH));
    }
    return [...this.bySource].some(([source, coarseness]) => before.get(source) !== coarseness);
  }

  private meshes(): (Instance & { source: SdfSource })[] {
    return this.instances.filter(
      (instance): instance is Instance & { source: SdfSource } => Boolean(instance?.source) && !instance?.empty,
    );
  }
}
