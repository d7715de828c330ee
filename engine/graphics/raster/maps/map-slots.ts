// Which map is bound where. WebGPU promises a shader only 16 textures, so a map has no binding of its own: the maps
// that a material has fill the slots in order, and the pipeline's overrides say which is in which.
import { CORE_MAPS, type MapName, type Material } from '../../materials/material.ts';

/** The maps of a material's extensions come after these, in a group that only the forward pass binds. */
export const MAP_SLOTS = CORE_MAPS.length;

/** The value of a map's override when the material lacks that map. */
export const NO_MAP = 255;

/** The maps that the tracers' atlas holds, in the order of their records. */
export const TRACED_MAPS = CORE_MAPS.filter(([, { rasterOnly }]) => !rasterOnly);

/** A property's name as WGSL spells a constant: `colorMap` is `COLOR_MAP`. */
export const constantName = (name: string): string => name.replace(/[A-Z]/g, '_$&').toUpperCase();

/** The core maps of a material, by slot. */
export function slotsOf(material: Material): MapName[] {
  const slots: MapName[] = [];
  for (const [name] of CORE_MAPS) if (material[name]) slots.push(name);
  return slots;
}

/** Two bits a slot, which say which pair of sets of texture coordinates its map reads. */
export const uvPairsOf = (material: Material, slots: readonly MapName[]): number =>
  slots.reduce((bits, name, slot) => bits | (((material[name]?.uvSet ?? 0) >> 1) << (2 * slot)), 0);

/** The overrides of maps.wgsl that say which map is in which slot. */
export const slotConstants = (slots: readonly MapName[]): Record<string, number> =>
  Object.fromEntries(slots.map((name, slot) => [constantName(name), slot]));

/** The part of a batch's style that its material's maps decide. */
export function mapStyleOf(material: Material): { maps: MapName[]; uvPairs: number } {
  const maps = slotsOf(material);
  return { maps, uvPairs: uvPairsOf(material, maps) };
}
