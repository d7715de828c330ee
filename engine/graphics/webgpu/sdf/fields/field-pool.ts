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
import { MeshField, type FieldSource } from './mesh-field.ts';
import { PATCH_WORDS } from './plan/layout.ts';
import type { FieldPlan } from './plan/plan-field.ts';
import { requestPlan } from './plan/request-plan.ts';
import code from './scatter.wgsl';

const PATCHES_A_FRAME = 2 ** 15;
/** So that a worker need not wait for the page between jobs. */
const PLANS_AT_ONCE = 3;
/** In words. Any mesh fits, once it is within a few cells. */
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

/** The meshes' fields, in one buffer. Each is planned in a worker, and then filled over some frames. */
export class FieldPool {
  readonly fields = new Set<MeshField>();
  builds = 0;

  private readonly arena: Arena;
  private readonly unplanned = new Set<MeshField>();
  private readonly planning = new Set<Promise<void>>();
  /** With how many words of their patches have been run. */
  private readonly filling = new Map<MeshField, { plan: FieldPlan; done: number }>();
  private readonly patches: GrowingBuffer;
  private pipeline: GPUComputePipeline | null = null;
  private refusal: GPUPipelineError | null = null;
  private readonly warnOnce: ReturnType<typeof warnOnce>;

  /** `capacity` is in words. One field may take half of it. */
  constructor(
    private readonly memory: GpuMemory,
    warn: (message: string) => void,
    private readonly capacity: number,
    private readonly coarseness: Coarseness,
  ) {
    this.warnOnce = warnOnce(warn);
    this.arena = new Arena(memory, 'distance field samples', 1);
    this.patches = new GrowingBuffer(memory, 'field patches', GPUBufferUsage.STORAGE);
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
  find(source: FieldSource, scale: Vec3Like, voxel: number): MeshField | null {
    for (const field of source.fields) {
      if (this.isCurrent(field) && field.suits(scale, voxel)) return field;
    }
    return null;
  }

  create(source: FieldSource, scale: Vec3, voxel: number): MeshField {
    const coarseness = this.coarseness.of(source);
    const field = new MeshField(source, scale.map((metres) => (voxel * coarseness) / metres) as Vec3, coarseness);
    for (const set of [source.fields, this.fields, this.unplanned]) set.add(field);
    return field;
  }

  /** Frees what nobody holds, and does a frame's share of the building. Returns whether a field was finished. */
  update(frame: BuildFrame): boolean {
    // No field could ever be built, so the frame fails as it does for any other pipeline.
    if (this.refusal) throw this.refusal;
    for (const field of this.fields) if (!field.holders) this.free(field);
    this.plan();
    this.admit();
    this.arena.fit();
    return this.fill(frame);
  }

  async settled(): Promise<void> {
    while (this.planning.size) await Promise.all(this.planning);
  }

  dispose(): void {
    for (const field of this.fields) this.free(field);
    this.memory.free(this.buffer, this.patches.buffer);
  }

  /** Those of an earlier coarseness are on their way out. */
  private isCurrent({ source, coarseness }: MeshField): boolean {
    return coarseness === this.coarseness.of(source);
  }

  private free(field: MeshField): void {
    for (const set of [field.source.fields, this.fields, this.unplanned, this.filling]) set.delete(field);
    if (field.range) this.arena.free(field.range);
    field.abort.abort();
  }

  private plan(): void {
    for (const field of this.unplanned) {
      if (this.planning.size >= PLANS_AT_ONCE) return;
      this.unplanned.delete(field);
      const { source, cell, coarseness, abort } = field;
      const room = Math.max(this.capacity / 2 / coarseness ** 2, LEAST_ROOM);
      const job = { parts: source.parts, box: source.box, cell, room };
      const work: Promise<void> = Promise.all([requestPlan(job, abort.signal), pipelineOf(this.memory.device)])
        .then(([plan, pipeline]) => {
          this.pipeline = pipeline;
          if (!abort.signal.aborted) this.filling.set(field, { plan, done: 0 });
        })
        .catch((error: unknown) => void (abort.signal.aborted || this.fail(error)))
        .finally(() => {
          this.planning.delete(work);
          this.plan();
        });
      this.planning.add(work);
    }
  }

  /** Gives room to the fields that have been planned. */
  private admit(): void {
    const { coarseness } = this;
    if (!this.filling.size && !coarseness.limited) return;
    let used = 0;
    for (const field of this.fields) if (this.isCurrent(field)) used += field.range?.count ?? 0;
    // Half the cell takes at most eight times the room.
    if (!this.busy && used < this.capacity / 10) coarseness.refine();
    for (const [field, { plan }] of this.filling) {
      if (field.range) continue;
      used += plan.words;
      if (used > this.capacity && !coarseness.coarsest) {
        coarseness.coarsen();
        return this.warnOnce('has no room for the distance fields of all its meshes, and makes distant ones coarser.');
      }
      try {
        field.range = this.arena.allocate(plan.words);
      } catch (error) {
        this.filling.delete(field);
        this.fail(error);
      }
    }
  }

  private fill({ encoder, timer }: BuildFrame): boolean {
    const { pipeline, patches, arena, builds } = this;
    if (!pipeline || !this.filling.size) return false;
    const batch = new Uint32Array(PATCHES_A_FRAME * PATCH_WORDS);
    let end = 0;
    for (const [field, progress] of this.filling) {
      if (!field.range || end === batch.length) break;
      const { plan, done } = progress;
      const { first } = field.range;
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
      field.built = { growth, cells, occupancy, triangles, first };
      this.filling.delete(field);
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
