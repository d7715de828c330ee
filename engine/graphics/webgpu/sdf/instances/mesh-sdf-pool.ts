import { messageOf } from '../../../../core/errors.ts';
import type { Vec3, Vec3Like } from '../../../../core/vec3.ts';
import { warnOnce } from '../../../../core/warn-once.ts';
import { createGroup, createLayout } from '../../device/bindings.ts';
import { GrowingBuffer, type GpuMemory } from '../../device/memory.ts';
import { perDevice, shaderModule } from '../../device/per-device.ts';
import { WORKGROUP_SIZE } from '../../device/workgroup.ts';
import { Arena } from '../../gpu-scene/bvh/arena.ts';
import type { BuildFrame } from '../instance-store.ts';
import type { Coarseness } from './coarseness.ts';
import { MeshSdf, type SdfSource } from './mesh-sdf.ts';
import { PATCH_WORDS } from './plan/layout.ts';
import type { SdfPlan } from './plan/plan-sdf.ts';
import { requestPlan } from './plan/request-plan.ts';
import code from './scatter.wgsl';

const PATCHES_A_FRAME = 2 ** 15;
/** Several plans are queued, so that a worker need not wait for the page between jobs. */
const PLANS_AT_ONCE = 3;
/** Any mesh fits in this many words, once it is within a few cells. */
const LEAST_ROOM = 4096;

const pipelineOf = perDevice((device) => {
  const bindings = (['read-only-storage', 'storage'] as const).map((type) => ({
    visibility: GPUShaderStage.COMPUTE,
    buffer: { type },
  }));
  const layout = device.createPipelineLayout({ bindGroupLayouts: [createLayout(device, bindings)] });
  return device.createComputePipelineAsync({
    label: 'fields',
    layout,
    compute: { module: shaderModule(device, code) },
  });
});

/** The meshes' SDFs, in one buffer. Each is planned in a worker, and then filled over some frames. */
export class MeshSdfPool {
  readonly sdfs = new Set<MeshSdf>();
  builds = 0;

  private readonly arena: Arena;
  private readonly unplanned = new Set<MeshSdf>();
  private readonly planning = new Set<Promise<void>>();
  /** The SDFs that have been planned, each with how many words of its patches have been run. */
  private readonly filling = new Map<MeshSdf, { plan: SdfPlan; done: number }>();
  private readonly patches: GrowingBuffer;
  private pipeline: GPUComputePipeline | null = null;
  private refusal: GPUPipelineError | null = null;
  private readonly warnOnce: ReturnType<typeof warnOnce>;

  /** `capacity` is in words. One SDF may take half of it. */
  constructor(
    private readonly memory: GpuMemory,
    warn: (message: string) => void,
    private readonly capacity: number,
    private readonly coarseness: Coarseness,
  ) {
    this.warnOnce = warnOnce(warn);
    this.arena = new Arena(memory, 'distance field samples', 1);
    this.patches = new GrowingBuffer(memory, 'mesh SDF patches', GPUBufferUsage.STORAGE);
  }

  get buffer(): GPUBuffer {
    return this.arena.buffer;
  }

  get bytes(): number {
    return this.buffer.size + this.patches.buffer.size;
  }

  get busy(): boolean {
    return this.unplanned.size + this.planning.size + this.filling.size > 0;
  }

  /** One that suits a copy of that scale, built or not. */
  find(source: SdfSource, scale: Vec3Like, voxel: number): MeshSdf | null {
    for (const sdf of source.sdfs) {
      if (this.isCurrent(sdf) && sdf.suits(scale, voxel)) return sdf;
    }
    return null;
  }

  create(source: SdfSource, scale: Vec3, voxel: number): MeshSdf {
    const coarseness = this.coarseness.of(source);
    const sdf = new MeshSdf(source, scale.map((metres) => (voxel * coarseness) / metres) as Vec3, coarseness);
    for (const set of [source.sdfs, this.sdfs, this.unplanned]) set.add(sdf);
    return sdf;
  }

  /** Frees what nobody holds, and does a frame's share of the building. Returns whether an SDF was finished. */
  update(frame: BuildFrame): boolean {
    // No SDF could ever be built, so the frame fails as it does for any other pipeline.
    if (this.refusal) throw this.refusal;
    for (const sdf of this.sdfs) if (!sdf.holders) this.free(sdf);
    this.plan();
    this.admit();
    this.arena.fit();
    return this.fill(frame);
  }

  async settled(): Promise<void> {
    while (this.planning.size) await Promise.all(this.planning);
  }

