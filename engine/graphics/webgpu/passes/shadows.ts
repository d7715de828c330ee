import type { Pass } from './pass.ts';
import { LIGHTS, SHADOW_MAPS } from './resources.ts';

/** Redraws the stale parts of the suns' cascaded shadow maps and of the lamps' shadow maps. */
export const shadowPass: Pass = {
  stage: 'shadows',
  reads: [LIGHTS],
  writes: [SHADOW_MAPS],
  scalesWith: 'scene',
  create: () => ({
    encode(frame) {
      const { suns, lamps, filters } = LIGHTS.read(frame);
      suns.atlas.encode(frame.encoder, frame.timer);
      lamps?.atlas.encode(frame.encoder, frame.timer);
      filters?.encode(frame);
    },
  }),
};
