type Child = Node | string | null | false;

/** Strings among the children stay text. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

export function drawing(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export const button = (text: string, title: string, onclick: () => unknown): HTMLButtonElement =>
  make('button', { type: 'button', title, onclick }, text);

export const section = (name: string, title: Child, ...children: Child[]): HTMLDetailsElement =>
  make('details', { className: name, open: true }, make('summary', {}, title), ...children);

/** A name and a figure, over a bar if it has a share. */
export function reading(name: string, figure: string, share?: number): HTMLElement {
  const row = make('div', { className: 'reading' }, make('span', {}, name), make('span', {}, figure));
  if (share !== undefined) row.style.setProperty('--share', `${100 * share}%`);
  return row;
}

export const note = (text: string): HTMLElement => make('p', { className: 'note' }, text);

export function download(name: string, bytes: Uint8Array, type: string): void {
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type }));
  make('a', { href, download: name }).click();
  // The download begins some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
