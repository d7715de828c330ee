/** The tags that this copy of the kit has been asked to define, by name. */
export const KIT_TAGS = new Map<string, CustomElementConstructor>();

/** Marks the classes of the built-in tags, in a way that every copy of the kit in a page can read. */
const BUILT_IN = Symbol.for('meep-elements.built-in');

export const isBuiltIn = (type: object): boolean => Object.hasOwn(type, BUILT_IN);

/** Defines a built-in tag. */
export function define(name: string, type: CustomElementConstructor): void {
  Object.defineProperty(type, BUILT_IN, { value: true });
  register(name, type);
}

/** Defines a tag if its name is free. It never throws for a name that is taken, so the tags after it still load. */
export function register(name: string, type: CustomElementConstructor): void {
  if (!KIT_TAGS.has(name)) KIT_TAGS.set(name, type);
  const holder = globalThis.customElements?.get(name);
  if (!holder) return globalThis.customElements?.define(name, type);
  // A second copy of the kit leaves the tags to the first, and they work all the same.
  if (holder === type || (isBuiltIn(holder) && isBuiltIn(type))) return;
  const cause = isBuiltIn(holder) ? 'the kit has a tag of that name' : 'another library or script took that name first';
  console.warn(`meep-elements: <${name}> was not defined, since ${cause}. The other tags work as usual.`);
}
