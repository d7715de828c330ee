// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Khronos/KHR_materials_transmission
import { factor } from '../property.ts';

export const transmission = {
  /** The share of diffuse light that passes through instead, as through thin glass. */
  transmission: factor({
    fallback: 0,
    gltf: (material) => material.number('extensions/KHR_materials_transmission/transmissionFactor', 0),
  }),
};
