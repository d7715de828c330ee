import type { GLTF } from '@gltf-transform/core';
import { clamp } from '../../core/scalar.ts';
import { EXTENSION_NAMES, type ExtensionName } from '../../graphics/materials/extensions/extension.ts';
import { EXTENSIONS } from '../../graphics/materials/extensions/extensions.ts';
import { MAPS, materialFrom, type MapName, type Material } from '../../graphics/materials/material.ts';
import type { GltfMaterial } from '../../graphics/materials/property.ts';
import { extensionOf, label, lookUp, number, numbers, type Gltf } from './json.ts';
import type { toMetalRough } from './extensions/specular-glossiness.ts';
import type { planTexture, TexturePlan } from './textures.ts';

/** A material whose images are yet to be loaded. */
export interface MaterialPlan {
  readonly factors: Material;
  readonly maps: readonly (readonly [MapName, TexturePlan])[];
  /** The `TEXCOORD_n` that become a primitive's sets, in order. The colour map's is among the first two. */
  readonly texCoords: readonly number[];
  /** When its `metalRoughMap` is still a map of glossiness, the factor on that. */
  readonly glossiness: number | null;
}

/** The parts of reading a material that are fetched only for a file that uses them. */
export interface MaterialReaders {
  planTexture?: typeof planTexture;
  toMetalRough?: typeof toMetalRough;
}

function valueAt(source: unknown, pointer: string): unknown {
  return pointer.split('/').reduce((owner, key) => (owner as Record<string, unknown> | undefined)?.[key], source);
}

/** Reads a material through `at`. `name` is for errors. */
export function readerOf(at: GltfMaterial['at'], name: string): GltfMaterial {
  const field = (pointer: string): string => `the ${pointer.slice(pointer.lastIndexOf('/') + 1)} of ${name}`;
  return {
    at,
    number: (pointer, fallback, min = 0, max = 1) => clamp(number(at(pointer), fallback, field(pointer)), min, max),
    numbers: (pointer, fallback) => numbers(at(pointer), fallback, field(pointer)),
  };
}

/** It is read by way of the specular extension. */
const LEGACY = 'KHR_materials_pbrSpecularGlossiness';

export const gltfName = (name: ExtensionName): string => `KHR_materials_${name}`;

const extensionsIn = (material: GLTF.IMaterial): ExtensionName[] =>
  EXTENSION_NAMES.filter(
    (name) => extensionOf(material, gltfName(name)) ?? (name === 'specular' && extensionOf(material, LEGACY)),
  );

/** Fetches the code of a file's material extensions, which `planMaterial` needs. */
export const loadMaterialExtensions = ({ materials = [] }: Gltf): Promise<unknown> =>
  Promise.all(materials.flatMap(extensionsIn).map((name) => EXTENSIONS[name].code.load()));

/** Without an index, glTF's default material. */
export function planMaterial(json: Gltf, index: number | undefined, readers: MaterialReaders): MaterialPlan {
  const written: GLTF.IMaterial = index === undefined ? {} : lookUp(json.materials, index, 'material');
  const name = label('material', index ?? 0, written.name);
  const converted = readers.toMetalRough?.(written, name);
  const source = converted?.material ?? written;
  const reader = readerOf((pointer) => valueAt(source, pointer), name);

  const maps = MAPS.flatMap(([slot, { gltf }]) => {
    const info = reader.at(gltf) as GLTF.ITextureInfo | undefined;
    if (!info) return [];
    // A reference to a texture that is not there is an error even in a file that has none.
    const texture = lookUp(json.textures, info.index, 'texture');
    const plan = readers.planTexture?.(json, texture, info);
    return plan ? [[slot, plan] as const] : [];
  });
  const used = [...new Set(maps.map(([, plan]) => plan.texCoord))];
  const extended = extensionsIn(source)
    .flatMap((extension) => Object.entries(EXTENSIONS[extension].code.current?.properties ?? {}))
    .flatMap(([key, property]) =>
      'gltf' in property && property.kind !== 'map' ? [[key, property.gltf(reader)]] : [],
    );
  return {
    factors: { ...materialFrom((property) => property.gltf(reader)), ...(Object.fromEntries(extended) as object) },
    maps,
    texCoords: used.every((set) => set < 2) ? [0, 1] : used,
    glossiness: converted?.glossiness ?? null,
  };
}
