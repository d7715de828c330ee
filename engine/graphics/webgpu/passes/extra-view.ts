import type { Vec3Like } from '../../../core/vec3.ts';
import type { GpuTimer } from '../device/timer.ts';
import type { ChosenLights } from '../../lights/chosen-lights.ts';
import type { SkyLight } from './sky.ts';
import type { Viewpoint } from '../../views/viewpoint.ts';

/** What the renderer has made ready for a frame. Positions are relative to `origin`. */
export interface ViewFrame {
  readonly encoder: GPUCommandEncoder;
  readonly timer: GpuTimer;
  /** A render attachment in `RADIANCE_FORMAT`, for light times the frame's `preExposure`. It keeps its contents until the size changes. */
  readonly target: GPUTextureView;
  /** The `Frame` of frame.wgsl, with the camera and the sky but no lights. */
  readonly uniforms: Float32Array;
  /** Those uniforms and the sky's textures, in `frameLayout`. */
  readonly group: GPUBindGroup;
  readonly sky: SkyLight;
  readonly origin: Vec3Like;
  /** The camera, and the picture's size. */
  readonly viewpoint: Viewpoint;
  /** Whether the camera, the size, the sky, a light or a body differs from the last frame's. */
  readonly changed: boolean;
  /** Those that the frame has room for. */
  chooseLights(): ChosenLights;
}

/** Fills the film in place of the raster passes. It lives on one device, for as long as `view` names it. */
export interface ExtraView {
  /** While true it is drawn on each frame, changed or not. When it turns true between frames, ask for one. */
  readonly stale: boolean;
  /** Of what it holds on the GPU outside the renderer's memory. */
  readonly sharedBytes?: number;
  draw(frame: ViewFrame): void;
  /** `ready`, `step`, `capture` and `toBlob` wait for this before they draw. It must not reject. */
  prepared?(): Promise<unknown>;
  dispose(): void;
}
