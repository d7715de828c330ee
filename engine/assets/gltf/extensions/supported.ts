// A file that names no extension never fetches this.
import { EXTENSION_NAMES } from '../../../graphics/materials/extensions/extension.ts';
import { MAPS, VALUES } from '../../../graphics/materials/material.ts';
import type { Gltf } from '../json.ts';
import { gltfName, readerOf } from '../materials.ts';

/** The extensions that have a folder, and those that the core properties look into when they read an empty material. */
export function materialExtensions(): string[] {
  const pointers = MAPS.map(([, { gltf }]) => gltf);
  const empty = readerOf((pointer) => void pointers.push(pointer), '');
  for (const [, property] of VALUES) property.gltf(empty);
  const read = pointers.flatMap((pointer) => /^extensions\/(\w+)/.exec(pointer)?.[1] ?? []);
  return [...read, ...EXTENSION_NAMES.map(gltfName)];
}

const SUPPORTED = new Set([
  ...materialExtensions(),
  'EXT_mesh_gpu_instancing',
  'EXT_meshopt_compression',
  'EXT_texture_avif',
  'EXT_texture_webp',
  'KHR_animation_pointer',
  'KHR_draco_mesh_compression',
  'KHR_lights_punctual',
  'KHR_materials_pbrSpecularGlossiness',
  'KHR_materials_variants',
  'KHR_mesh_quantization',
  'KHR_meshopt_compression',
  'KHR_node_visibility',
  'KHR_texture_basisu',
  'KHR_texture_transform',
  // Credits and licences, which change nothing that is drawn.
  'KHR_xmp',
  'KHR_xmp_json_ld',
]);

function describeUnsupported(names: readonly string[] = []): string | null {
  const missing = [...new Set(names)].filter((name) => !SUPPORTED.has(name));
  return missing.length ? `the unsupported extension${missing.length > 1 ? 's' : ''} ${missing.join(', ')}` : null;
}

/** Throws when a required extension is unsupported, and returns a warning when an optional one is. */
export function checkExtensions(json: Gltf): string[] {
  const required = describeUnsupported(json.extensionsRequired);
  if (required) throw new Error(`it requires ${required}`);
  const used = describeUnsupported(json.extensionsUsed);
  return used ? [`it is drawn without ${used}`] : [];
}
