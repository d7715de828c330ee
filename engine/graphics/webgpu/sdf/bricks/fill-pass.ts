import type { Vec3Like } from '../../../../core/vec3.ts';
import { CachedGroup, createGroup } from '../../device/bindings.ts';
import { GrowingBuffer, type GpuMemory } from '../../device/memory.ts';
import { withRoom } from '../../../../core/with-room.ts';
import { perDevice, perDeviceAndKey, shaderModule } from '../../device/per-device.ts';
import { structLayout } from '../../../raster/struct-layout.ts';
import type { InstanceSdfs } from '../instances/instance-sdfs.ts';
import type { BuildFrame } from '../instance-store.ts';
import code from './fill.wgsl';
import type { Member } from './members.ts';

const JOB = structLayout<'corner' | 'voxel' | 'brick' | 'firstMember' | 'memberEnd'>(code, 'BrickJob');
const CASTS = 1 << 16;

const layoutOf = perDevice((device) => {
  const list = { buffer: { type: 'read-only-storage' } } as const;
  const atlas = { storageTexture: { format: 'rgba8unorm', viewDimension: '3d' } } as const;
  const visibility = GPUShaderStage.COMPUTE;
  return device.createBindGroupLayout({
    entries: [list, list, atlas].map((entry, binding) => ({ ...entry, binding, visibility })),
  });
});

const pipelinesOf = perDeviceAndKey<GPUBindGroupLayout, Map<string, GPUComputePipeline>>(() => new Map());

/** Gathers one frame's bricks, and fills them. */
export class FillPass {
  bricks = 0;
  /** The instances of all those bricks, each counted once for each brick that it is in. */
  members = 0;

  private origin: Vec3Like = [0, 0, 0];
  private jobs = new Float32Array(0);
  private jobWords = new Uint32Array(0);
  private slots = new Uint32Array(0);
  private readonly buffers: GrowingBuffer[];
  private readonly cachedGroup = new CachedGroup();

  constructor(
    private readonly memory: GpuMemory,
    private readonly sdfs: InstanceSdfs,
  ) {
    this.buffers = ['brick jobs', 'brick members'].map(
      (name) => new GrowingBuffer(memory, name, GPUBufferUsage.STORAGE),
    );
  }

  get bytes(): number {
    return this.buffers.reduce((sum, { buffer }) => sum + buffer.size, 0);
  }

  begin(origin: Vec3Like): void {
    this.origin = origin;
    this.bricks = this.members = 0;
  }

  /** `corner` is in world space. */
  add(brick: number, corner: Vec3Like, voxel: number, members: readonly Member[]): void {
    const at = this.bricks++ * JOB.length;
    const jobs = (this.jobs = withRoom(this.jobs, at + JOB.length));
    if (this.jobWords.buffer !== jobs.buffer) this.jobWords = new Uint32Array(jobs.buffer);
    this.slots = withRoom(this.slots, this.members + members.length);
    for (let axis = 0; axis < 3; axis++) jobs[at + JOB.corner + axis] = corner[axis] - this.origin[axis];
    jobs[at + JOB.voxel] = voxel;
    this.jobWords[at + JOB.brick] = brick;
    this.jobWords[at + JOB.firstMember] = this.members;
    for (const { slot, casts } of members) this.slots[this.members++] = slot + (casts ? CASTS : 0);
    this.jobWords[at + JOB.memberEnd] = this.members;
  }

  encode({ encoder, timer }: BuildFrame, atlas: GPUTexture): void {
    if (!this.bricks) return;
    const { device } = this.memory;
    const lists = [this.jobWords.subarray(0, this.bricks * JOB.length), this.slots.subarray(0, this.members)];
    const buffers = this.buffers.map((growing, i) => {
      growing.reserve(lists[i].byteLength);
      growing.write(lists[i], 0, lists[i].length);
      return growing.buffer;
    });
    const group = this.cachedGroup.get([...buffers, atlas], () =>
      createGroup(device, layoutOf(device), [...buffers.map((buffer) => ({ buffer })), atlas.createView()]),
    );
    const pass = encoder.beginComputePass(timer.pass('bricks'));
    pass.setPipeline(this.pipeline());
    pass.setBindGroup(0, group);
    pass.setBindGroup(1, this.sdfs.group);
    pass.dispatchWorkgroups(this.bricks);
    pass.end();
  }

  dispose(): void {
    this.memory.free(...this.buffers.map(({ buffer }) => buffer));
  }

  private pipeline(): GPUComputePipeline {
    const { device } = this.memory;
    const { layout: sdfLayout, constants } = this.sdfs;
    const pipelines = pipelinesOf(device, sdfLayout);
    const key = JSON.stringify(constants);
    let pipeline = pipelines.get(key);
    if (!pipeline) {
      const layout = device.createPipelineLayout({ bindGroupLayouts: [layoutOf(device), sdfLayout] });
      const compute = { module: shaderModule(device, code), constants };
      pipelines.set(key, (pipeline = device.createComputePipeline({ label: 'fillBricks', layout, compute })));
    }
    return pipeline;
  }
}
