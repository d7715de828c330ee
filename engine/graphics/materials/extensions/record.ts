// Where the values and maps of the extensions lie for a shader. Each extension has a place of its own, so that its WGSL
// is the same whichever others a material has.
import type { Material } from '../material.ts';
import type { MapProperty, ValueProperty } from '../property.ts';
import { EXTENSION_NAMES, type ExtensionName, type MaterialExtension } from './extension.ts';

type Properties = MaterialExtension['properties'];

const WORDS_EACH = 8;
export const MAPS_EACH = 3;
export const EXTENSION_WORDS = WORDS_EACH * EXTENSION_NAMES.length;

export const firstWordOf = (name: ExtensionName): number => WORDS_EACH * EXTENSION_NAMES.indexOf(name);

export const valuesIn = (properties: Properties): [string, ValueProperty][] =>
  Object.entries(properties).filter((entry): entry is [string, ValueProperty] => entry[1].kind !== 'map');

export const mapsIn = (properties: Properties): [string, MapProperty][] =>
  Object.entries(properties).filter((entry): entry is [string, MapProperty] => entry[1].kind === 'map');

/** Writes one extension's values, one after another, into a record of `EXTENSION_WORDS`. */
export function writeExtension(
  record: Float32Array,
  name: ExtensionName,
  properties: Properties,
  material: Material,
): void {
  const numbers = valuesIn(properties).flatMap(([key, property]) => {
    const value = (material[key as keyof Material] ?? property.fallback) as number | number[];
    return property.kind === 'factor' && property.stored ? property.stored.from(value as number) : value;
  });
  record.set(numbers, firstWordOf(name));
}
