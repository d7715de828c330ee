import type { Vec3Like } from '../../../core/vec3.ts';
import type { Scene } from '../../../scene/scene.ts';
import type { RendererHost } from '../../backend.ts';
import type { Exposure } from '../../exposure/exposure.ts';
import type { Feature } from '../../features.ts';
import type { ChosenLights } from '../../lights/chosen-lights.ts';
import type { Look } from '../../look.ts';
import type { CostScale } from '../../pacing/timed-gpu.ts';
import type { RenderView } from '../../views/view.ts';
import type { Viewpoint } from '../../views/viewpoint.ts';
import type { BindingLayout } from '../device/bindings.ts';
import type { GpuMemory } from '../device/memory.ts';
import type { GpuTimer } from '../device/timer.ts';
import type { GpuScene } from '../gpu-scene/gpu-scene.ts';
import type { ColorBuffer } from './color-buffer.ts';
import type { DrawList } from './draw-list.ts';
import type { SkyLight } from './sky.ts';

/** Passes run stage by stage, and within a stage in the order in which they were added. */
export const STAGES = [
  'shadows',
  'geometry',
  'lighting',
  'shading',
  'post',
  'upscaling',
  'metering',
  'output',
] as const;

/** An entry of the renderer's list of passes. It holds no GPU objects, so it outlives a lost device. */
export interface Pass {
  readonly stage: (typeof STAGES)[number];
  readonly reads: readonly Resource<unknown>[];
  /** It is left out of a frame in which no later pass reads any of these. With none, it always runs. */
  readonly writes: readonly Resource<unknown>[];
  /** Pacing cuts the pixels or the rays of a slow frame, by where its time went. */
  readonly scalesWith: CostScale;
  /** If the GPU refuses a frame, the pass is left out with this feature. */
  readonly feature?: Feature;
  /** Without this, it runs for every look. */
  when?(look: Look): boolean;
  /** The bytes that its feature holds on the GPU outside the renderer's memory, whether or not the pass runs. */
  sharedBytes?(): number;
  /** Called for each view that the pass draws, so that each has its own textures and history. */
  create(context: PassContext): PassInstance;
}

export interface PassContext {
  readonly scene: Scene;
  readonly host: RendererHost;
  /** What is taken from it counts in the scene's `gpuBytes`. */
  readonly memory: GpuMemory;
  readonly gpuScene: GpuScene;
  readonly drawList: DrawList;
}

/** A pass at work on one view. It is disposed of when a frame leaves the pass out. */
export interface PassInstance {
  /** While true the picture is drawn on each frame, changed or not. When it turns true between frames, ask for one. */
  readonly stale?: boolean;
  /** The bytes that it holds on the GPU outside the context's memory. */
  readonly sharedBytes?: number;
  /** Resolves when what it reads back of the last frame is in. `step` waits for this, and it must not reject. */
  readonly settled?: Promise<unknown>;
  /** Called before anything of a frame is culled. */
  begin?(): void;
  encode(frame: PassFrame): void;
  /** Called when the view's commands have been submitted, and before any others are. */
  submitted?(): void;
  /** `ready`, `step`, `capture` and `toBlob` wait for this before they draw. It must not reject. */
  prepared?(): Promise<unknown>;
  dispose?(): void;
}

/** WGSL that is laid over the forward pass's, by `extendShader`. */
export interface ShaderExtension {
  readonly code: string;
  readonly constants?: Readonly<Record<string, number>>;
  /** What it adds to group 0, for the fragment stage. */
  readonly bindings?: readonly (GPUBindGroupEntry & { readonly layout: BindingLayout })[];
}

/** One view of one frame. Positions are relative to `origin`. */
export interface PassFrame {
  readonly encoder: GPUCommandEncoder;
  readonly timer: GpuTimer;
  readonly look: Look;
  readonly exposure: Exposure;
  readonly origin: Vec3Like;
  /** As it is shown. While it has a `drawn`, each frame has another jitter, which does not count as `changed`. */
  readonly view: RenderView;
  /** The camera, and the size of the view's textures. */
  readonly viewpoint: Viewpoint;
  /** Whether it is the first view of its picture. Work that the views share is done for that one. */
  readonly isFirst: boolean;
  /** Whether the camera, the size, the sky, a light or a body differs from the last frame's. */
  readonly changed: boolean;
  /** Whether its pipelines must be compiled at once. */
  readonly isUrgent: boolean;
  /** The `Frame` of frame.wgsl, and the buffer that holds it. It has the lights only if a pass reads `LIGHTS`. */
  readonly uniforms: Float32Array;
  readonly uniformBuffer: GPUBuffer;
  /** That buffer, the instances, the shadow maps and the sky's textures, in `frameLayout`. */
  readonly group: GPUBindGroup;
  /** The entries of `group`. */
  readonly entries: readonly GPUBindGroupEntry[];
  /** A pass that runs before the forward pass may add to its shader. */
  readonly shaderExtensions: ShaderExtension[];
  /** It may also draw in that pass, after the sky and before what is seen through. Group 0 is then `group`. */
  readonly overlays: ((pass: GPURenderPassEncoder) => void)[];
  /** The lights that `uniforms` has. */
  readonly lights: ChosenLights;
  readonly sky: SkyLight;
  readonly color: ColorBuffer;
  /** The passes of this frame, in order. */
  readonly passes: readonly Pass[];
  /** What has been written so far. Use the methods of a `Resource`. */
  readonly values: Map<Resource<unknown>, unknown>;
  /** The lights that a frame has room for, for a pass that does its own lighting. */
  chooseLights(): ChosenLights;
  /**
   * Gives a pipeline back or, for one that is being compiled, the last that had the same key. With none, the last
   * picture stays up. Either way the frame is drawn again when it is ready.
   */
  standIn(key: string, made: GPURenderPipeline | Promise<unknown>): GPURenderPipeline | undefined;
}

/** Something that one pass writes and another reads. A feature may define its own. */
export class Resource<T = void> {
  /** With a `writer`, reading it is enough to add that pass to a frame. */
  constructor(
    readonly name: string,
    readonly writer?: () => Pass,
  ) {}

  isReadBy(passes: readonly Pass[]): boolean {
    return passes.some(({ reads }) => reads.includes(this));
  }

  write(frame: PassFrame, value: T): void {
    frame.values.set(this, value);
  }

  /** For a pass that can do without it. */
  find(frame: PassFrame): T | undefined {
    return frame.values.get(this) as T | undefined;
  }

  read(frame: PassFrame): T {
    const value = this.find(frame);
    if (value === undefined) throw new Error(`A pass reads ${this.name}, but has not declared it, or runs too early`);
    return value;
  }
}
