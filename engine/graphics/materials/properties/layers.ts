// The values of extensions that tags can write. The rest of each extension is in its own folder, and loads on use.
import type { Vec3 } from '../../../core/vec3.ts';
import { setting } from '../property.ts';

export const layers = {
  /**
   * Metres of solid glass behind its surface, which bend what is seen through it. At 0 it is a thin wall. Left out, it
   * is the shape's own.
   */
  thickness: setting({
    fallback: 0,
    attribute: 'amount',
    gltf: (material) => material.number('extensions/KHR_materials_volume/thicknessFactor', 0, 0, Infinity),
  }),
  /** The strength of a clear, glossy varnish over it. */
  clearcoat: setting({
    fallback: 0,
    attribute: 'fraction',
    gltf: (material) => material.number('extensions/KHR_materials_clearcoat/clearcoatFactor', 0),
  }),
  /** The colour of the soft shine that cloth has toward its edges. */
  sheen: setting<Readonly<Vec3>, 'color'>({
    fallback: [0, 0, 0],
    attribute: 'color',
    gltf: (material) => material.numbers('extensions/KHR_materials_sheen/sheenColorFactor', [0, 0, 0]) as Vec3,
  }),
};
