import code from '../../raster/output/full-tone-mapping.wgsl?glsl';
import { skyLiftOf } from '../../raster/output/sky-lift.ts';
import { gainOf } from '../../raster/output/tone-mapping.ts';
import type { EffectType, Output } from '../effect.ts';

const OUTPUT: Output = {
  parts: [code],
  fragment: 'toneMap',
  uniform: 'gains',
  values: (frame) => [gainOf(frame), skyLiftOf(frame)],
};

/** Takes the place of the plain tone mapping, for AgX or a metered exposure. */
export const effect: EffectType = { create: () => ({ prepare: (frame) => (frame.output = OUTPUT) }) };
