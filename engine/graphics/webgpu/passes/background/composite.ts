import { LIGHT_VIEWS } from '../../../look.ts';
import type { Pass, PassFrame } from '../pass.ts';
import { outputPass } from '../tone-mapping.ts';
import { BACKGROUND } from './background.ts';
import code from './composite.wgsl';
import { ROUNDING_MARGIN } from './stand-in.ts';

/** Enough that the sunlit edge of a white thing keeps its true alpha. */
const HEADROOM = 8;

/** The `Composite` of composite.wgsl. */
function valuesOf(frame: PassFrame): number[] {
  const {
    color: [red, green, blue, opacity = 1],
    radiance,
  } = BACKGROUND.read(frame);
  const { preExposure } = frame.color;
  const stored = radiance.map((channel) => channel * preExposure * ROUNDING_MARGIN);
  return [red, green, blue, opacity, ...stored, frame.exposure.value / preExposure, frame.look.bloom ? 0 : HEADROOM];
}

const output = outputPass(code, valuesOf);

/** Takes the place of tone mapping: it tone maps what is in front alone, and lays that over the background's colour. */
export const compositePass: Pass = {
  ...output,
  reads: [...output.reads, BACKGROUND],
  feature: 'background',
  when: ({ view }) => LIGHT_VIEWS.includes(view),
};
