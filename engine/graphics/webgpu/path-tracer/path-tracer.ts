import * as vec3 from '../../../core/vec3.ts';
import type { Vec3Like } from '../../../core/vec3.ts';
import { warnOnce } from '../../../core/warn-once.ts';
import { CachedGroup } from '../device/bindings.ts';
import type { GpuMemory } from '../device/memory.ts';
import { WORKGROUP_SIZE } from '../device/workgroup.ts';
import { acquireTracedWorld } from '../gpu-scene/bvh/traced-world.ts';
import type { World } from '../../../world/world.ts';
import type { ChosenLights } from '../../lights/chosen-lights.ts';
import type { Viewpoint } from '../../views/viewpoint.ts';
import type { PassFrame } from '../passes/pass.ts';
import { FRAME, SUN } from '../../raster/frame.ts';
import { LAMP_BYTES } from '../../raster/constants.ts';
import { LampTable } from '../../raster/lights/lamp-table.ts';
import { lampBindings } from '../passes/lights.ts';
import { skySampler } from '../passes/sky.ts';
import { writeSun } from '../../raster/lights/suns.ts';
import { ENDLESS } from './constants.ts';
import { ExtensionRecords } from './extension-records.ts';
import { LightTables } from './light-tables.ts';
import { lobeTable } from './lobe-table.ts';
import { BINDINGS, JOB, pathLayout, pathPipeline } from './pipeline.ts';
import { TILE, type Slice } from './slices.ts';

/** Gives path.wgsl a scene, and dispatches it. */
export class PathTracer {
  private readonly hold: ReturnType<typeof acquireTracedWorld>;
  private readonly tables: LightTables;
  private readonly extensions: ExtensionRecords;
  private readonly job = new Uint32Array(JOB.length);
  private readonly jobBuffer: GPUBuffer;
  private readonly frameBuffer: GPUBuffer;
  private readonly lampBuffer: GPUBuffer;
  private readonly lamps: LampTable;
  private readonly cachedGroup = new CachedGroup();
  private readonly warnOnce: ReturnType<typeof warnOnce>;
  private prepared!: { pipeline: GPUComputePipeline; group: GPUBindGroup; columns: number; rows: number };
  private revision = -1;
  private seeThrough = false;

  constructor(
    private readonly memory: GpuMemory,
    world: World,
    warn: (message: string) => void,
  ) {
    this.warnOnce = warnOnce(warn);
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    this.hold = acquireTracedWorld(memory.device, world, { materials: true });
    this.tables = new LightTables(memory);
    this.extensions = new ExtensionRecords(memory);
    this.jobBuffer = memory.buffer('reference job', this.job.byteLength, usage);
    this.frameBuffer = memory.buffer('reference frame', FRAME.length * 4, usage);
    this.lampBuffer = memory.buffer('reference lamps', 2 * LAMP_BYTES, usage);
    this.lamps = new LampTable((start, data) => memory.device.queue.writeBuffer(this.lampBuffer, start, data));
  }

  /** Whether it needs `prepare` though the scene is the same: at first, and when another holder has changed the BVH. */
  get outdated(): boolean {
    return this.revision !== this.hold.traced.revision;
  }

  get sharedBytes(): number {
    return this.hold.traced.bytes;
  }

  prepare({ uniforms, viewpoint, origin, sky, chooseLights }: PassFrame, means: GPUTextureView): void {
    const { tables } = this;
    const eye = vec3.addScaled([0, 0, 0], origin, viewpoint.eye, 1);
    this.updateBodies(eye);
    tables.update(this.hold.traced, sky.panorama);
    const lights = chooseLights();
    this.writeFrame(uniforms.slice(), eye, lights);
    this.fillJob(viewpoint, lights);

    const pipeline = pathPipeline(this.memory.device, this.extensions, {
      EMITTERS: tables.emitters.count > 0,
      PATTERNED: tables.emitters.patterned,
      PANORAMA: Boolean(sky.panorama),
      SEE_THROUGH: this.seeThrough,
      SIZED_LIGHTS: [...lights.suns, ...lights.lamps].some(({ settings }) => settings.radius > 0),
    });
    const [columns, rows] = [viewpoint.width, viewpoint.height].map((size) => Math.ceil(size / TILE));
    this.prepared = { pipeline, group: this.bind(means, sky.sharp), columns, rows };
  }

