// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Khronos/KHR_materials_anisotropy
import { factor, map } from '../../property.ts';

const AT = 'extensions/KHR_materials_anisotropy/';

export const properties = {
  anisotropy: factor({ fallback: 0, gltf: (material) => material.number(`${AT}anisotropyStrength`, 0) }),
  /** Radians from the tangent toward the bitangent. */
  anisotropyRotation: factor({
    fallback: 0,
    gltf: (material) => material.number(`${AT}anisotropyRotation`, 0, -Infinity, Infinity),
  }),
  /** Its red and green are a direction in tangent space. */
  anisotropyMap: map({ gltf: `${AT}anisotropyTexture`, scales: { anisotropy: 'b' } }),
};
