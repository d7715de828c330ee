import { KIT_TAGS } from '../base/define.ts';

/** The bar may come from a bundle of its own, and any tag may not have loaded yet, so these are known by name. */
const BUILT_IN_NAME = /^(meep|audio|acoustic)-|^(probe-gi|sdf-proxy|segmented-resource-bar)$/;

/** True for a built-in tag, and for one that the page has made with `meep-elements/extend`. */
export const isTagName = (name: string): boolean => BUILT_IN_NAME.test(name) || KIT_TAGS.has(name);

export const isTag = ({ localName }: Element): boolean => isTagName(localName) && localName !== 'meep-inspector';

/** The nearest tags inside an element, through plain wrappers and open shadow roots. */
export function tagsIn(element: Element | ShadowRoot): Element[] {
  const inner = element instanceof Element && !isTagName(element.localName) && element.shadowRoot;
  return [...(inner ? inner.children : []), ...element.children].flatMap((child) =>
    isTag(child) ? child : tagsIn(child),
  );
}

/** A tag and all those inside it, in order. */
export const allTags = (tag: Element): Element[] => [tag, ...tagsIn(tag).flatMap(allTags)];

export function tagAround({ parentNode }: Element): Element | null {
  const parent = parentNode instanceof ShadowRoot ? parentNode.host : parentNode;
  if (!(parent instanceof Element)) return null;
  return isTag(parent) ? parent : tagAround(parent);
}

/** What tells a tag from its siblings. */
export function hintOf(tag: Element): string {
  if (tag.id) return `#${tag.id}`;
  const [name, file, kind] = [['name', 'label'], ['src'], ['sound', 'type', 'operation']].map((names) =>
    names.map((each) => tag.getAttribute(each)).find(Boolean),
  );
  return (name ?? file?.split('/').pop() ?? kind ?? '').slice(0, 40);
}

export const labelOf = (tag: Element): string => `${tag.localName} ${hintOf(tag)}`.trim();
