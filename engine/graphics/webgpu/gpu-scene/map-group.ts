import { CORE_MAPS } from '../../materials/material.ts';
import { createGroup, createLayout } from '../device/bindings.ts';
import { perDevice } from '../device/per-device.ts';
import { TRANSFORM } from '../../raster/maps/map-transform.ts';

const SLOTS = [...CORE_MAPS.keys()];

export const mapsLayout = perDevice((device) =>
  createLayout(device, [{ buffer: {} }, ...SLOTS.flatMap(() => [{ texture: {} }, { sampler: {} }])]),
);

/** It is bound where there is no texture. Shaders never read it. */
export const blankTexture = perDevice((device) =>
  device.createTexture({ label: 'blank', size: [1, 1], format: 'rgba8unorm', usage: GPUTextureUsage.TEXTURE_BINDING }),
);

export interface BoundMap {
  readonly texture: GPUTexture;
  readonly view: GPUTextureView;
  readonly sampler: GPUSampler;
}

/** The bind group of maps.wgsl. With nothing in its slots, it serves a material that has no maps. */
export class MapGroup {
  readonly group: GPUBindGroup;
  /** A `MapTransform` for each slot. */
  readonly transforms: GPUBuffer;
  readonly textures: GPUTexture[];
  /** The extension of the forward shader that reads the maps, if there are any. */
  readonly forwardCode?: string;
  /** Its overrides, which say which map is in which slot. */
  readonly constants?: Readonly<Record<string, number>>;

  constructor(device: GPUDevice, maps: readonly (BoundMap | undefined)[] = []) {
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    this.transforms = device.createBuffer({ label: 'maps', size: 4 * SLOTS.length * TRANSFORM.length, usage });
    this.textures = maps.flatMap((map) => map?.texture ?? []);
    const bindings = SLOTS.flatMap((slot) => [
      maps[slot]?.view ?? blankTexture(device).createView(),
      maps[slot]?.sampler ?? device.createSampler(),
    ]);
    this.group = createGroup(device, mapsLayout(device), [{ buffer: this.transforms }, ...bindings]);
  }

  dispose(): void {
    this.transforms.destroy();
  }
}
