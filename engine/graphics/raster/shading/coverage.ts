// WebKit refuses an override that an entry point does not use, so a pass that needs only alpha is given fewer.
import { ALPHA_MODES } from '../scene/alpha.ts';
import type { DrawStyle } from '../scene/batches.ts';
import { slotConstants } from '../maps/map-slots.ts';

/** The overrides of a shader that calls `presence` and `colorTexel`. */
export const coverageConstants = ({ alphaMode, maps }: DrawStyle): Record<string, number> => ({
  ALPHA_MODE: ALPHA_MODES[alphaMode],
  ...slotConstants(maps.filter((name) => name === 'colorMap')),
});

/** The overrides of a shader that calls `presence` and `withMaps`. */
export const materialConstants = (style: DrawStyle): Record<string, number> => ({
  ...coverageConstants(style),
  ...slotConstants(style.maps),
  UV_PAIRS: style.uvPairs,
});
