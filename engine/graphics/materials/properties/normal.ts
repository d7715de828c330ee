import { factor, map } from '../property.ts';

export const normal = {
  /** Multiplies the slopes of `normalMap`. */
  normalScale: factor({
    fallback: 1,
    gltf: (material) => material.number('normalTexture/scale', 1, -Infinity, Infinity),
  }),
  /** Normals in tangent space. */
  normalMap: map({ gltf: 'normalTexture' }),
};
