/** An element whose place among the tags can change without it being moved. */
export interface Relinkable extends Element {
  relink(): void;
}

/** Those that reach their parent tag through other custom elements or slots, or that found none. */
const unsettled = new Set<Relinkable>();
const awaitedNames = new Set<string>();
/** A closed shadow root hides `assignedSlot`, but tags inside it still hear `slotchange`. */
const closedSlots = new WeakMap<Node, HTMLSlotElement>();
let relinkQueued = false;

function relinkSoon(): void {
  if (relinkQueued) return;
  relinkQueued = true;
  queueMicrotask(() => {
    relinkQueued = false;
    for (const element of [...unsettled]) element.relink();
  });
}

function onSlotChange({ target }: Event): void {
  if (!(target instanceof HTMLSlotElement)) return;
  if ((target.getRootNode() as ShadowRoot).mode === 'closed') {
    for (const assigned of target.assignedElements()) closedSlots.set(assigned, target);
  }
  relinkSoon();
}

function slotOf(element: Element): HTMLSlotElement | null {
  const remembered = closedSlots.get(element);
  return element.assignedSlot ?? (remembered?.assignedElements().includes(element) ? remembered : null);
}

function awaitDefinition(name: string): void {
  if (awaitedNames.has(name) || customElements.get(name)) return;
  awaitedNames.add(name);
  customElements.whenDefined(name).then(relinkSoon, () => undefined);
}

/**
 * The nearest tag around an element, through wrappers, slots and shadow roots, and the slot of that tag which it is in.
 * If that may change when a component is defined or renders, the element is told to `relink`.
 */
export function findParentTag<Tag extends Element>(
  element: Relinkable,
  isTag: (candidate: Element) => candidate is Tag,
): { parent: Tag | null; slot: string } {
  unsettled.delete(element);
  for (let child: Element = element; ;) {
    const { parentElement, parentNode } = child;
    if (parentElement && isTag(parentElement)) return { parent: parentElement, slot: child.slot };
    const next = slotOf(child) ?? parentElement ?? (parentNode instanceof ShadowRoot ? parentNode.host : null);
    if (!next || next.localName.includes('-') || next instanceof HTMLSlotElement) unsettled.add(element);
    if (!next) return { parent: null, slot: '' };
    if (isTag(next)) return { parent: next, slot: '' };
    if (next.localName.includes('-')) awaitDefinition(next.localName);
    child = next;
  }
}

/** For a tag that has entered a shadow root: what is slotted into it must find it. */
export function watchSlots(element: Element): void {
  const root = element.getRootNode();
  if (!(root instanceof ShadowRoot)) return;
  root.addEventListener('slotchange', onSlotChange);
  // It may have been wrapped around a slot that was already filled.
  if (element.querySelector('slot')) relinkSoon();
}

export function forgetParentTag(element: Relinkable): void {
  unsettled.delete(element);
}
