import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Reference } from './converters.ts';

/** Looks in the element's own root, then outwards. */
export function resolveReference(reference: Reference, from: Element): Element | null {
  if (typeof reference !== 'string') return reference;
  let root = from.getRootNode();
  while (root instanceof ShadowRoot) {
    const found = root.getElementById(reference.slice(1));
    if (found) return found;
    root = root.host.getRootNode();
  }
  return root instanceof Document ? root.getElementById(reference.slice(1)) : null;
}

const watchers = new Map<Reference, Set<ReferenceWatcher>>();

/** Tells those who refer to a tag that it has come, gone, or changed its id from `formerId`. */
export function announceTag(element: Element, formerId?: string | null): void {
  if (!watchers.size) return;
  for (const key of [element, `#${element.id}`, `#${formerId}`]) watchers.get(key)?.forEach((each) => each.refresh());
}

/** Follows a reference to one of the kit's tags, which may appear later, leave, or be replaced. */
export class ReferenceWatcher implements ReactiveController {
  #watched: Reference | null = null;

  /** `onTarget` may be told the same target more than once. */
  constructor(
    private readonly host: ReactiveControllerHost & Element,
    private readonly onTarget: (target: Element | null) => void,
  ) {
    host.addController(this);
  }

  watch(reference: Reference | null): void {
    this.#unregister();
    this.#watched = reference;
    this.hostConnected();
  }

  hostConnected(): void {
    const watched = this.#watched;
    if (!watched || !this.host.isConnected) return;
    watchers.set(watched, (watchers.get(watched) ?? new Set<ReferenceWatcher>()).add(this));
    this.refresh();
  }

  hostDisconnected(): void {
    this.#unregister();
    if (this.#watched) this.onTarget(null);
  }

  refresh(): void {
    if (this.#watched) this.onTarget(resolveReference(this.#watched, this.host));
  }

  #unregister(): void {
    const group = this.#watched && watchers.get(this.#watched);
    if (group && group.delete(this) && !group.size) watchers.delete(this.#watched as Reference);
  }
}
