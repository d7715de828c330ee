import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { shareTouches } from '../../engine/controls/share-touches.ts';
import { LazyRays } from '../../engine/rays/lazy-rays.ts';
import type { CameraControls } from './camera-controls.ts';
import { pick, pickPlace, type Hit, type SceneHost } from './hit.ts';

const CLICKS = ['click', 'auxclick', 'dblclick', 'contextmenu'];
const TYPES = [...CLICKS, 'pointerdown', 'pointermove', 'pointerup', 'pointercancel', 'pointerout'];

/** Fires a copy of an event. Returns false when a listener cancelled it. */
function refire(target: EventTarget, type: string, source: MouseEvent, init: PointerEventInit, hit?: Hit | null) {
  const fields: Record<string, unknown> = {};
  for (const name in source) fields[name] = source[name as keyof MouseEvent];
  return target.dispatchEvent(Object.assign(new PointerEvent(type, { ...fields, ...init }), { hit }));
}

/** Passes the pointer's events on to the shape or model under it. */
export class PointerEvents implements ReactiveController {
  readonly #controls: CameraControls;
  readonly #rays: LazyRays;
  #listening: AbortController | undefined;
  /** The tag that each pointer is over. */
  readonly #hovered = new Map<number, Element>();
  /** What the last press began on, or `undefined` after its click. */
  #pressed: Element | null | undefined;
  /** A move that came before the meshes' BVHs were built. */
  #waitingMove: PointerEvent | null = null;
  readonly #handled = new WeakSet<Event>();

  constructor(
    private readonly host: SceneHost & ReactiveControllerHost,
    controls: CameraControls,
  ) {
    this.#controls = controls;
    this.#rays = host.engine.system(LazyRays);
    host.addController(this);
    // A page that is never touched has no need of this either.
    controls.started = ({ gestures }) => shareTouches(gestures);
    if (controls.current) controls.started(controls.current);
  }

  hostConnected(): void {
    this.#listening?.abort();
    const { signal } = (this.#listening = new AbortController());
    // On the window, an event can be replaced before any ancestor has seen it, even while capturing.
    // From there a closed shadow root hides the canvas, so the scene listens as well.
    for (const target of [this.host.ownerDocument.defaultView, this.host]) {
      for (const type of TYPES) {
        target?.addEventListener(type, (event) => this.#onEvent(event as PointerEvent), { capture: true, signal });
      }
    }
  }

  hostDisconnected(): void {
    this.#listening?.abort();
    this.#hovered.clear();
    this.#waitingMove = this.#pressed = null;
  }

  #onEvent(event: PointerEvent): void {
    const { canvas } = this.host.display;
    if (event.composedPath()[0] !== canvas || this.#handled.has(event)) return;
    this.#handled.add(event);
    const { type } = event;
    const gestures = this.#controls.current?.gestures;
    const isClick = CLICKS.includes(type);
    this.#waitingMove = null;
    if (type === 'pointerout') return this.#hover(event, null);
    if (type === 'pointermove' && gestures?.dragged && gestures.pressed) return;
    if (isClick && type !== 'contextmenu' && gestures?.dragged) {
      event.preventDefault();
      return event.stopPropagation();
    }
    if (type === 'pointermove' && !this.#rays.prepared) return void this.#hoverWhenPrepared(event);

    const hit = type === 'pointercancel' ? null : this.#hitOf(event);
    let target = type === 'pointercancel' ? this.#hovered.get(event.pointerId) : hit?.element;
    if (type === 'pointerdown') this.#pressed = target ?? null;
    if (type === 'click') {
      // As on a page, a press that ends on another element clicks neither.
      if (this.#pressed !== undefined && this.#pressed !== target) target = undefined;
      this.#pressed = undefined;
    }
    if (!isClick && type !== 'pointercancel') this.#hover(event, hit);
    if (!target) return;

    event.stopPropagation();
    const allowed = refire(target, type, event, {}, hit);
    // The controls listen on the canvas. A listener that cancels `pointerdown` keeps the drag for itself.
    const withheld = !allowed && type === 'pointerdown';
    const allowedByControls = withheld || refire(canvas, type, event, { bubbles: false, composed: false });
    if (withheld && gestures) gestures.dragged = false;
    // The copy of a click has already worked any link or label around the scene.
    if (!allowed || !allowedByControls || type === 'click') event.preventDefault();
  }

  #hitOf({ clientX, clientY }: MouseEvent): Hit | null {
    const { host } = this;
    return this.#controls.current?.gestures.locked ? pickPlace(host, [0.5, 0.5]) : pick(host, clientX, clientY);
  }

  /** Merely passing over a scene must not stall the page to build a large BVH. */
  async #hoverWhenPrepared(event: PointerEvent): Promise<void> {
    this.#waitingMove = event;
    await this.#rays.prepare();
    if (this.#waitingMove === event) this.#hover(event, this.#hitOf(event));
  }

  #hover(event: PointerEvent, hit: Hit | null): void {
    const from = this.#hovered.get(event.pointerId);
    const to = hit?.element;
    if (from === to) return;
    if (to) this.#hovered.set(event.pointerId, to);
    else this.#hovered.delete(event.pointerId);
    this.host.display.canvas.style.cursor = to ? getComputedStyle(to).cursor : '';
    const [left, entered] = [from, to].map((element) => this.#pathOf(element));
    const fire = (target: Element, type: string, bubbles: boolean, other?: Element): void => {
      const init = { bubbles, composed: bubbles, cancelable: bubbles, relatedTarget: other ?? null };
      refire(target, type, event, init, hit);
    };
    if (from) fire(from, 'pointerout', true, to);
    for (const element of left) if (!entered.includes(element)) fire(element, 'pointerleave', false, to);
    if (to) fire(to, 'pointerover', true, from);
    for (const element of entered.reverse()) if (!left.includes(element)) fire(element, 'pointerenter', false, from);
  }

  /** An element and its ancestors within the scene, innermost first. */
  #pathOf(element: Element | null | undefined): Element[] {
    if (!element || element === this.host) return [];
    const { assignedSlot, parentElement, parentNode } = element;
    return [element, ...this.#pathOf(assignedSlot ?? parentElement ?? (parentNode as ShadowRoot | null)?.host)];
  }
}
