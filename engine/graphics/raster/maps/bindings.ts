// The numbers that extended.wgsl and its script must agree on.
import { EXTENSION_WORDS } from '../../materials/extensions/record.ts';

export const RECORD_VECTORS = EXTENSION_WORDS / 4;
/** As many as all the extensions have maps. */
export const EXTENSION_SLOTS = 11;

/** These come after those of maps.wgsl, which an extended material leaves unused but for its transforms. */
export const RECORD_BINDING = 20;
export const FIRST_TEXTURE = 21;
export const FIRST_SAMPLER = 41;
