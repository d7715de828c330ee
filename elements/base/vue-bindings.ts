// Vue never gives a property `undefined`. It reads the property's type, and writes 0, '' or false in its place. For the
// first two it then calls `removeAttribute`, but an unset flag differs from `false` only in the steps around the write:
// Vue reads `tagName`, reads the property, writes it, and reads `tagName` again, with nothing between.

/** How far the latest element has come through the four steps above. */
let trail: { element: Element; property?: string; written?: boolean } | null = null;
let expiring = false;

/** Returns the property that Vue has just meant to unset, if any. */
export function tagNameRead(element: Element): string | undefined {
  if (!('__VUE__' in globalThis)) return undefined;
  // The listeners of one click on a shape could take those steps between them. Vue waits until they have all run.
  const { event } = globalThis;
  if (event && !event.isTrusted && event.composedPath().includes(element)) return undefined;
  const ended = trail?.element === element && trail.written ? trail : null;
  trail = ended ? null : { element };
  if (!expiring) queueMicrotask(() => ((trail = null), (expiring = false)));
  expiring = true;
  return ended?.property;
}

export function propertyRead(element: Element, property: string): void {
  if (trail) trail = trail.element === element && !trail.property && !trail.written ? { element, property } : null;
}

/** `write` is told whether the value may only stand for `undefined`. */
export function propertyWritten(
  element: Element,
  property: string,
  value: unknown,
  write: (blank: boolean) => void,
): void {
  const follows = trail?.element === element && !trail.written;
  const blank = follows && trail?.property === property && (value === false || value === 0 || value === '');
  trail = null;
  write(blank);
  trail = follows ? { element, property: blank && value === false ? property : undefined, written: true } : null;
}
