// What is said of unknown attributes. A page that has none never fetches this.
import { KIT_TAGS } from './define.ts';
import { nearMiss } from './near-miss.ts';
import { quote } from './problems.ts';

/** The rarer of HTML's global attributes, and what frameworks leave behind. */
const RARE_NAMES = `accesskey anchor autocapitalize autocorrect autofocus contenteditable dir draggable elementtiming
  enterkeyhint exportparts focusgroup headingoffset headingreset inert inputmode is itemid itemprop itemref itemscope
  itemtype lang nonce popover spellcheck translate virtualkeyboardpolicy writingsuggestions xmlns key ref
  defer-hydration`.split(/\s+/);

const RARE_PREFIXES = /^(hx|b|c|s|au|up|phx|lwc|svelte|astro)-/;

/** What to say of an attribute that is not among those `known` to its tag, if anything. */
export function problemWithAttribute(
  element: Element,
  name: string,
  value: string | null,
  known: readonly string[],
): string | null {
  if (RARE_NAMES.includes(name) || RARE_PREFIXES.test(name)) return null;
  const meant = nearMiss(name, known);
  // A page's own subclass may read any attribute.
  if (!meant && KIT_TAGS.get(element.localName) !== element.constructor) return null;
  return `${quote(name, value)}: no such attribute${meant ? `; did you mean "${meant}"?` : '.'}`;
}
