// The attributes that follow from the description of a material, for the shapes and for `<meep-material>`.
import { lerp } from '../../engine/core/scalar.ts';
import { DEFAULT_MATERIAL, type Material } from '../../engine/graphics/materials/material.ts';
import { PROPERTIES } from '../../engine/graphics/materials/properties.ts';
import type { AttributeKind, Property } from '../../engine/graphics/materials/property.ts';
import type { TextureImage } from '../../engine/graphics/materials/texture.ts';
import { attribute } from '../base/attribute.ts';
import { color, type Color } from '../base/color.ts';
import { amount, flag, fraction, number, url, type Converter } from '../base/converters.ts';

type Properties = typeof PROPERTIES;

interface ValueOfKind {
  fraction: number;
  amount: number;
  color: Color;
  flag: boolean;
}

type AttributeOf<Described extends Property> = NonNullable<Described['attribute']>;

/** A map's attribute has a name of its own, and any other has that of its property. */
type AttributeName<Name extends keyof Properties> = [AttributeOf<Properties[Name]>] extends [never]
  ? never
  : Properties[Name] extends { kind: 'map' }
    ? AttributeOf<Properties[Name]>
    : Name;

export type MaterialAttributes = {
  [Name in keyof Properties as AttributeName<Name>]: Properties[Name] extends { kind: 'map' }
    ? string | null
    : ValueOfKind[AttributeOf<Properties[Name]> & AttributeKind] | (Name extends 'thickness' ? null : never);
};

/** @internal The attributes that say how all of a tag's maps are tiled. */
export const TILING = ['textureRepeat', 'textureSize'] as const;

/** @internal */
export interface SurfaceValues extends Readonly<MaterialAttributes> {
  readonly textureRepeat: [number, number];
  readonly textureSize: number | [number, number] | null;
  isWritten(property: string): boolean;
}

/** @internal What a page says of a surface, and those of its images that have loaded. */
export interface Surface {
  readonly values: SurfaceValues;
  readonly images?: ReadonlyMap<keyof MaterialAttributes, TextureImage>;
}

/** @internal */
export type Draft = { -readonly [Name in keyof Material]: Material[Name] } & Record<string, unknown>;

/** @internal */
export interface MaterialAttribute {
  /** Its name on the tag. */
  readonly key: keyof MaterialAttributes;
  /** Its name in the description. */
  readonly name: string;
  readonly property: Property;
}

/** @internal */
export const MATERIAL_ATTRIBUTES = Object.entries<Property>(PROPERTIES).flatMap(
  ([name, property]): MaterialAttribute[] => {
    const key = (property.kind === 'map' ? property.attribute : name) as keyof MaterialAttributes;
    return property.attribute ? [{ key, name, property }] : [];
  },
);

const CONVERTERS: Record<AttributeKind, Converter<unknown>> = { fraction, amount, color, flag };

const grey = (value: number): Color => [value, value, value];

/** @internal Glass is expected to be smooth. */
export const plainRoughness = ({ transmission }: Readonly<MaterialAttributes>): number =>
  DEFAULT_MATERIAL.roughness * (1 - transmission);

/** The defaults that depend on other attributes. A factor multiplies its map, so under one it is 1. */
const FALLBACKS: Record<string, (tag: MaterialAttributes) => unknown> = {
  color: (tag) => grey(lerp(DEFAULT_MATERIAL.color[0], 1, tag.texture ? 1 : tag.transmission)),
  roughness: (tag) => (tag.roughnessMap ? 1 : plainRoughness(tag)),
  emissive: (tag) => grey(tag.emissiveMap ? 1 : 0),
  thickness: () => null,
};

/** @internal Declares them all on a class. Its type gets them from an interface that extends `MaterialAttributes`. */
export function declareMaterialAttributes({ prototype }: { prototype: MaterialAttributes }): void {
  for (const { key, property } of MATERIAL_ATTRIBUTES) {
    if (property.kind === 'map') attribute(url, null)(prototype, key);
    else if (property.attribute) {
      const converter = key === 'ior' ? number({ min: 1 }) : CONVERTERS[property.attribute];
      attribute(converter, FALLBACKS[key] ?? property.fallback)(prototype, key);
    }
  }
}
