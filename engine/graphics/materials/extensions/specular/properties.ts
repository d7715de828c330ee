// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Khronos/KHR_materials_specular
import type { Vec3 } from '../../../../core/vec3.ts';
import { specular } from '../../properties/specular.ts';
import { color, map } from '../../property.ts';

const AT = 'extensions/KHR_materials_specular/';

export const properties = {
  ...specular,
  specularMap: map({ gltf: `${AT}specularTexture`, scales: { specular: 'a' } }),
  /** Multiplies what a non-metal reflects head on. It may be over 1. */
  specularColor: color({
    fallback: [1, 1, 1],
    gltf: (material) => material.numbers(`${AT}specularColorFactor`, [1, 1, 1]) as Vec3,
  }),
  specularColorMap: map({ gltf: `${AT}specularColorTexture`, srgb: true, scales: { specularColor: 'rgb' } }),
};
