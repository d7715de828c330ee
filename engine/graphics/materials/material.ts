import type { ExtensionProperties } from './extensions/fields.ts';
import { PROPERTIES } from './properties.ts';
import type { MapProperty, Property, ValueProperty } from './property.ts';
import type { Texture } from './texture.ts';

type Properties = typeof PROPERTIES;
type NamesOf<Of, Kind> = { [Name in keyof Of]: Of[Name] extends Kind ? Name : never }[keyof Of];

export type ValueName = NamesOf<Properties, ValueProperty>;
export type MapName = NamesOf<Properties, MapProperty> | NamesOf<ExtensionProperties, MapProperty>;
type ExtensionValueName = Exclude<NamesOf<ExtensionProperties, ValueProperty>, ValueName>;

type Values = { readonly [Name in keyof Pick<Properties, ValueName>]: Properties[Name]['fallback'] };
type ExtensionValues = { readonly [Name in ExtensionValueName]?: ExtensionProperties[Name]['fallback'] };
type Maps = { readonly [Name in MapName]?: Texture };

/** glTF's metallic-roughness model. Colours are linear. To change a material, give the body a new one. */
export interface Material extends Values, ExtensionValues, Maps {}

const entries: [string, Property][] = Object.entries(PROPERTIES);

/** The properties that every material has a value for, by name. */
export const VALUES = entries.filter(
  (entry): entry is [ValueName, ValueProperty] => entry[1].kind !== 'map' && entry[1].kind !== 'multiplier',
);

export const isMap = (entry: [string, Property]): entry is [MapName, MapProperty] => entry[1].kind === 'map';

/** The maps that every renderer reads. */
export const CORE_MAPS = entries.filter(isMap);

/** Those, and then the maps of each extension that has loaded. No material can have any other. */
export const MAPS = [...CORE_MAPS];

/** A material without maps. */
export const materialFrom = (valueOf: (property: ValueProperty) => unknown): Material =>
  Object.fromEntries(VALUES.map(([name, property]) => [name, valueOf(property)])) as Values;

export const DEFAULT_MATERIAL = materialFrom(({ fallback }) => fallback);

export const hasMaps = (material: Material): boolean => MAPS.some(([name]) => material[name]);

export function withoutMaps(material: Material): Material {
  const bare = { ...material };
  for (const [name] of MAPS) delete bare[name];
  return bare;
}

/** Whether it is glass or blended, so that a ray may go on past it. */
export const isSeeThrough = ({ alphaMode, transmission, unlit }: Material): boolean =>
  alphaMode === 'blend' || (transmission > 0 && !unlit);
