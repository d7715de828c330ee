import type { DrawStyle } from '../gpu-scene/batches.ts';

/** The overrides of coverage.wgsl and maps.wgsl. */
export const coverageConstants = ({ alphaMode, maps }: DrawStyle): Record<string, number> => ({
  ALPHA_MODE: ['opaque', 'mask', 'blend'].indexOf(alphaMode),
  MAPS: maps,
});
