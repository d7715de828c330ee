import { attribute } from '../base/attribute.ts';
import type { Converter } from '../base/converters.ts';
import type { AttributeDeclaration, PlacedElement } from '../base/placed-element.ts';

/** A page's own converter may throw for a bad value, as `JSON.parse` does. */
const forgiving = (converter: Converter<unknown>): Converter<unknown> => ({
  ...converter,
  parse(value, context) {
    try {
      return converter.parse(value, context);
    } catch {
      return undefined;
    }
  },
});

/** What is wrong with one entry of a class's `attributes`, if anything is. */
export function flawIn(property: string, declaration: AttributeDeclaration | undefined): string | null {
  if (!/^[a-z][a-zA-Z\d]*$/.test(property)) return 'expected the name of a property, in camelCase';
  const converter = declaration?.converter;
  if (typeof converter === 'function') return 'its converter has to be called, as in number()';
  const isConverter = typeof converter?.parse === 'function' && typeof converter.expected === 'string';
  return isConverter ? null : 'expected { converter, default }';
}

/** Does for a class's `attributes` what `@attribute` does for a built-in tag. */
export function declareAttributes({ attributes = {}, prototype }: typeof PlacedElement): void {
  for (const [property, declaration] of Object.entries(attributes)) {
    const converter = forgiving(declaration.converter);
    const given = declaration.default ?? null;
    // Text is read late, since a colour or a URL can only be read in a page.
    const read = (element: Element): unknown => converter.parse(given, { element, attribute: property }) ?? null;
    attribute(converter, typeof given === 'string' ? read : given)(prototype, property);
  }
}
