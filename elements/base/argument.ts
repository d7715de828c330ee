import type { Converter } from './converters.ts';
import { quote } from './problems.ts';

/** Reads the argument `name` of a tag's method as an attribute would be read, and throws if it is bad. */
export function parseArgument<T>(
  element: Element,
  method: string,
  name: string,
  converter: Converter<T>,
  given: unknown,
): T {
  const value = converter.parse(given, { element, attribute: name });
  if (value !== undefined) return value;
  throw new TypeError(`<${element.localName}> ${method}() ${quote(name, given)}: expected ${converter.expected}.`);
}
