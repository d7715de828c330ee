// Where a surface is there at all: glTF's alpha coverage, and whether its back is drawn.
import { clamp } from '../../../core/scalar.ts';
import { factor, flag, setting, type GltfMaterial } from '../property.ts';

export type AlphaMode = 'opaque' | 'mask' | 'blend';

function alphaModeOf(material: GltfMaterial): AlphaMode {
  const mode = material.at('alphaMode');
  return mode === 'MASK' ? 'mask' : mode === 'BLEND' ? 'blend' : 'opaque';
}

export const coverage = {
  /** Under 1 it is seen through, and lets that much more light past. It blocks sound all the same. */
  opacity: factor({
    fallback: 1,
    attribute: 'fraction',
    gltf(material) {
      const alpha = material.numbers('pbrMetallicRoughness/baseColorFactor', [1, 1, 1, 1])[3];
      return alphaModeOf(material) === 'opaque' ? 1 : clamp(alpha, 0, 1);
    },
  }),
  alphaMode: setting<AlphaMode>({ fallback: 'opaque', gltf: alphaModeOf }),
  /** A masked surface is cut out where its alpha is under this. */
  alphaCutoff: factor({ fallback: 0.5, gltf: (material) => material.number('alphaCutoff', 0.5, 0, Infinity) }),
  doubleSided: flag({ fallback: false, gltf: (material) => Boolean(material.at('doubleSided')) }),
};
