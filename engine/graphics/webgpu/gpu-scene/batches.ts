// What WebGPU holds a batch in.
import type * as raster from '../../raster/scene/batches.ts';
import type { MapGroup } from './map-group.ts';
import type { MapSet } from './map-set.ts';
import type { GpuPrimitive } from './primitives.ts';

export interface GpuResources {
  readonly device: GPUDevice;
  readonly pass: GPURenderPassEncoder;
  readonly records: GPUBuffer;
  readonly slots: GPUBuffer;
  readonly mesh: GpuPrimitive;
  readonly maps: MapGroup & Pick<MapSet, 'cutOutCode' | 'cutOutShadowCode'>;
  readonly extended: ExtendedMaterial;
  readonly partial: PartialCode;
  readonly pulling: VertexPulling;
}

export type Batch = raster.Batch<GpuResources>;
export type Draw = raster.Draw<GpuResources>;
export type MapCode = raster.MapCode<GpuResources>;

/** What the forward pass draws a batch with, if its material has extensions. */
export interface ExtendedMaterial {
  /** The forward shader to start from, in place of the plain one, which lacks names that an extension may use. */
  readonly base?: string;
  /** The WGSL to lay over the pass's, in order. */
  readonly code: readonly string[];
  readonly constants: Readonly<Record<string, number>>;
  /** The same where those two are. */
  readonly key: string;
  /** Group 1, in place of the batch's `maps`. */
  readonly layout: GPUBindGroupLayout;
  readonly group: GPUBindGroup;
  readonly textures: readonly GPUTexture[];
  dispose(): void;
}

/** What the pipelines of a batch need if its vertices are fetched by the shader, and not as attributes. */
export interface VertexPulling {
  /** The WGSL to lay over each pass's. */
  readonly forwardCode: string;
  readonly gBufferCode: string;
  /** Adds its own to a pass's bind group layouts. */
  layouts(own: GPUBindGroupLayout[]): GPUBindGroupLayout[];
}

/** What draws a masked, blended or glass surface. */
export interface PartialCode {
  /** The pipelines that draw it into a shadow atlas. */
  castersOf(device: GPUDevice, batch: Batch): GPURenderPipeline[];
  farthestFirst: raster.Sorter;
}
