// The attributes that follow from the description of a material, for the shapes and for `<meep-material>`.
import { DEFAULT_MATERIAL } from '../../engine/graphics/materials/material.ts';
import { PROPERTIES } from '../../engine/graphics/materials/properties.ts';
import type { AttributeKind, Property } from '../../engine/graphics/materials/property.ts';
import { attribute } from '../base/attribute.ts';
import { color, type Color } from '../base/color.ts';
import { amount, flag, fraction, url, type Converter } from '../base/converters.ts';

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
    : ValueOfKind[AttributeOf<Properties[Name]> & AttributeKind];
};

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

/** A grey would darken a texture. */
const defaultColor = ({ texture }: MaterialAttributes): Color => (texture ? [1, 1, 1] : [...DEFAULT_MATERIAL.color]);

/** @internal Declares them all on a class. Its type gets them from an interface that extends `MaterialAttributes`. */
export function declareMaterialAttributes({ prototype }: { prototype: MaterialAttributes }): void {
  for (const { key, property } of MATERIAL_ATTRIBUTES) {
    if (property.kind === 'map') attribute(url, null)(prototype, key);
    else if (property.attribute)
      attribute(CONVERTERS[property.attribute], key === 'color' ? defaultColor : property.fallback)(prototype, key);
  }
}
