// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Khronos/KHR_materials_ior
import { factor } from '../property.ts';

export const ior = {
  /** The index of refraction, which sets how much a non-metal reflects head on, and how far glass bends light. */
  ior: factor({
    fallback: 1.5,
    attribute: 'amount',
    gltf: (material) => material.number('extensions/KHR_materials_ior/ior', 1.5, 0, Infinity),
    // Fresnel's equations at normal incidence, from air.
    stored: { name: 'reflectance', from: (index) => ((index - 1) / (index + 1)) ** 2 },
  }),
};
