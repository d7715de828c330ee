import { attribute, attributesOf } from './attribute.ts';

/** Gives a class some attributes of another, which it does not extend. */
export function shareAttributes(from: object, to: { prototype: object }, properties: readonly string[]): void {
  for (const { property, converter, fallback } of attributesOf(from).values()) {
    if (properties.includes(property)) attribute(converter, fallback)(to.prototype, property);
  }
}
