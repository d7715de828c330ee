import { factor, map } from '../property.ts';

export const occlusion = {
  /** At 0 `occlusionMap` has no effect. */
  occlusionStrength: factor({ fallback: 1, gltf: (material) => material.number('occlusionTexture/strength', 1) }),
  /** Baked ambient occlusion, in red. A tracer finds the real occlusion, so it does not read this. */
  occlusionMap: map({ gltf: 'occlusionTexture', rasterOnly: true }),
};
