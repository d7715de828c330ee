import code from '../../raster/output/full-tone-mapping.wgsl';
import { skyLiftOf } from '../../raster/output/sky-lift.ts';
import { outputPass } from './tone-mapping.ts';
import { gainOf } from '../../raster/output/tone-mapping.ts';

/** Takes the place of the plain tone mapping, for AgX or a metered exposure. */
export const fullToneMappingPass = outputPass(code, (frame) => [gainOf(frame), skyLiftOf(frame)]);
