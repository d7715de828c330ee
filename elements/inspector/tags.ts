import { TAG_NAME } from './tag-name.ts';

export const isTag = ({ localName }: Element): boolean => TAG_NAME.test(localName) && localName !== 'meep-inspector';

/** The nearest tags inside an element, through plain wrappers and open shadow roots. */
export function tagsIn(element: Element | ShadowRoot): Element[] {
  const inner = element instanceof Element && !TAG_NAME.test(element.localName) && element.shadowRoot;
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
