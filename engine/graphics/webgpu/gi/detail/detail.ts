import * as vec3 from '../../../../core/vec3.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { structLayout } from '../../device/struct-layout.ts';
import type { PassFrame } from '../../passes/pass.ts';
import type { Viewpoint } from '../../../views/viewpoint.ts';
import type { Tracer } from '../tracer.ts';
import type { Emitters } from './emitters.ts';
import { Sites } from './sites.ts';
import code from './sites.wgsl';
import { areaLightPipeline, emptyGroup, occlusionPipeline, smoothPipeline } from './stages.ts';

const JOB = structLayout<
  | 'lastEye'
  | 'stride'
  | 'lastForward'
  | 'radius'
  | 'lastRight'
  | 'longestHistory'
  | 'lastUp'
  | 'historyTaps'
  | 'lastCenter'
  | 'lastParallel'
  | 'shift'
  | 'toTracer'
>(code, 'DetailJob');

/** `GPUShaderStage.FRAGMENT`, which does not exist where WebGPU does not. */
const FRAGMENT = 2;

/** The bindings that read.wgsl adds to the forward pass. */
export const DETAIL_BINDINGS: GPUBindGroupLayoutEntry[] = [
  { binding: 8, visibility: FRAGMENT, texture: { sampleType: 'uint' } },
  { binding: 9, visibility: FRAGMENT, buffer: {} },
];

/** Area light goes on converging for this many frames after the last change. */
const SETTLING_FRAMES = 96;
/** The history is this short for so many frames after the world changes, which leaves 6% of the old light in it. */
const CHANGING_HISTORY = 3;
const CHANGING_FRAMES = 10;
/** The history is shorter while the camera moves, since each reprojection blurs it a little. */
const MOVING_HISTORY = 24;

/** The steps of Roberts's R3 sequence. */
const SEQUENCE = [0.8191725134, 0.6710436067, 0.5497004779];
const WORKGROUP_SIDE = 8;

export interface DetailInputs {
  /** Updated with the frame's origin. */
  readonly emitters: Emitters;
  readonly tracer: Tracer;
  readonly spacing: number;
  /** Whether the tracer or the emitters changed. */
  readonly worldChanged: boolean;
  readonly advancing: boolean;
}

/** Ambient occlusion and the direct light of strong emitters, in screen space, for read.wgsl. */
export class Detail {
  /** For `DETAIL_BINDINGS`. Replaced when the picture's size changes. */
  entries: GPUBindGroupEntry[] = [];

  private readonly job = new Float32Array(JOB.length);
  private readonly jobBuffer: GPUBuffer;
  private sites: Sites | null = null;
  private spacing = 0;
  /** The camera of the area light's history, with its eye in world space. `null` with no history. */
  private last: { view: Viewpoint; eye: vec3.Vec3 } | null = null;
  private samples = 0;
  private sinceWorldChanged = Infinity;
  private framesLeft = 0;

  constructor(private readonly memory: GpuMemory) {
    this.jobBuffer = memory.buffer('detail', this.job.byteLength, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
  }

  /** False while more frames would improve it. */
  get settled(): boolean {
    return this.framesLeft === 0;
  }

  encode(frame: PassFrame, gBuffer: GPUTextureView, inputs: DetailInputs): void {
    const { emitters, tracer, spacing, worldChanged, advancing } = inputs;
    const { device } = this.memory;
    const before = this.sites;
    const sites = this.fit(frame.viewpoint);
    const occludes = frame.changed || sites !== before || spacing !== this.spacing;
    const lit = emitters.count > 0;
    const changed = occludes || lit !== Boolean(this.last) || (lit && worldChanged);
    if (!changed && (this.settled || !advancing)) return;

    this.job[JOB.stride] = sites.stride;
    this.job[JOB.radius] = this.spacing = spacing;
    this.framesLeft = !lit ? 0 : changed ? SETTLING_FRAMES : this.framesLeft - 1;
    if (lit) this.prepareAreaLight(frame, inputs);
    else this.last = null;
    device.queue.writeBuffer(this.jobBuffer, 0, this.job);

    const begin = (name: string): GPUComputePassEncoder => {
      const pass = frame.encoder.beginComputePass(frame.timer.pass(name));
      pass.setBindGroup(0, frame.group);
      pass.setBindGroup(1, emptyGroup(device));
      return pass;
    };
    let pass = begin(occludes || !lit ? 'occlusion' : 'areaLight');
    const run = (pipeline: GPUComputePipeline, group: GPUBindGroup): void => {
      pass.setPipeline(pipeline);
      pass.setBindGroup(2, group);
      pass.dispatchWorkgroups(Math.ceil(sites.size[0] / WORKGROUP_SIDE), Math.ceil(sites.size[1] / WORKGROUP_SIDE));
    };
    if (occludes) run(occlusionPipeline(device), sites.occlusion(gBuffer));
    if (lit) {
      if (occludes) {
        pass.end();
        pass = begin('areaLight');
      }
      pass.setBindGroup(1, tracer.group);
      pass.setBindGroup(3, emitters.group);
      run(areaLightPipeline(device, tracer), sites.nextAreaLight());
      pass.setBindGroup(1, emptyGroup(device));
    }
    run(smoothPipeline(device, false, lit), lit ? sites.rowsOfLight : sites.rowsOfOcclusion);
    run(smoothPipeline(device, true, lit), sites.columns);
    pass.end();
  }

  dispose(): void {
    this.sites?.dispose();
    this.memory.free(this.jobBuffer);
  }

  private fit({ width, height }: Viewpoint): Sites {
    if (this.sites?.width === width && this.sites.height === height) return this.sites;
    this.sites?.dispose();
    this.sites = new Sites(this.memory, this.jobBuffer, width, height);
    this.last = null;
    this.entries = [
      { binding: 8, resource: this.sites.result },
      { binding: 9, resource: { buffer: this.jobBuffer } },
    ];
    return this.sites;
  }

  private prepareAreaLight({ viewpoint, origin }: PassFrame, { tracer, worldChanged, advancing }: DetailInputs): void {
    const { job, last } = this;
    const now = { view: viewpoint, eye: vec3.addScaled([0, 0, 0], viewpoint.eye, origin, 1) };
    const { view, eye } = last ?? now;
    const moved = view.matrix.some((value, i) => value !== viewpoint.matrix[i]) || vec3.distance(eye, now.eye) > 0;
    this.sinceWorldChanged = !last ? Infinity : worldChanged ? 0 : this.sinceWorldChanged + 1;
    let history = moved ? MOVING_HISTORY : SETTLING_FRAMES;
    if (this.sinceWorldChanged < CHANGING_FRAMES) history = CHANGING_HISTORY;
    // A paused scene has no later frames in which to forget.
    if (!last || (worldChanged && !advancing)) history = 0;
    this.last = now;
    this.samples++;

    job.set(vec3.subtract([0, 0, 0], eye, origin), JOB.lastEye);
    job.set(view.forward, JOB.lastForward);
    job.set(view.center, JOB.lastCenter);
    job.set(view.right, JOB.lastRight);
    job.set(view.up, JOB.lastUp);
    job[JOB.lastParallel] = Number(view.parallel);
    job[JOB.longestHistory] = history;
    job[JOB.historyTaps] = moved ? 4 : 1;
    SEQUENCE.forEach((step, i) => (job[JOB.shift + i] = (step * this.samples) % 1));
    job.set(vec3.subtract([0, 0, 0], origin, tracer.origin), JOB.toTracer);
  }
}
