// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Khronos/KHR_materials_clearcoat
import { layers } from '../../properties/layers.ts';
import { factor, map } from '../../property.ts';

const AT = 'extensions/KHR_materials_clearcoat/';

export const properties = {
  clearcoat: layers.clearcoat,
  clearcoatMap: map({ gltf: `${AT}clearcoatTexture`, scales: { clearcoat: 'r' } }),
  /** A tag's coat is not quite a mirror, so that a light shows in it. */
  clearcoatRoughness: factor({
    fallback: 0.08,
    gltf: (material) => material.number(`${AT}clearcoatRoughnessFactor`, 0),
  }),
  clearcoatRoughnessMap: map({ gltf: `${AT}clearcoatRoughnessTexture`, scales: { clearcoatRoughness: 'g' } }),
  clearcoatNormalScale: factor({
    fallback: 1,
    gltf: (material) => material.number(`${AT}clearcoatNormalTexture/scale`, 1, -Infinity, Infinity),
  }),
  clearcoatNormalMap: map({ gltf: `${AT}clearcoatNormalTexture` }),
};