  dispose(): void {
    for (const sdf of this.sdfs) this.free(sdf);
    this.memory.free(this.buffer, this.patches.buffer);
  }

  /** An SDF of an earlier coarseness is about to be replaced, so it takes no new holders. */
  private isCurrent({ source, coarseness }: MeshSdf): boolean {
    return coarseness === this.coarseness.of(source);
  }

  private free(sdf: MeshSdf): void {
    for (const set of [sdf.source.sdfs, this.sdfs, this.unplanned, this.filling]) set.delete(sdf);
    if (sdf.range) this.arena.free(sdf.range);
    sdf.abort.abort();
  }

  private plan(): void {
    for (const sdf of this.unplanned) {
      if (this.planning.size >= PLANS_AT_ONCE) return;
      this.unplanned.delete(sdf);
      const { source, cell, coarseness, abort } = sdf;
      const room = Math.max(this.capacity / 2 / coarseness ** 2, LEAST_ROOM);
      const job = { parts: source.parts, mesh: source.mesh.primitives, box: source.box, cell, room };
      const work: Promise<void> = Promise.all([requestPlan(job, abort.signal), pipelineOf(this.memory.device)])
        .then(([plan, pipeline]) => {
          this.pipeline = pipeline;
          if (!abort.signal.aborted) this.filling.set(sdf, { plan, done: 0 });
        })
        .catch((error: unknown) => void (abort.signal.aborted || this.fail(error)))
        .finally(() => {
          this.planning.delete(work);
          this.plan();
        });
      this.planning.add(work);
    }
  }

  /** Gives room to the SDFs that have been planned. */
  private admit(): void {
    const { coarseness } = this;
    if (!this.filling.size && !coarseness.limited) return;
    let used = 0;
    for (const sdf of this.sdfs) if (this.isCurrent(sdf)) used += sdf.range?.count ?? 0;
    // Half the cell takes at most eight times the room.
    if (!this.busy && used < this.capacity / 10) coarseness.refine();
    for (const [sdf, { plan }] of this.filling) {
      if (sdf.range) continue;
      used += plan.words;
      if (used > this.capacity && !coarseness.coarsest) {
        coarseness.coarsen();
        return this.warnOnce('has no room for the distance fields of all its meshes, and makes distant ones coarser.');
      }
      try {
        sdf.range = this.arena.allocate(plan.words);
      } catch (error) {
        this.filling.delete(sdf);
        this.fail(error);
      }
    }
  }

  private fill({ encoder, timer }: BuildFrame): boolean {
    const { pipeline, patches, arena, builds } = this;
    if (!pipeline || !this.filling.size) return false;
    const batch = new Uint32Array(PATCHES_A_FRAME * PATCH_WORDS);
    let end = 0;
    for (const [sdf, progress] of this.filling) {
      if (!sdf.range || end === batch.length) break;
      const { plan, done } = progress;
      const { first } = sdf.range;
      if (!done) {
        arena.write(first, plan.tables);
        encoder.clearBuffer(arena.buffer, 4 * (first + plan.tables.length), 4 * (plan.words - plan.tables.length));
      }
      const share = plan.patches.subarray(done, done + batch.length - end);
      batch.set(share, end);
      for (const stop = end + share.length; end < stop; end += PATCH_WORDS) batch[end + PATCH_WORDS - 1] = first;
      progress.done += share.length;
      if (progress.done < plan.patches.length) break;
      const { growth, cells, occupancy, triangles } = plan;
      sdf.built = { growth, cells, occupancy, triangles, first };
      this.filling.delete(sdf);
      this.builds++;
    }
    if (end) {
      // The patches that fill up the last workgroup are of no samples.
      const groups = Math.ceil(end / PATCH_WORDS / WORKGROUP_SIZE);
      patches.reserve(4 * groups * WORKGROUP_SIZE * PATCH_WORDS);
      patches.write(batch, 0, groups * WORKGROUP_SIZE * PATCH_WORDS);
      const pass = encoder.beginComputePass(timer.pass('fields'));
      pass.setPipeline(pipeline);
      pass.setBindGroup(
        0,
        createGroup(this.memory.device, pipeline.getBindGroupLayout(0), [patches.buffer, arena.buffer]),
      );
      pass.dispatchWorkgroups(groups);
      pass.end();
    }
    return this.builds > builds;
  }

  private fail(error: unknown): void {
    if (error instanceof GPUPipelineError) this.refusal = error;
    else this.warnOnce(`cannot build a mesh's distance field: ${messageOf(error)}.`);
  }
}
