// A story's elements as HTML that can be pasted into a page at the project's root.

const VOID = ['input', 'img', 'br', 'link'];
const WIDTH = 88;

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

function attributeText({ name, value }) {
  const text = escaped(value.replace(/^media\//, 'stories/assets/')).replaceAll('"', '&quot;');
  return value === '' ? name : `${name}="${text}"`;
}

/** The lines of a start tag, which wraps between attributes. */
function startTag({ localName, attributes }) {
  const lines = [`<${localName}`];
  for (const text of [...attributes].map(attributeText)) {
    if (lines.at(-1).length + text.length > WIDTH) lines.push(' ');
    lines.push(`${lines.pop()} ${text}`);
  }
  return lines.with(-1, `${lines.at(-1)}>`);
}

/** Its lines. Comments, which are Lit's markers, give none. */
function linesOf(node) {
  if (node instanceof Text) return node.data.trim() ? [escaped(node.data.trim().replace(/\s+/g, ' '))] : [];
  if (!(node instanceof HTMLElement)) return [];
  const open = startTag(node);
  if (VOID.includes(node.localName)) return open;
  const close = `</${node.localName}>`;
  const inside = [...node.childNodes].flatMap(linesOf);
  const last = open.at(-1) + inside.join(' ');
  const isShort = !inside.length || (!node.children.length && last.length < WIDTH);
  return isShort ? open.with(-1, last + close) : [...open, ...inside.map((line) => `  ${line}`), close];
}

export const markupOf = (...nodes) => nodes.flatMap(linesOf).join('\n');
