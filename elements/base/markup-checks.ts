/** What authors bring from other kits, and the attribute that does the job here. */
const OTHER_NAMES: Readonly<Record<string, string>> = {
  pos: 'position',
  url: 'src',
  href: 'src',
  metallic: 'metalness',
  castshadow: 'shadows',
};

/** HTML's global attributes, what frameworks leave behind, and `name`, by which the inspector lists any tag. */
const COMMON_NAMES = `accesskey anchor autocapitalize autocorrect autofocus class contenteditable dir draggable
  elementtiming enterkeyhint exportparts focusgroup headingoffset headingreset hidden id inert inputmode is itemid
  itemprop itemref itemscope itemtype lang nonce part popover role slot spellcheck style tabindex title translate
  virtualkeyboardpolicy writingsuggestions xmlns key ref defer-hydration name`.split(/\s+/);

/** Event handlers, the prefixes of frameworks, and their bindings, which have signs in them. */
const COMMON_FORMS = /^(on(?!ce$)|_|(data|aria|ng|v|x|hx|b|c|s|au|up|phx|lwc|svelte|astro)-)|[:@.[(*#?$]/;

/** Whether any element may have this attribute. */
export const isCommonAttribute = (name: string): boolean => COMMON_NAMES.includes(name) || COMMON_FORMS.test(name);

/** Edits between two words, a swap of neighbours counting as one (optimal string alignment). */
export function editDistance(a: string, b: string): number {
  const rows = [[...Array(b.length + 1).keys()]];
  for (let i = 1; i <= a.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
      }
    }
  }
  return rows[a.length][b.length];
}

/** The known name that an unknown one was probably meant to be. */
export function nearMiss(name: string, known: readonly string[]): string | undefined {
  if (name.length > 40) return undefined;
  const bare = name.replace(/[-_]/g, '');
  let best = known.find((candidate) => candidate === OTHER_NAMES[bare]);
  let bestDistance = bare.length > 5 ? 3 : bare.length > 2 ? 2 : 1;
  for (const candidate of known) {
    const distance = editDistance(bare, candidate.replaceAll('-', ''));
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  return best;
}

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
