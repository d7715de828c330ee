import type { Converter } from './converters.ts';

export interface AttributeSpec {
  readonly property: string;
  readonly attribute: string;
  readonly converter: Converter<unknown>;
  /** The default, or a function of the element that gives it. */
  readonly fallback: unknown;
}

/** What `@attribute` needs of an element. */
interface AttributeHost {
  getProperty(spec: AttributeSpec): unknown;
  setProperty(spec: AttributeSpec, value: unknown): void;
}

const specsByClass = new WeakMap<object, Map<string, AttributeSpec>>();

/** A class's attributes by name, inherited ones included. */
export function attributesOf(type: object): Map<string, AttributeSpec> {
  let specs = specsByClass.get(type);
  if (!specs) {
    const parent = Object.getPrototypeOf(type) as object | null;
    specsByClass.set(type, (specs = new Map(parent && attributesOf(parent))));
  }
  return specs;
}

export function defineAccessor(prototype: object, key: string, spec: AttributeSpec): void {
  Object.defineProperty(prototype, key, {
    configurable: true,
    enumerable: true,
    get(this: AttributeHost) {
      return this.getProperty(spec);
    },
    set(this: AttributeHost, value: unknown) {
      this.setProperty(spec, value);
    },
  });
}

/** @internal */
export const attributeName = (property: string): string =>
  property.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/**
 * Declares a property and its kebab-case attribute. Lit's `@property` would turn a bad number into `NaN`, skip a
 * repeated value, and apply changes only after the script that made them has gone on to query the scene.
 */
export function attribute<T, Host>(converter: Converter<T>, fallback: NoInfer<T> | null | ((element: Host) => T)) {
  return (prototype: Host & object, property: string): void => {
    const name = attributeName(property);
    const spec: AttributeSpec = { property, attribute: name, converter, fallback };
    attributesOf(prototype.constructor).set(name, spec);
    defineAccessor(prototype, property, spec);
  };
}
