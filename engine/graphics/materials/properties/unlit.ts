// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Khronos/KHR_materials_unlit
import { flag } from '../property.ts';

export const unlit = {
  /** Shows its colour as it is, whatever the light. */
  unlit: flag({
    fallback: false,
    attribute: 'flag',
    gltf: (material) => Boolean(material.at('extensions/KHR_materials_unlit')),
  }),
};
