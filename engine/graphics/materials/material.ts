import type { Vec3 } from '../../core/vec3.ts';
import type { Texture } from './texture.ts';

/** glTF's metallic-roughness model. Colours are linear. To change a material, give the body a new one. */
export interface Material {
  /** The glTF name. */
  readonly name: string | null;
  readonly color: Readonly<Vec3>;
  readonly opacity: number;
  readonly alphaMode: 'opaque' | 'mask' | 'blend';
  readonly alphaCutoff: number;
  readonly roughness: number;
  readonly metalness: number;
  /** Scales what a non-metal reflects; 0 is pure Lambert. */
  readonly specular: number;
  readonly ior: number;
  /** The share of diffuse light that passes through instead, as in thin glass. */
  readonly transmission: number;
  /** Radiance, with any strength multiplied in. */
  readonly emissive: Readonly<Vec3>;
  readonly unlit: boolean;
  readonly doubleSided: boolean;
  readonly normalScale: number;
  readonly occlusionStrength: number;
  readonly colorMap?: Texture;
  /** Roughness in green, metalness in blue. */
  readonly metalRoughMap?: Texture;
  readonly normalMap?: Texture;
  readonly occlusionMap?: Texture;
  readonly emissiveMap?: Texture;
}

export const DEFAULT_MATERIAL: Material = {
  name: null,
  color: [0.8, 0.8, 0.8],
  opacity: 1,
  alphaMode: 'opaque',
  alphaCutoff: 0.5,
  roughness: 0.7,
  metalness: 0,
  specular: 1,
  ior: 1.5,
  transmission: 0,
  emissive: [0, 0, 0],
  unlit: false,
  doubleSided: false,
  normalScale: 1,
  occlusionStrength: 1,
};