  /** Submit the pass before encoding another. */
  encode(pass: GPUComputePassEncoder, slice: Slice): void {
    const { pipeline, group, columns, rows } = this.prepared;
    for (const field of Object.keys(slice) as (keyof Slice)[]) this.job[JOB[field]] = slice[field];
    this.memory.device.queue.writeBuffer(this.jobBuffer, 0, this.job);
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    pass.setBindGroup(1, this.hold.traced.group);
    // Rows of tiles run on into each other, so the second dimension only keeps the first within its limit.
    const workgroups = Math.ceil((columns * rows * slice.lanes) / WORKGROUP_SIZE);
    const down = Math.ceil(workgroups / 65535);
    pass.dispatchWorkgroups(Math.ceil(workgroups / down), down);
  }

  dispose(): void {
    this.hold.release();
    this.tables.dispose();
    this.extensions.dispose();
    this.memory.free(this.jobBuffer, this.frameBuffer, this.lampBuffer);
  }

  private updateBodies(eye: Vec3Like): void {
    const { traced } = this.hold;
    try {
      traced.update(eye);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.warnOnce(`leaves bodies out of view="reference": ${error.message}`, 'bodies');
    }
    if (!this.outdated && !this.extensions.incomplete) return;
    this.revision = traced.revision;
    const instances = [...traced.instances];
    this.seeThrough = instances.some(({ material }) => material.alphaMode === 'blend' || material.transmission > 0);
    this.extensions.update(instances);
  }

  /** Unlike the renderer's, it is relative to the BVH's origin. */
  private writeFrame(frame: Float32Array<ArrayBuffer>, eye: Vec3Like, { suns, lamps }: ChosenLights): void {
    const { origin } = this.hold.traced;
    frame.set(vec3.subtract([0, 0, 0], eye, origin), FRAME.eye);
    suns.forEach((light, i) => writeSun(frame, FRAME.suns + i * SUN.length, light));
    this.lamps.update(lamps, origin);
    this.lamps.upload();
    this.memory.device.queue.writeBuffer(this.frameBuffer, 0, frame);
  }

  private fillJob({ near, far }: Viewpoint, { suns, lamps }: ChosenLights): void {
    const { job } = this;
    const { sky, emitters } = this.tables;
    const floats = new Float32Array(job.buffer);
    job[JOB.sunCount] = suns.length;
    job[JOB.shadowedSuns] = suns.reduce((bits, { settings }, i) => bits | (Number(settings.shadows) << i), 0);
    job[JOB.lampCount] = lamps.length;
    job[JOB.emitterCount] = emitters.count;
    job[JOB.firstEmitter] = sky.cdf.length;
    job.set([sky.width, sky.height], JOB.skySize);
    floats[JOB.inverseEmission] = emitters.count && 1 / emitters.emission;
    floats[JOB.near] = near;
    floats[JOB.far] = Math.min(far, ENDLESS);
  }

  private bind(means: GPUTextureView, panorama: GPUTexture): GPUBindGroup {
    const { device } = this.memory;
    return this.cachedGroup.get([this.tables.buffer, this.extensions.buffer, means, panorama], () => {
      const buffers = [this.frameBuffer, this.jobBuffer, this.tables.buffer].map((buffer) => ({ buffer }));
      const resources = [
        ...buffers,
        means,
        lobeTable(device),
        panorama.createView(),
        skySampler(device),
        { buffer: this.extensions.buffer },
        ...lampBindings(this.lampBuffer),
      ];
      const entries = resources.map((resource, i) => ({ binding: BINDINGS[i], resource }));
      return device.createBindGroup({ layout: pathLayout(device), entries });
    });
  }
}
