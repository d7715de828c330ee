// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Khronos/KHR_materials_transmission
import { factor, map } from '../property.ts';

export const transmission = {
  /** The share of diffuse light that passes through instead, as through glass. Its `color` tints that light. */
  transmission: factor({
    fallback: 0,
    attribute: 'fraction',
    gltf: (material) => material.number('extensions/KHR_materials_transmission/transmissionFactor', 0),
  }),
  transmissionMap: map({
    gltf: 'extensions/KHR_materials_transmission/transmissionTexture',
    scales: { transmission: 'r' },
  }),
};
