// The retired KHR_materials_pbrSpecularGlossiness, which many older downloads still require.
// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Archived/KHR_materials_pbrSpecularGlossiness
import type { GLTF } from '@gltf-transform/core';
import { clamp } from '../../../core/scalar.ts';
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
/** Factors that differ by less than this are taken as equal. */
const NEAR = 0.002;

/** `glossiness` is set when the metallic-roughness texture must pass through `roughnessFromGlossiness`. */
export function toMetalRough(
  material: GLTF.IMaterial,
  name: string,
): { material: GLTF.IMaterial; glossiness: number | null } | undefined {
  const source = extensionOf<SpecularGlossiness>(material, 'KHR_materials_pbrSpecularGlossiness');
  if (!source) return undefined;
  const diffuse = numbers(source.diffuseFactor, [1, 1, 1, 1], `the diffuse colour of ${name}`);
  const specular = numbers(source.specularFactor, [1, 1, 1], `the specular colour of ${name}`);
  const glossiness = clamp(number(source.glossinessFactor, 1, `the glossiness of ${name}`), 0, 1);
  const map = source.specularGlossinessTexture;
  // A plain metal or non-metal needs no extension, and gives bounced light its colour.
  const isMetal = !map && !source.diffuseTexture && Math.max(...diffuse.slice(0, 3)) < NEAR;
  const isPlain = isMetal || (!map && specular.every((value) => Math.abs(value - DIELECTRIC) < NEAR));
  const pbrMetallicRoughness = {
    baseColorFactor: isMetal ? [...specular, diffuse[3]] : diffuse,
    baseColorTexture: source.diffuseTexture,
    metallicFactor: Number(isMetal),
    roughnessFactor: map ? 1 : 1 - glossiness,
    metallicRoughnessTexture: map,
  };
  // An index of 0 reflects everything, so the specular colour is then exactly what is reflected head on.
  const tinted = {
    KHR_materials_ior: { ior: 0 },
    KHR_materials_specular: { specularColorFactor: specular, specularColorTexture: map },
  };
  const extensions = { ...material.extensions, ...(!isPlain && tinted) };
  return { material: { ...material, pbrMetallicRoughness, extensions }, glossiness: map ? glossiness : null };
}
