// The retired KHR_materials_pbrSpecularGlossiness, which many older downloads still require.
// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Archived/KHR_materials_pbrSpecularGlossiness
import type { GLTF } from '@gltf-transform/core';
import { clamp, lerp } from '../../../core/scalar.ts';
import { extensionOf, number, numbers } from '../json.ts';

interface SpecularGlossiness {
  diffuseFactor?: unknown;
  diffuseTexture?: GLTF.ITextureInfo;
  specularFactor?: unknown;
  glossinessFactor?: unknown;
  specularGlossinessTexture?: GLTF.ITextureInfo;
}

/** What a non-metal reflects head on. */
const DIELECTRIC = 0.04;

/** `glossiness` is set when `pbr`'s metallic-roughness texture must pass through `roughnessFromGlossiness`. */
export function toMetalRough(
  material: GLTF.IMaterial,
  name: string,
): { pbr: GLTF.IMaterialPbrMetallicRoughness; glossiness: number | null } | undefined {
  const source = extensionOf<SpecularGlossiness>(material, 'KHR_materials_pbrSpecularGlossiness');
  if (!source) return undefined;
  const diffuse = numbers(source.diffuseFactor, [1, 1, 1, 1], `the diffuse colour of ${name}`);
  const specular = numbers(source.specularFactor, [1, 1, 1], `the specular colour of ${name}`);
  const glossiness = clamp(number(source.glossinessFactor, 1, `the glossiness of ${name}`), 0, 1);
  const map = source.specularGlossinessTexture;
  // Factors tell a metal only where no texture varies them: it reflects strongly and scatters little.
  const [reflects, scatters] = [Math.max(...specular), Math.max(...diffuse.slice(0, 3))];
  const excess = map || source.diffuseTexture ? 0 : Math.max(0, reflects - DIELECTRIC);
  const metalness = excess && excess / (excess + scatters);
  return {
    pbr: {
      baseColorFactor: [...specular.map((value, i) => lerp(diffuse[i], value, metalness)), diffuse[3]],
      baseColorTexture: source.diffuseTexture,
      metallicFactor: metalness,
      roughnessFactor: map ? 1 : 1 - glossiness,
      metallicRoughnessTexture: map,
    },
    glossiness: map ? glossiness : null,
  };
}
