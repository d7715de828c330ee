import type { MaterialExtension } from '../../materials/extensions/extension.ts';
import { EXTENSIONS } from '../../materials/extensions/extensions.ts';
import { EXTENSION_WORDS, mapsIn, writeExtension } from '../../materials/extensions/record.ts';
import type { MapName } from '../../materials/material.ts';
import type { Texture } from '../../materials/texture.ts';
import type { Batch } from '../scene/batches.ts';
import { EXTENSION_SLOTS } from './bindings.ts';
import { constantName, MAP_SLOTS } from './map-slots.ts';
import { TRANSFORM } from './map-transform.ts';
import { writeTransform } from './write-transform.ts';

const PAIRS_AT = EXTENSION_WORDS + EXTENSION_SLOTS * TRANSFORM.length;

export interface ExtensionRecord {
  /** The `Extensions` of extended.wgsl. */
  readonly record: Float32Array<ArrayBuffer>;
  /** The core maps, and then those of the extensions. */
  readonly slots: [name: MapName, slot: number][];
  /** The overrides that say which of the latter is in which slot. */
  readonly constants: Record<string, number>;
}

/** The code of the batch's extensions must have arrived. */
export function extensionRecordOf({ material, style }: Batch): ExtensionRecord {
  const slots = style.maps.map((name, slot): [MapName, number] => [name, slot]);
  const record = new Float32Array(PAIRS_AT + 4 * EXTENSION_SLOTS);
  const constants: Record<string, number> = {};
  for (const extension of style.extensions) {
    const { properties } = EXTENSIONS[extension].code.current as MaterialExtension;
    writeExtension(record, extension, properties, material);
    for (const name of mapsIn(properties).map(([name]) => name as MapName)) {
      const [map, index] = [material[name] as Texture, Object.keys(constants).length];
      if (!map) continue;
      slots.push([name, (constants[constantName(name)] = MAP_SLOTS + index)]);
      writeTransform(record, EXTENSION_WORDS + index * TRANSFORM.length, map);
      record[PAIRS_AT + 4 * index] = (map.uvSet ?? 0) >> 1;
    }
  }
  return { record, slots, constants };
}
