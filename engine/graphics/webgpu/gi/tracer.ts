import type { Box } from '../../../core/box.ts';
import type { Vec3Like } from '../../../core/vec3.ts';
import type { GpuTimer } from '../device/timer.ts';

export type TracerName = 'triangles' | 'sdf';

export interface TracerFrame {
  /** Whatever is encoded here runs before the frame's rays. */
  readonly encoder: GPUCommandEncoder;
  readonly timer: GpuTimer;
  /** The camera's position in world space. */
  readonly eye: Vec3Like;
  /** The metres between the probes of the finest cascade. */
  readonly spacing: number;
}

/** Answers the rays of tracer.wgsl. Read its members again after each `update`. */
export interface Tracer {
  readonly name: TracerName;
  /** Whether a reflection had better go through the screen first: this tracer's rays are dear, or its hits coarse. */
  readonly screenFirst: boolean;
  /** probes/rays.wgsl and gather/rays.wgsl, each imported into a file with this tracer's functions. */
  readonly shaders: Readonly<Record<'probeRays' | 'siteRays', string>>;
  /** Values for its overrides. A pipeline is built for each set. */
  readonly constants: Readonly<Record<string, number>>;
  /** The overrides that `traceShadow` uses. Older versions of WebKit refuse a pipeline that is given any other. */
  readonly shadowConstants: Readonly<Record<string, number>>;
  /** The layout of bind group 1, for the compute stage. It may have at most four storage buffers. */
  readonly layout: GPUBindGroupLayout;
  readonly group: GPUBindGroup;
  /** Its positions in WGSL are relative to this. */
  readonly origin: Vec3Like;
  /** The box around all that it traces, in world space. */
  readonly bounds: Readonly<Box>;
  /** Whether it has work left for later frames. */
  readonly busy: boolean;
  /** The bytes that it holds outside the memory that it was given. */
  readonly sharedBytes: number;
  /** Takes in the world's changes. Returns whether a ray could tell. */
  update(frame: TracerFrame): boolean;
  dispose(): void;
}
