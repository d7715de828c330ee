import { baseColor } from './properties/base-color.ts';
import { coverage } from './properties/coverage.ts';
import { emissive } from './properties/emissive.ts';
import { ior } from './properties/ior.ts';
import { layers } from './properties/layers.ts';
import { metallicRoughness } from './properties/metallic-roughness.ts';
import { name } from './properties/name.ts';
import { normal } from './properties/normal.ts';
import { occlusion } from './properties/occlusion.ts';
import { specular } from './properties/specular.ts';
import { transmission } from './properties/transmission.ts';
import { unlit } from './properties/unlit.ts';

/**
 * The one description of a material. The `Material` type, its defaults, the tags' attributes, the reading of glTF and
 * the GPU record all follow from it. The colour map must be the first map, since only the first has its texture
 * coordinates in the shadow pass, and a material with too many maps loses the last.
 */
export const PROPERTIES = {
  ...name,
  ...baseColor,
  ...metallicRoughness,
  ...specular,
  ...ior,
  ...transmission,
  ...layers,
  ...emissive,
  ...unlit,
  ...coverage,
  ...normal,
  ...occlusion,
};
