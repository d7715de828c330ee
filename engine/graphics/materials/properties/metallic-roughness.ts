import { factor, map } from '../property.ts';

export const metallicRoughness = {
  /** From 0, a mirror, to 1, matt, as in glTF. */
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
  metalRoughMap: map({
    gltf: 'pbrMetallicRoughness/metallicRoughnessTexture',
    scales: { roughness: 'g', metalness: 'b' },
  }),
};
