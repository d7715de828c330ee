export interface StartTag {
  readonly startOffset: number;
  readonly endOffset: number;
}

export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

// These follow HTML's tokenizer, for which fewer characters are spaces than for `\s`.
const TAG_NAME = /<[^\t\n\f\r />]+/y;
const ATTRIBUTE =
  /([\t\n\f\r /]*)([^\t\n\f\r />][^\t\n\f\r />=]*)(?:([\t\n\f\r ]*=[\t\n\f\r ]*)("[^"]*"|'[^']*'|[^\t\n\f\r >]*))?/y;

const ESCAPES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
  '\r': '&#13;',
  '\n': '&#10;',
};

/** Writes a value in the quotes that the old one had, or bare if the old one was and the new one can be. */
function written(value: string, old = '"'): string {
  const quote = old[0] === "'" ? "'" : '"';
  if (old && !old.startsWith(quote) && /^[\w#.%-]+$/.test(value)) return value;
  return quote + value.replace(new RegExp(`[&<>\r\n${quote}]`, 'g'), (character) => ESCAPES[character]) + quote;
}

/** The edits that give a start tag those attributes. A new one goes last, on its own line if the last one has its own. */
export function spliceAttributes(source: string, tag: StartTag, changes: ReadonlyMap<string, string | null>): Splice[] {
  const splices: Splice[] = [];
  const missing = new Map(changes);
  TAG_NAME.lastIndex = tag.startOffset;
  TAG_NAME.test(source);
  let end = (ATTRIBUTE.lastIndex = TAG_NAME.lastIndex);
  let separator = ' ';
  let opensValue = false;
  for (let match; (match = ATTRIBUTE.exec(source));) {
    const [, space, spelt, equals, old] = match;
    const name = spelt.toLowerCase();
    const value = changes.get(name);
    const start = end;
    end = ATTRIBUTE.lastIndex;
    separator = /\r?\n[\t ]*$/.exec(space)?.[0] ?? ' ';
    opensValue = old === '' && value === undefined;
    // Only the first of a repeated name counts, but to remove it the others must go too.
    if (value === null) splices.push({ start, end, text: /[\t\n\f\r >]/.test(source[end]) ? '' : ' ' });
    else if (value !== undefined && missing.has(name)) {
      const text = equals ? written(value, old) : `=${written(value)}`;
      splices.push({ start: end - (old?.length ?? 0), end, text });
    }
    missing.delete(name);
  }
  const added = [...missing].map(([name, value]) =>
    value === null ? '' : separator + name + (value && `=${written(value)}`),
  );
  // After a bare `name=`, whatever follows would become its value.
  if (added.some(Boolean)) splices.push({ start: end, end, text: (opensValue ? '""' : '') + added.join('') });
  return splices;
}
