import type { Gestures } from './gestures.ts';

/** Whether a vertical swipe on an element could scroll anything. */
function canScroll(element: Element): boolean {
  const { scrollingElement, defaultView: view } = element.ownerDocument;
  // What lies around a frame cannot be asked.
  if (view !== view?.top || (view?.visualViewport?.scale ?? 1) > 1) return true;
  for (let at: Element | undefined = element; at;) {
    const overflows = at.scrollHeight > at.clientHeight;
    if (overflows && (at === scrollingElement || /auto|scroll/.test(getComputedStyle(at).overflowY))) return true;
    at = at.assignedSlot ?? at.parentElement ?? (at.parentNode as ShadowRoot | null)?.host;
  }
  return false;
}

/**
 * Shares fingers between the gestures' element and the page around it. The element's `touch-action` must let the page
 * scroll while it has no focus. A browser reads that only as a touch begins, so a touch that is taken later is held here.
 * While a finger is on it, the element has the class `touched`.
 */
export function shareTouches(gestures: Gestures): void {
  const { element, focus, signal } = gestures;
  let ownStart: Event | undefined;
  const onStart = (event: Event): void => {
    ownStart = event;
    element.classList.add('touched');
    // A listener that cancelled `pointerdown` has kept the drag for itself.
    focus.taken = !gestures.pressed || getComputedStyle(element).touchAction === 'none' || !canScroll(element);
  };
  const onMove = (event: Event): void => {
    if (focus.taken && event.cancelable) event.preventDefault();
  };
  const onEnd = (event: TouchEvent): void => void element.classList.toggle('touched', event.targetTouches.length > 0);
  // On iOS a tap on plain text leaves the focus where it is, and the page could not be scrolled from here again.
  const onAnyStart = (event: TouchEvent): void => {
    if (event !== ownStart && event.touches.length === 1 && focus.held) element.blur();
  };
  element.addEventListener('touchstart', onStart, { signal, passive: true });
  element.addEventListener('touchmove', onMove, { signal, passive: false });
  for (const type of ['touchend', 'touchcancel'] as const) element.addEventListener(type, onEnd, { signal });
  signal.addEventListener('abort', () => element.classList.remove('touched'));
  element.ownerDocument.addEventListener('touchstart', onAnyStart, { signal, passive: true });
}
