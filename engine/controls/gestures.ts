import { ScreenMap } from '../core/screen-map.ts';
import { slopOf } from './slop.ts';
import type { ControlSettings, Steering } from './steering.ts';
import { TouchFocus } from './touch-focus.ts';

/** The zoom for a pixel of the wheel, and the pixels in a line and a page of it. */
const WHEEL_RATE = 0.0015;
const WHEEL_UNITS = [1, 32, 400];

type Point = [x: number, y: number];

/** Turns the mouse, the wheel and fingers on one element into steering. */
export class Gestures {
  /** True once the present or last press has moved the camera, and so is no click. */
  dragged = false;
  /** True while a finger that was held still asks to go forwards. */
  holding?: boolean;

  readonly focus: TouchFocus;

  readonly #pointers = new Map<number, Point>();

  /** `onSteer` is called before each move of the camera. */
  constructor(
    readonly element: HTMLElement,
    protected readonly steering: Steering,
    protected readonly settings: ControlSettings,
    protected readonly onSteer: () => void,
    readonly signal: AbortSignal,
  ) {
    this.focus = new TouchFocus(element);
    const options = { signal, passive: false };
    element.addEventListener('pointerdown', (event) => this.onDown(event), options);
    element.addEventListener('pointermove', (event) => this.onMove(event), options);
    element.addEventListener('pointerup', (event) => this.onUp(event), options);
    element.addEventListener('pointercancel', (event) => this.onUp(event), options);
    element.addEventListener('wheel', (event) => this.#onWheel(event), options);
    element.addEventListener('contextmenu', (event) => event.preventDefault(), options);
    element.addEventListener('selectstart', (event) => event.preventDefault(), options);
  }

  /** Whether it saw the present press begin. */
  get pressed(): boolean {
    return this.#pointers.size > 0;
  }

  /** Whether it has locked the pointer. */
  get locked(): boolean {
    return false;
  }

  protected onDown(event: PointerEvent): void {
    if (event.isPrimary) this.#pointers.clear();
    this.dragged = this.#pointers.size > 0;
    if (this.locked || event.defaultPrevented) return;
    this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
    try {
      this.element.setPointerCapture(event.pointerId);
    } catch {
      // An event made by a script has no pointer to capture, and steers all the same.
    }
  }

  /** Returns whether a pointer that is down has gone too far for a click. */
  protected onMove(event: PointerEvent): boolean {
    const { steering } = this;
    const pointers = this.#pointers;
    const last = pointers.get(event.pointerId);
    if (!last) return false;
    const now: Point = [event.clientX, event.clientY];
    if (!this.dragged && apart(now, last) <= slopOf(event)) return false;
    if (isDirect(event)) {
      const vertical = Math.abs(now[1] - last[1]) >= Math.abs(now[0] - last[0]);
      if (vertical && !this.dragged && this.focus.yieldsToPage) return true;
      this.focus.take();
    }
    this.dragged = true;
    pointers.set(event.pointerId, now);
    const [x, y] = this.#stepOf(last, now);
    const other = [...pointers.values()].find((point) => point !== now);
    this.onSteer();
    if (other) {
      steering.pan(x / pointers.size, y / pointers.size);
      steering.zoom(Math.log((apart(now, other) || 1) / (apart(last, other) || 1)));
    } else if (event.buttons > 1) steering.pan(x, y);
    else this.drag(event, x, y);
    return true;
  }

  /** With one finger, or the main button. */
  protected drag({ shiftKey }: PointerEvent, x: number, y: number): void {
    this.steering[shiftKey ? 'pan' : 'look'](x, y);
  }

  /** In heights of the picture, along its own axes, however CSS has turned or scaled it. */
  #stepOf(last: Point, now: Point): Point {
    const { element } = this;
    const map = new ScreenMap(element);
    const [from, to] = [map.placeAt(...last), map.placeAt(...now)];
    return [((to[0] - from[0]) * element.clientWidth) / element.clientHeight || 0, to[1] - from[1] || 0];
  }

  /** Returns whether it was a click or a tap. */
  protected onUp(event: PointerEvent): boolean {
    const isClick = this.#pointers.delete(event.pointerId) && !this.dragged && event.type === 'pointerup';
    if (isClick && isDirect(event)) this.focus.take();
    return isClick;
  }

  #onWheel(event: WheelEvent): void {
    // Someone who is scrolling past the scene must not be caught by it.
    if (!this.focus.held) return;
    event.preventDefault();
    this.onSteer();
    // A pinch on a trackpad arrives as small turns of the wheel with Control.
    const pinch = event.ctrlKey && Math.abs(event.deltaY) < 50 ? 6 : 1;
    this.steering.zoom(-event.deltaY * WHEEL_UNITS[event.deltaMode] * WHEEL_RATE * pinch);
  }
}

/** A finger or a pen, which can also scroll the page. */
const isDirect = ({ pointerType }: PointerEvent): boolean => pointerType === 'touch' || pointerType === 'pen';

const apart = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
