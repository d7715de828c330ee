import type { RasterFrame } from '../raster-frame.ts';
import { backgrounds, ROUNDING_MARGIN, type Background } from './stand-in.ts';

/** Enough that the sunlit edge of a white thing keeps its true alpha. */
const HEADROOM = 8;

/** The `Composite` of composite.wgsl. */
export function compositeValues(frame: RasterFrame): number[] {
  const {
    color: [red, green, blue, opacity = 1],
    radiance,
  } = backgrounds.get(frame.color) as Background;
  const { preExposure } = frame.color;
  const stored = radiance.map((channel) => channel * preExposure * ROUNDING_MARGIN);
  return [red, green, blue, opacity, ...stored, frame.exposure.value / preExposure, frame.look.bloom ? 0 : HEADROOM];
}
