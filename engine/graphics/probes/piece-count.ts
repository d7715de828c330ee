// An emitter is sampled in pieces that each glow evenly. How many it has limits which emitters are strong.
import { identityOf } from '../../core/identity.ts';
import type { Primitive } from '../../world/mesh.ts';
import type { Material } from '../materials/material.ts';
import type { Texture } from '../materials/texture.ts';

/** A mapped emitter is cut into about this many, if it has fewer triangles. */
export const MAPPED_PIECES = 512;

export const mapsOf = ({ emissiveMap, colorMap, alphaMode }: Material): (Texture | undefined)[] => [
  emissiveMap,
  alphaMode === 'opaque' ? undefined : colorMap,
];

/** A key that is equal for materials which cut a primitive alike. */
export function piecesKey(material: Material): string {
  const maps = mapsOf(material).map((map) => map && [identityOf(map.image), map.wrap, map.uvSet, map.transform]);
  const { alphaMode, alphaCutoff, opacity, doubleSided } = material;
  return JSON.stringify([maps, alphaMode, alphaMode === 'mask' && alphaCutoff / opacity, doubleSided]);
}

/** The most pieces that one side of a primitive can be cut into. */
export const mostPieces = ({ indices }: Primitive, material: Material): number =>
  indices.length / 3 + (mapsOf(material).some(Boolean) ? 2 * MAPPED_PIECES : 0);
