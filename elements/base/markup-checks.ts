/** The usual ones of HTML's global attributes, and `name`, by which the inspector lists any tag. attribute-advice.ts has the rest. */
const COMMON_NAMES = 'class hidden id name part role slot style tabindex title'.split(' ');

/** Event handlers, the usual prefixes of frameworks, and their bindings, which have signs in them. */
const COMMON_FORMS = /^(on(?!ce$)|_|(data|aria|ng|v|x)-)|[:@.[(*#?$]/;

/** Whether an attribute plainly may stand on any element. */
export const isCommonAttribute = (name: string): boolean => COMMON_NAMES.includes(name) || COMMON_FORMS.test(name);

const DRAWN = 'meep-box, meep-plane, meep-sphere, meep-capsule, meep-cylinder, meep-model';

const indentBefore = ({ previousSibling }: Node): string | undefined =>
  previousSibling instanceof Text ? /\n([ \t]*)$/.exec(previousSibling.data)?.[1] : undefined;

/**
 * HTML has no self-closing custom tags: `<meep-camera/>` stays open until its parent closes. The slash is gone by
 * now, but it leaves an element with nothing after it, not even a line break, holding what was meant to follow it.
 */
export function swallowedTag(element: Element): Element | null {
  const { firstElementChild: child, parentElement: parent } = element;
  if (!child || !parent || element.nextSibling) return null;
  const indent = indentBefore(element);
  if (indent !== undefined) return indent === indentBefore(child) ? child : null;
  // On a single line, the sign is a camera or a light that holds everything there is to see.
  if (!element.matches('meep-camera, meep-light')) return null;
  const held = element.querySelector(DRAWN);
  return held === (element.closest('meep-scene') ?? parent).querySelector(DRAWN) ? held : null;
}
