// What the renderer's own passes read and write. Those of the G-buffer are in gbuffer/gbuffer.ts, with its code.
import type { Viewport } from '../../views/view.ts';
import type { VisibleDraws } from './draw-list.ts';
import type { Lights } from './lights.ts';
import { Resource } from './pass.ts';

/** The lights in the frame's uniforms. The renderer prepares them only for a frame that reads them. */
export const LIGHTS = new Resource<Lights>('the lights');
/** What the view can see. The renderer culls only for a frame that reads it. */
export const DRAWS = new Resource<VisibleDraws>('the draw list');
/** The shadow maps in the frame's `group`. */
export const SHADOW_MAPS = new Resource('the shadow maps');
/** What lights surfaces in place of the open sky's image-based lighting (IBL). */
export const AMBIENT = new Resource<Ambient>('the ambient light');
/** The frame's `color`. A pass that writes it without reading it replaces all the passes that drew it before. */
export const COLOR = new Resource('the colour');
/** The frame's `exposure`. */
export const EXPOSURE = new Resource('the exposure');
/** The render target, which is what every frame is drawn for. It has no value while the exposure is unknown. */
export const OUTPUT = new Resource<Output>('the render target');

/** What the forward pass is built from in place of forward.wgsl. */
export interface AmbientShader {
  /** Imports shading.wgsl and lamp-lighting.wgsl, and declares `ambientLight`. Each text is one set of pipelines. */
  readonly code: string;
  /** Values for its own overrides. */
  readonly constants: Readonly<Record<string, number>>;
  /** The layout of its bindings, which are group 2. */
  readonly layout: GPUBindGroupLayout;
}

export interface Ambient {
  readonly shader: AmbientShader;
  /** Group 2 of the forward pass. */
  readonly group: GPUBindGroup;
  /** Adds to the forward pass, as the frame's `overlays` do. */
  overlay?(pass: GPURenderPassEncoder): void;
}

export interface Output {
  readonly texture: GPUTexture;
  readonly viewport: Viewport;
}
