import { isEmptyBox } from '../../../core/box.ts';
import type { Vec3Like } from '../../../core/vec3.ts';
import type { ChooseGrid, DistanceSample, Field } from '../../../distance/field.ts';
import { checked } from '../device/errors.ts';
import { GpuMemory } from '../device/memory.ts';
import { acquireTracedWorld } from '../gpu-scene/bvh/traced-world.ts';
import type { World } from '../../../world/world.ts';
import { unlessAborted } from './build-lock.ts';
import { pipelinesOf, submitBuild } from './build/passes.ts';
import { learnWorldSolids } from './build/solid-table.ts';
import { DistanceField } from './distance-field.ts';
import type { GridParams } from '../../../distance/grid.ts';

/** A world's distance field on one device, and what builds it. */
export class Volume implements Field {
  readonly sdf: DistanceField;

  private readonly memory: GpuMemory;
  private readonly hold: ReturnType<typeof acquireTracedWorld>;
  private disposed = false;

  constructor(
    readonly device: GPUDevice,
    private readonly world: World,
  ) {
    this.memory = new GpuMemory(device);
    this.sdf = new DistanceField(this.memory);
    this.hold = acquireTracedWorld(device, world);
  }

  /** The triangles, which it may share, included. */
  get bytes(): number {
    return this.memory.bytes + this.hold.traced.bytes;
  }

  get grid(): GridParams | null {
    return this.sdf.grid;
  }

  sample(points: readonly Vec3Like[]): Promise<DistanceSample[]> {
    return this.sdf.sample(points);
  }

  async build(chooseGrid: ChooseGrid, signal: AbortSignal): Promise<GridParams | null> {
    const { device, world } = this;
    const [pipelines] = await Promise.all([pipelinesOf(device), learnWorldSolids(world, signal)]);
    signal.throwIfAborted();
    if (this.disposed) return null;

    const { traced } = this.hold;
    const scratch = new GpuMemory(device);
    try {
      const built = await unlessAborted(
        checked(device, () => {
          traced.update();
          const grid = chooseGrid(isEmptyBox(traced.bounds) ? null : traced.bounds);
          if (!grid) return null;
          // The grid may be a small part of a very large scene.
          traced.update(grid.origin);
          return {
            grid,
            samples: submitBuild(scratch, pipelines, traced, grid),
            done: device.queue.onSubmittedWorkDone(),
          };
        }),
        signal,
      );
      if (built) await unlessAborted(built.done, signal);
      signal.throwIfAborted();
      if (!this.disposed)
        await checked(device, () => (built ? this.sdf.publish(built.grid, built.samples) : this.sdf.clear()));
      return built?.grid ?? null;
    } finally {
      scratch.freeAll();
    }
  }

  dispose(): void {
    this.disposed = true;
    this.memory.freeAll();
    this.hold.release();
  }
}
