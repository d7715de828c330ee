/** Defines a tag, unless another copy of the kit already has. */
export function define(name: string, type: CustomElementConstructor): void {
  if (!globalThis.customElements?.get(name)) globalThis.customElements?.define(name, type);
}
