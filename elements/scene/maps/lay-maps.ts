import { MAPS, type MapName, type Material } from '../../../engine/graphics/materials/material.ts';
import { usedAs } from '../../../engine/graphics/materials/texture-use.ts';
import type { Texture } from '../../../engine/graphics/materials/texture.ts';
import { MATERIAL_ATTRIBUTES, type Draft, type Surface } from '../material-attributes.ts';

/** An image that lies once over a face must not bleed in at the far edge. */
const ONCE: Partial<Texture> = { wrap: ['clamp-to-edge', 'clamp-to-edge'] };

/** More tiles than this could overflow 32 bits. */
const MOST_TILES = 1e9;

/** Gives a material the images of a surface. `isWhole` is false for a material that came from a file. */
export function layMaps(material: Draft, { values, images }: Surface, isWhole: boolean): void {
  const { colorMap } = material;
  for (const { key, name } of MATERIAL_ATTRIBUTES) {
    const loaded = images?.get(key);
    if (!loaded) continue;
    const under = material[name as MapName];
    const image = key === 'roughnessMap' ? usedAs(loaded, { kind: 'roughness', replaces: under?.image }) : loaded;
    material[name as MapName] = { ...(isWhole ? ONCE : (under ?? colorMap)), image };
  }
  if (isWhole && images?.has('roughnessMap')) material.roughness = values.roughness;
  const glows = material.emissive.some(Boolean);
  const [setsGlow, hasTexture] = [values.isWritten('emissive'), images?.has('texture')];
  if (images?.has('emissiveMap') && !glows && !setsGlow) {
    const { emissiveIntensity: white } = values;
    material.emissive = [white, white, white];
  }
  if (glows && material.colorMap && (setsGlow || hasTexture)) material.emissiveMap ??= material.colorMap;
  if (hasTexture && material.alphaMode === 'opaque') material.alphaMode = 'mask';
}

/** The material with each map tiled `countOf(map)` times as often, across and down. */
export function tiled(material: Material, countOf: (map: Texture) => readonly number[], staysWithin = false): Material {
  const result: Draft = { ...material };
  const { occlusionMap, metalRoughMap } = material;
  const packed =
    metalRoughMap?.image.use?.kind === 'roughness' ? metalRoughMap.image.use.replaces : metalRoughMap?.image;
  for (const [name] of MAPS) {
    const map = material[name];
    // These were baked for the mesh, unless the occlusion is a channel of a pattern.
    if (!map || name === 'thicknessMap' || (name === 'occlusionMap' && occlusionMap?.image !== packed)) continue;
    const [across, down] = countOf(map).map((count) => Math.min(count || 1, MOST_TILES));
    const [a, b, c, d, e, f] = map.transform ?? [1, 0, 0, 0, 1, 0];
    const [wrapU, wrapV] = [across, down].map((count, axis) => {
      const wrap = map.wrap?.[axis] ?? 'repeat';
      return wrap !== 'clamp-to-edge' || (staysWithin && count <= 1) ? wrap : 'repeat';
    });
    const transform = [a * across, b * across, c * across, d * down, e * down, f * down] as const;
    result[name] = { ...map, wrap: [wrapU, wrapV], transform };
  }
  return result;
}
