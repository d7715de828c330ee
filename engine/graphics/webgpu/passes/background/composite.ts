import { LIGHT_VIEWS } from '../../../look.ts';
import type { Pass } from '../pass.ts';
import { outputPass } from '../tone-mapping.ts';
import { BACKGROUND } from './background.ts';
import code from '../../../raster/output/composite.wgsl';
import { compositeValues } from '../../../raster/output/composite.ts';

const output = outputPass(code, compositeValues);

/** Takes the place of tone mapping: it tone maps what is in front alone, and lays that over the background's colour. */
export const compositePass: Pass = {
  ...output,
  reads: [...output.reads, BACKGROUND],
  feature: 'background',
  when: ({ view }) => LIGHT_VIEWS.includes(view),
};
