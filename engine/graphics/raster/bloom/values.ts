import { backgrounds } from '../output/stand-in.ts';
import type { RasterFrame } from '../raster-frame.ts';

/** The strength at which half of what is bright is scattered. */
const HALF_SCATTERED = 3;

/** The `Bloom` of bloom.wgsl. */
export function bloomValues({ look: { bloom = 0 }, color, exposure }: RasterFrame): Float32Array<ArrayBuffer> {
  const standIn = (backgrounds.get(color)?.radiance ?? [0, 0, 0]).map((channel) => channel * color.preExposure);
  return Float32Array.from([...standIn, exposure.value / color.preExposure, bloom / (bloom + HALF_SCATTERED), 0, 0, 0]);
}
