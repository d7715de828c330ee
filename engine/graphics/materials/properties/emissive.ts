import * as vec3 from '../../../core/vec3.ts';
import { color, map, multiplier } from '../property.ts';

export const emissive = {
  /**
   * The colour that it glows in. With `<probe-gi>` it lights what is near. Left out, it is black, or white under an
   * `emissive-map`.
   */
  emissive: color({
    fallback: [0, 0, 0],
    attribute: 'color',
    gltf: (material) =>
      vec3.scale(
        [0, 0, 0],
        material.numbers('emissiveFactor', [0, 0, 0]),
        material.number('extensions/KHR_materials_emissive_strength/emissiveStrength', 1, 0, Infinity),
      ),
  }),
  /** Multiplies `emissive`. */
  emissiveIntensity: multiplier('emissive'),
  /** An image that multiplies `emissive`. Left out, `texture` is what glows. */
  emissiveMap: map({ attribute: 'emissiveMap', gltf: 'emissiveTexture', srgb: true, scales: { emissive: 'rgb' } }),
};
