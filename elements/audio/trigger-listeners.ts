import type { Reference } from '../base/converters.ts';
import { resolveReference } from '../base/references.ts';

export type TriggerTarget = Reference | 'window' | 'document' | null;

/** A trigger's listeners on its target, which may be any element, and may appear or be replaced later. */
export class TriggerListeners {
  private listening: AbortController | null = null;
  private target: EventTarget | null = null;

  /**
   * `onComing` hears an event in the capture phase, before the page's own listeners can remove the trigger, and `onEvent`
   * hears it as they do.
   */
  constructor(
    private readonly host: Element,
    private readonly onComing: (event: Event) => void,
    private readonly onEvent: (event: Event) => void,
  ) {}

  listen(wanted: TriggerTarget, types: readonly string[]): void {
    this.stop();
    const { signal } = (this.listening = new AbortController());
    const add = (target: EventTarget, listener: (event: Event) => void, capture: boolean): void =>
      types.forEach((type) => target.addEventListener(type, listener, { capture, signal, passive: true }));

    const target = (this.target = this.find(wanted));
    if (target) {
      add(target, (event) => (event.bubbles || event.eventPhase === Event.AT_TARGET) && this.onComing(event), true);
      add(target, this.onEvent, false);
    }
    if (typeof wanted !== 'string' || !wanted.startsWith('#')) return;
    // An event passes a root before its target, so the reference can be looked up just in time, with nothing to observe.
    for (let root = this.host.getRootNode(); ; root = root.host.getRootNode()) {
      add(root, () => this.find(wanted) !== this.target && this.listen(wanted, types), true);
      if (!(root instanceof ShadowRoot)) break;
    }
  }

  stop(): void {
    this.listening?.abort();
    this.target = null;
  }

  private find(wanted: TriggerTarget): EventTarget | null {
    const { ownerDocument, parentElement, parentNode } = this.host;
    if (wanted === 'window') return ownerDocument.defaultView;
    if (wanted === 'document') return ownerDocument;
    if (wanted) return resolveReference(wanted, this.host);
    return parentElement ?? (parentNode instanceof ShadowRoot ? parentNode.host : null);
  }
}
