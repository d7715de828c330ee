// A story's elements as HTML that can be pasted into a page at the project's root.

const VOID = ['input', 'img', 'br', 'link'];
const WIDTH = 100;

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

function attributeText({ name, value }) {
  const text = escaped(value.replace(/^media\//, 'stories/assets/')).replaceAll('"', '&quot;');
  return value === '' ? name : `${name}="${text}"`;
}

/** Its lines. Comments, which are Lit's markers, give none. */
function linesOf(node) {
  if (node instanceof Text) return node.data.trim() ? [escaped(node.data.trim().replace(/\s+/g, ' '))] : [];
  if (!(node instanceof HTMLElement)) return [];
  const open = `<${[node.localName, ...[...node.attributes].map(attributeText)].join(' ')}>`;
  if (VOID.includes(node.localName)) return [open];
  const close = `</${node.localName}>`;
  const inside = [...node.childNodes].flatMap(linesOf);
  const isShort = !inside.length || (!node.children.length && open.length + inside.join(' ').length < WIDTH);
  return isShort ? [open + inside.join(' ') + close] : [open, ...inside.map((line) => `  ${line}`), close];
}

export const markupOf = (...nodes) => nodes.flatMap(linesOf).join('\n');
