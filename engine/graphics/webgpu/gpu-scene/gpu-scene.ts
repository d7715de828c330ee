import type { RasterScene } from '../../raster/scene/raster-scene.ts';
import type { GpuResources } from './batches.ts';

export type GpuScene = RasterScene<GpuResources>;
