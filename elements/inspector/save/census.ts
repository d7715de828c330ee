/** A tag's name, then `name=value` for each attribute. */
export type Signature = string[];

/** A page may define a tag of its own long after the census, so every custom element is counted. */
export const isCustomName = (name: string): boolean => name.includes('-');

/** A page's custom elements, in order. */
export interface Outline {
  readonly signatures: Signature[];
  /** The index of the nearest tag around each, or -1. */
  readonly parents: number[];
}

/** Each tag as it was when first seen. What scripts do to it afterwards cannot hide which one it is. */
export interface Census extends Outline {
  /** -1 for a tag that a script was seen to make. */
  readonly places: WeakMap<Element, number>;
  /** Whether it began before any script of the page. */
  readonly precedesScripts: boolean;
}

/** `npm start` runs a copy of this module at the top of a page, and the kit then finds its census here. */
const SHARED = Symbol.for('meep-census');

/** The page's one census, which the first call begins. */
export function takeCensus(precedesScripts = false): Census {
  const page: Document & { [SHARED]?: Census } = document;
  if (page[SHARED]) return page[SHARED];
  const census: Census = { signatures: [], parents: [], places: new WeakMap(), precedesScripts };
  const { signatures, parents, places } = census;
  const note = (root: Node, isScripted?: unknown): void => {
    if (!(root instanceof Element)) return;
    for (const tag of [root, ...root.querySelectorAll('*')]) {
      if (!isCustomName(tag.localName) || places.has(tag)) continue;
      places.set(tag, isScripted ? -1 : signatures.length);
      if (isScripted) continue;
      let around = tag.parentElement;
      while (around && !places.has(around)) around = around.parentElement;
      parents.push((around && places.get(around)) ?? -1);
      signatures.push([tag.localName, ...tag.getAttributeNames().map((name) => `${name}=${tag.getAttribute(name)}`)]);
    }
  };
  note(page.documentElement);
  if (page.readyState === 'loading') {
    // Observers are told of the parser's work before a script starts, and of the script's while it is still current.
    const follow = (records: MutationRecord[]): void => {
      for (const { addedNodes } of records) for (const node of addedNodes) note(node, page.currentScript);
    };
    const observer = new MutationObserver(follow);
    observer.observe(page, { childList: true, subtree: true });
    const end = (): void => {
      follow(observer.takeRecords());
      observer.disconnect();
    };
    page.addEventListener('readystatechange', end, { once: true });
  }
  return (page[SHARED] = census);
}
