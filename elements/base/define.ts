/** The kit's own tags that have been loaded, by name. */
export const KIT_TAGS = new Map<string, CustomElementConstructor>();

/** Defines a tag, unless another copy of the kit already has. */
export function define(name: string, type: CustomElementConstructor): void {
  KIT_TAGS.set(name, type);
  if (!globalThis.customElements?.get(name)) globalThis.customElements?.define(name, type);
}
