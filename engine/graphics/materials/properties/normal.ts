import { factor, map } from '../property.ts';

export const normal = {
  /** Multiplies the slopes of `normalMap`. */
  normalScale: factor({
    fallback: 1,
    gltf: (material) => material.number('normalTexture/scale', 1, -Infinity, Infinity),
  }),
  /** An image of normals in tangent space, with green up, as in glTF. */
  normalMap: map({ attribute: 'normalMap', gltf: 'normalTexture' }),
};
