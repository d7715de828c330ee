import type { Batch } from '../gpu-scene/batches.ts';
import type { ChosenLights } from '../../lights/chosen-lights.ts';
import type { ViewFrame } from './extra-view.ts';
import type { View } from '../../look.ts';

/** A rasterised frame, just before it is shaded. Its `uniforms` and `group` have the lights too. */
export interface LitFrame extends ViewFrame {
  readonly view: View;
  /** Those in `uniforms`. */
  readonly lights: ChosenLights;
  /** Draws what is in view and not seen through, with the maps as group 1. The pass must have `group` as group 0. */
  drawOpaque(pass: GPURenderPassEncoder, pipelinesOf: (batch: Batch) => readonly GPURenderPipeline[]): void;
}

/** What the forward pass is built from in place of forward.wgsl. */
export interface AmbientShader {
  /** Imports shading.wgsl, and declares the `ambientLight` that it calls. Each text is one set of pipelines. */
  readonly code: string;
  /** Values for its own overrides. */
  readonly constants: Readonly<Record<string, number>>;
  /** Of group 2. */
  readonly layout: GPUBindGroupLayout;
}

/** Lights surfaces in place of the open sky. It lives on one device. */
export interface IndirectLight {
  /** While true a frame is drawn, changed or not. When it turns true between frames, ask for one. */
  readonly stale: boolean;
  /** Of what it holds on the GPU outside the renderer's memory. */
  readonly sharedBytes: number;
  /** Read after `prepare`. */
  readonly shader: AmbientShader;
  /** Encodes its passes, and returns group 2 of the forward pass. */
  prepare(frame: LitFrame): GPUBindGroup;
  /** Adds to the forward pass, after what is opaque. It leaves groups 0 and 2 bound as they were. */
  overlay(pass: GPURenderPassEncoder, frame: LitFrame): void;
  dispose(): void;
}
