// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Khronos/KHR_materials_sheen
import { layers } from '../../properties/layers.ts';
import { factor, map } from '../../property.ts';

const AT = 'extensions/KHR_materials_sheen/';

export const properties = {
  sheen: layers.sheen,
  sheenMap: map({ gltf: `${AT}sheenColorTexture`, srgb: true, scales: { sheen: 'rgb' } }),
  /** A tag's is that of velvet. At glTF's default of 0 only the very outline would shine. */
  sheenRoughness: factor({ fallback: 0.5, gltf: (material) => material.number(`${AT}sheenRoughnessFactor`, 0) }),
  sheenRoughnessMap: map({ gltf: `${AT}sheenRoughnessTexture`, scales: { sheenRoughness: 'a' } }),
};
