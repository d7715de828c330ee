// Lays `<meep-material>`s over the material of a file.
import type { Material } from '../../../engine/graphics/materials/material.ts';
import type { Body } from '../../../engine/world/body.ts';
import { MATERIAL_ATTRIBUTES, TILING, type Draft, type Surface } from '../material-attributes.ts';
import { layValues } from '../tag-material.ts';
import { layMaps } from './lay-maps.ts';
import { mergedSurface } from './merged-surface.ts';
import { repeated, sizedOn, tileSizeOf, watchScale, worldScale } from './tile-size.ts';

/** The size of tile that a material is yet to be given, since that depends on the mesh. */
const tileSizes = new WeakMap<Material, readonly number[]>();

/** A material with what the page has written laid over it, the last tag on top. With nothing written, it is the same one. */
export function overlay(under: Material, tags: readonly { readonly material: Surface }[]): Material {
  if (!tags.length) return under;
  const surface = mergedSurface(tags.map(({ material }) => material).reverse());
  const { values } = surface;
  if (![...MATERIAL_ATTRIBUTES.map(({ key }) => key), ...TILING].some((key) => values.isWritten(key))) return under;
  const material: Draft = { ...under };
  layValues(material, values);
  // A tag has no attribute for the alpha mode: it follows from the opacity and the texture.
  const setsOpacity = (values.color[3] ?? 1) < 1 || values.isWritten('opacity');
  if (setsOpacity && material.opacity < 1) material.alphaMode = 'blend';
  layMaps(material, surface, false);
  if (setsOpacity && material.opacity === 1 && material.alphaMode === 'blend' && !material.colorMap)
    material.alphaMode = 'opaque';
  const size = tileSizeOf(values, material);
  if (!size) return repeated(material, values, false);
  tileSizes.set(material, size);
  return material;
}

/** Gives a part of a body what `overlay` made. Tiles that have a size keep it as the body is scaled. */
export function paintPart(body: Body, part: number, material: Material): void {
  const { node, geometry } = body;
  const size = tileSizes.get(material);
  const primitive = size && geometry.kind === 'mesh' && geometry.primitives[part];
  const painted = primitive ? sizedOn(material, size, primitive, worldScale(node)) : material;
  if (painted !== body.materials[part]) body.materials = body.materials.with(part, painted);
  watchScale(node, part, primitive ? () => body.materials[part] === painted && paintPart(body, part, material) : null);
}
