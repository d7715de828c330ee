import { Lamps } from '../../raster/lights/lamps.ts';
import code from './forward-lamps.wgsl';
import type { ShadowAtlas } from './shadow-atlas.ts';

export class GpuLamps extends Lamps<ShadowAtlas> {
  /** The forward pass's shader, with their code in it. */
  readonly forwardCode = code;
}
