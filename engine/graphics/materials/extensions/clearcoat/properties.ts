// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Khronos/KHR_materials_clearcoat
import { COAT_ROUGHNESS } from '../../layer-values.ts';
import { layers } from '../../properties/layers.ts';
import { factor, map } from '../../property.ts';

const AT = 'extensions/KHR_materials_clearcoat/';

export const properties = {
  clearcoat: layers.clearcoat,
  clearcoatMap: map({ gltf: `${AT}clearcoatTexture`, scales: { clearcoat: 'r' } }),
  clearcoatRoughness: factor({
    fallback: COAT_ROUGHNESS,
    gltf: (material) => material.number(`${AT}clearcoatRoughnessFactor`, 0),
  }),
  clearcoatRoughnessMap: map({ gltf: `${AT}clearcoatRoughnessTexture`, scales: { clearcoatRoughness: 'g' } }),
  clearcoatNormalScale: factor({
    fallback: 1,
    gltf: (material) => material.number(`${AT}clearcoatNormalTexture/scale`, 1, -Infinity, Infinity),
  }),
  clearcoatNormalMap: map({ gltf: `${AT}clearcoatNormalTexture` }),
};
