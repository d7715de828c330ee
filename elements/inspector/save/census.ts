/** An element as a page's source has it: its name, then `name=value` for each attribute. */
export type Signature = string[];

/** The page as it was when its first inspector arrived, which is before most scripts have changed it. */
export const census = { signatures: [] as Signature[], places: new WeakMap<Element, number>() };

export function takeCensus(): void {
  const { signatures, places } = census;
  if (document.readyState === 'loading') document.addEventListener('readystatechange', takeCensus, { once: true });
  else if (!signatures.length) {
    for (const element of document.querySelectorAll('*')) {
      const attributes = [...element.attributes].map(({ name, value }) => `${name}=${value}`);
      places.set(element, signatures.push([element.localName, ...attributes]) - 1);
    }
  }
}
