// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Khronos/KHR_materials_specular
import { factor } from '../property.ts';

export const specular = {
  /** Scales what a non-metal reflects; 0 is pure Lambert. */
  specular: factor({
    fallback: 1,
    attribute: 'fraction',
    gltf: (material) => material.number('extensions/KHR_materials_specular/specularFactor', 1),
  }),
};
