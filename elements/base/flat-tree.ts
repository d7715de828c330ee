/** An element whose place among the tags can change without it being moved. */
export interface Relinkable extends Element {
  relink(): void;
}

/** Tags whose parent tag may yet change: they reach it through other custom elements or slots, or have found none. */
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

let wrapperObserver: MutationObserver | undefined;

function watchWrapper(wrapper: Element): void {
  wrapperObserver ??= new MutationObserver((records) => {
    for (const { target } of records) {
      for (const inner of (target as Element).querySelectorAll('*')) (inner as Partial<Relinkable>).relink?.();
    }
    relinkSoon();
  });
  wrapperObserver.observe(wrapper, { attributeFilter: ['hidden', 'slot'] });
}

export interface Placement<Tag> {
  readonly parent: Tag | null;
  /** The slot of that tag which it is in. */
  readonly slot: string;
  /** Whether a plain element between the two is `hidden`. */
  readonly veiled: boolean;
}

export const UNPLACED: Placement<never> = { parent: null, slot: '', veiled: false };

/**
 * The nearest tag around an element, through wrappers, slots and shadow roots.
 * When that changes because a component is defined or renders, or a wrapper is edited, the element is told to `relink`.
 */
export function findParentTag<Tag extends Element>(
  element: Relinkable,
  isTag: (candidate: Element) => candidate is Tag,
): Placement<Tag> {
  unsettled.delete(element);
  const wrappers: Element[] = [];
  for (let child: Element = element; ; wrappers.push(child)) {
    const { parentElement, parentNode } = child;
    const isChildOfTag = parentElement && isTag(parentElement);
    const next = isChildOfTag
      ? parentElement
      : (slotOf(child) ?? parentElement ?? (parentNode instanceof ShadowRoot ? parentNode.host : null));
    if (next && isTag(next)) {
      wrappers.forEach(watchWrapper);
      return {
        parent: next,
        slot: isChildOfTag ? child.slot : '',
        veiled: wrappers.some((each) => each.hasAttribute('hidden')),
      };
    }
    if (!next || next.localName.includes('-') || next instanceof HTMLSlotElement) unsettled.add(element);
    if (!next) return UNPLACED;
    if (next.localName.includes('-')) awaitDefinition(next.localName);
    child = next;
  }
}

/** Lets the tags that are slotted into a tag in a shadow root find it as their parent. */
export function watchSlots(element: Element): void {
  const root = element.getRootNode();
  if (!(root instanceof ShadowRoot)) return;
  root.addEventListener('slotchange', onSlotChange);
  // A slot that was filled before this tag was put around it fires no `slotchange`.
  if (element.querySelector('slot')) relinkSoon();
}

export function forgetParentTag(element: Relinkable): void {
  unsettled.delete(element);
}
