// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Khronos/KHR_materials_dispersion
import { factor } from '../../property.ts';

const AT = 'extensions/KHR_materials_dispersion/';

export const properties = {
  /** 20 over the Abbe number. */
  dispersion: factor({ fallback: 0, gltf: (material) => material.number(`${AT}dispersion`, 0, 0, Infinity) }),
};
