import { factor, map } from '../property.ts';

export const metallicRoughness = {
  /** From 0, a mirror, to 1, matt, as in glTF. Left out, it is 0.7, or 0 for glass, or 1 under a `roughness-map`. */
  roughness: factor({
    fallback: 0.7,
    attribute: 'fraction',
    gltf: (material) => material.number('pbrMetallicRoughness/roughnessFactor', 1),
  }),
  /** 1 for a metal and 0 for anything else, as in glTF. */
  metalness: factor({
    fallback: 0,
    attribute: 'fraction',
    gltf: (material) => material.number('pbrMetallicRoughness/metallicFactor', 1),
  }),
  /** An image whose green multiplies `roughness`, as in glTF. Unless it is grey, its blue multiplies `metalness`. */
  metalRoughMap: map({
    attribute: 'roughnessMap',
    gltf: 'pbrMetallicRoughness/metallicRoughnessTexture',
    scales: { roughness: 'g', metalness: 'b' },
  }),
};
