import { boxCenter, boxRadius, type BoxLike } from '../../../../../core/box.ts';
import * as vec3 from '../../../../../core/vec3.ts';
import { computePipeline, Dispatch } from '../../../device/compute.ts';
import { GrowingBuffer, type GpuMemory } from '../../../device/memory.ts';
import { WORKGROUP_SIZE } from '../../../device/workgroup.ts';
import type { Range } from '../arena.ts';
import type { Stores } from '../stores.ts';
import code from './refit.wgsl';

/** One workgroup does it all, so with more movers than this, or than this share of the bodies, a build is quicker. */
const MOST_MOVERS = 2048;
const MOST_SHARE = 1 / 4;
/**
 * A body that strays drags its ancestors' boxes with it, and rays then visit those for nothing. The tree is built again
 * once all have strayed by this many radii of the scene together.
 */
const MOST_STRAYED = 8;

/** Keeps one build of the TLAS true to its bodies as they move. */
export class TlasRefit {
  readonly #job: GrowingBuffer;
  readonly #parents: GPUBuffer;
  readonly #budget: number;
  /** Where each body that has moved was at the build, and how far it is from there. */
  readonly #strays = new Map<number, { from: vec3.Vec3; distance: number }>();
  #strayed = 0;
  #hasParents = false;

  constructor(
    private readonly memory: GpuMemory,
    private readonly stores: Stores,
    private readonly nodes: Range,
    bounds: BoxLike,
  ) {
    this.#job = new GrowingBuffer(memory, 'moved bodies', GPUBufferUsage.STORAGE);
    this.#parents = memory.buffer('tree parents', 4 * (nodes.count + stores.instances.end), GPUBufferUsage.STORAGE);
    this.#budget = MOST_STRAYED * boxRadius(bounds);
  }

  /** `moves` has the box that each body had before. Returns false, having done nothing, if a build would be better. */
  apply(moves: ReadonlyMap<number, BoxLike>, boxOf: (body: number) => BoxLike): boolean {
    const { memory, stores, nodes } = this;
    const { device } = memory;
    if (moves.size > Math.min(MOST_MOVERS, MOST_SHARE * nodes.count)) return false;
    for (const [body, before] of moves) {
      const stray = this.#strays.get(body) ?? { from: boxCenter(before), distance: 0 };
      this.#strayed -= stray.distance;
      this.#strayed += stray.distance = vec3.distance(boxCenter(boxOf(body)), stray.from);
      this.#strays.set(body, stray);
    }
    if (!(this.#strayed <= this.#budget)) return false;

    const job = Uint32Array.of(nodes.first, nodes.count, moves.size, ...moves.keys());
    this.#job.reserve(job.byteLength);
    this.#job.write(job, 0, job.length);
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass({ label: 'refit' });
    const buffers = [this.#job.buffer, stores.nodes.buffer, this.#parents];
    const workgroups = Math.ceil((nodes.count + 1) / WORKGROUP_SIZE);
    if (!this.#hasParents)
      new Dispatch(device, computePipeline(device, code, 'findParents'), buffers, workgroups).encode(pass);
    new Dispatch(device, computePipeline(device, code, 'climb'), [...buffers, stores.instances.buffer], 1).encode(pass);
    pass.end();
    device.queue.submit([encoder.finish()]);
    return (this.#hasParents = true);
  }

  dispose(): void {
    this.memory.free(this.#job.buffer, this.#parents);
  }
}
