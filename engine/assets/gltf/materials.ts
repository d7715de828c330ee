import type { GLTF } from '@gltf-transform/core';
import { clamp } from '../../core/scalar.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3 } from '../../core/vec3.ts';
import type { Material } from '../../graphics/materials/material.ts';
import { extensionOf, label, lookUp, number, numbers, type Gltf } from './json.ts';
import { toMetalRough, type SpecularGlossiness } from './specular-glossiness.ts';
import { planTexture, type TexturePlan } from './textures.ts';

export type MapSlot = Extract<keyof Material, `${string}Map`>;

/** A material whose images are yet to be loaded. */
export interface MaterialPlan {
  readonly factors: Material;
  readonly maps: readonly (readonly [MapSlot, TexturePlan])[];
  /** The `TEXCOORD_n` that become a primitive's sets, in order. The colour map's is among the first two. */
  readonly texCoords: readonly number[];
  /** When its `metalRoughMap` is still a map of glossiness, the factor on that. */
  readonly glossiness: number | null;
}

const ALPHA_MODES: Record<string, Material['alphaMode']> = { MASK: 'mask', BLEND: 'blend' };

/** Without an index, glTF's default material. */
export function planMaterial(json: Gltf, index: number | undefined): MaterialPlan {
  const source: GLTF.IMaterial = index === undefined ? {} : lookUp(json.materials, index, 'material');
  const name = label('material', index ?? 0, source.name);
  const legacy = extensionOf<SpecularGlossiness>(source, 'KHR_materials_pbrSpecularGlossiness');
  const converted = legacy && toMetalRough(legacy, name);
  const pbr = converted?.pbr ?? source.pbrMetallicRoughness ?? {};

  const slots = {
    colorMap: pbr.baseColorTexture,
    metalRoughMap: pbr.metallicRoughnessTexture,
    normalMap: source.normalTexture,
    occlusionMap: source.occlusionTexture,
    emissiveMap: source.emissiveTexture,
  } satisfies Record<MapSlot, unknown>;
  const maps = Object.entries(slots).flatMap(([slot, info]) => {
    const plan = planTexture(json, info);
    return plan ? [[slot as MapSlot, plan] as const] : [];
  });
  const used = [...new Set(maps.map(([, plan]) => plan.texCoord))];
  return {
    factors: readFactors(source, pbr, name),
    maps,
    texCoords: used.every((set) => set < 2) ? [0, 1] : used,
    glossiness: converted?.glossiness ?? null,
  };
}

function readFactors(source: GLTF.IMaterial, pbr: GLTF.IMaterialPbrMetallicRoughness, name: string): Material {
  const extended = (extension: string, field: string): unknown =>
    extensionOf<Record<string, unknown>>(source, `KHR_materials_${extension}`)?.[field];
  const amount = (value: unknown, fallback: number, field: string, max = 1): number =>
    clamp(number(value, fallback, `the ${field} of ${name}`), 0, max);

  const [red, green, blue, alpha] = numbers(pbr.baseColorFactor, [1, 1, 1, 1], `the colour of ${name}`);
  const emissive = numbers<Vec3>(source.emissiveFactor, [0, 0, 0], `the emissive colour of ${name}`);
  const strength = amount(extended('emissive_strength', 'emissiveStrength'), 1, 'emissive strength', Infinity);
  const tint = numbers(extended('specular', 'specularColorFactor'), [1, 1, 1], `the specular colour of ${name}`);
  const alphaMode = ALPHA_MODES[source.alphaMode ?? ''] ?? 'opaque';
  return {
    name: source.name ?? null,
    color: [red, green, blue],
    opacity: alphaMode === 'opaque' ? 1 : clamp(alpha, 0, 1),
    alphaMode,
    alphaCutoff: amount(source.alphaCutoff, 0.5, 'alpha cutoff', Infinity),
    roughness: amount(pbr.roughnessFactor, 1, 'roughness'),
    metalness: amount(pbr.metallicFactor, 1, 'metalness'),
    specular: amount(extended('specular', 'specularFactor'), 1, 'specular factor') * clamp(Math.max(...tint), 0, 1),
    ior: amount(extended('ior', 'ior'), 1.5, 'index of refraction', Infinity),
    transmission: amount(extended('transmission', 'transmissionFactor'), 0, 'transmission'),
    emissive: vec3.scale([0, 0, 0], emissive, strength),
    unlit: Boolean(extensionOf(source, 'KHR_materials_unlit')),
    doubleSided: Boolean(source.doubleSided),
    normalScale: number(source.normalTexture?.scale, 1, `the normal scale of ${name}`),
    occlusionStrength: amount(source.occlusionTexture?.strength, 1, 'occlusion strength'),
  };
}
