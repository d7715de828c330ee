// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Khronos/KHR_materials_specular
import { clamp } from '../../../core/scalar.ts';
import { factor } from '../property.ts';

export const specular = {
  /** Scales what a non-metal reflects; 0 is pure Lambert. */
  specular: factor({
    fallback: 1,
    attribute: 'fraction',
    gltf(material) {
      // Reflections are not tinted, so only the tint's strongest channel counts.
      const tint = Math.max(...material.numbers('extensions/KHR_materials_specular/specularColorFactor', [1, 1, 1]));
      return material.number('extensions/KHR_materials_specular/specularFactor', 1) * clamp(tint, 0, 1);
    },
  }),
};
