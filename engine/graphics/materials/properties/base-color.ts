import { color, map } from '../property.ts';

export const baseColor = {
  /**
   * Its base colour, which tints `texture`. Its alpha multiplies `opacity`. Left out, it is light grey, or white for
   * glass and under a texture.
   */
  color: color({
    fallback: [0.8, 0.8, 0.8],
    attribute: 'color',
    gltf(material) {
      const [red, green, blue] = material.numbers('pbrMetallicRoughness/baseColorFactor', [1, 1, 1, 1]);
      return [red, green, blue];
    },
  }),
  /** An image, which lies once over each face unless it is tiled. Its transparent parts are cut out. */
  colorMap: map({
    attribute: 'texture',
    gltf: 'pbrMetallicRoughness/baseColorTexture',
    srgb: true,
    scales: { color: 'rgb', opacity: 'a' },
  }),
};
