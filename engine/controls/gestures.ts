import { ScreenMap } from '../core/screen-map.ts';
import { slopOf } from './slop.ts';
import type { ControlSettings, Steering } from './steering.ts';
import { TouchFocus } from './touch-focus.ts';

/** Milliseconds after which a resting finger starts to travel. */
const HOLD_DELAY = 400;
/** The zoom for a pixel of the wheel, and the pixels in a line and a page of it. */
const WHEEL_RATE = 0.0015;
const WHEEL_UNITS = [1, 32, 400];
/** With the pointer locked, the pixels that count as one height of the picture. */
const LOCKED_HEIGHT = 800;

type Point = [x: number, y: number];

/** Turns the mouse, the wheel and fingers on one element into steering. */
export class Gestures {
  /** True once the present or last press has moved the camera, and so is no click. */
  dragged = false;
  /** True while a finger that was held still asks to go forwards. */
  holding = false;

  readonly #pointers = new Map<number, Point>();
  readonly #focus: TouchFocus;
  #holdTimer: ReturnType<typeof setTimeout> | undefined;

  /** `onSteer` is called before each move of the camera. */
  constructor(
    private readonly element: HTMLElement,
    private readonly steering: Steering,
    private readonly settings: ControlSettings,
    private readonly onSteer: () => void,
    signal: AbortSignal,
  ) {
    this.#focus = new TouchFocus(element, () => this.#pointers.size > 0, signal);
    const options = { signal, passive: false };
    element.addEventListener('pointerdown', (event) => this.#onDown(event), options);
    element.addEventListener('pointermove', (event) => this.#onMove(event), options);
    element.addEventListener('pointerup', (event) => this.#onUp(event), options);
    element.addEventListener('pointercancel', (event) => this.#onUp(event), options);
    element.addEventListener('wheel', (event) => this.#onWheel(event), options);
    element.addEventListener('contextmenu', (event) => event.preventDefault(), options);
    element.addEventListener('selectstart', (event) => event.preventDefault(), options);
    signal.addEventListener('abort', () => {
      clearTimeout(this.#holdTimer);
      if (this.locked) document.exitPointerLock();
    });
  }

  get dragging(): boolean {
    return this.dragged && this.#pointers.size > 0;
  }

  get locked(): boolean {
    return (this.element.getRootNode() as Document | ShadowRoot).pointerLockElement === this.element;
  }

  #onDown(event: PointerEvent): void {
    clearTimeout(this.#holdTimer);
    if (event.isPrimary) this.#pointers.clear();
    this.dragged = this.#pointers.size > 0;
    if (this.locked || event.defaultPrevented) return;
    this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
    try {
      this.element.setPointerCapture(event.pointerId);
    } catch {
      // An event made by a script has no pointer to capture, and steers all the same.
    }
    if (event.pointerType !== 'touch' || this.dragged || !this.steering.firstPerson) return;
    this.#holdTimer = setTimeout(() => {
      this.holding = this.dragged = true;
      this.#focus.take();
      this.onSteer();
    }, HOLD_DELAY);
  }

  #onMove(event: PointerEvent): void {
    const { steering } = this;
    const pointers = this.#pointers;
    if (this.locked) {
      this.onSteer();
      return steering.look(event.movementX / LOCKED_HEIGHT, event.movementY / LOCKED_HEIGHT);
    }
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const touch = event.pointerType === 'touch';
    const now: Point = [event.clientX, event.clientY];
    if (!this.dragged && apart(now, last) <= slopOf(event)) return;
    clearTimeout(this.#holdTimer);
    if (isDirect(event)) {
      const vertical = Math.abs(now[1] - last[1]) >= Math.abs(now[0] - last[0]);
      if (vertical && !this.dragged && this.#focus.yieldsToPage) return;
      this.#focus.take();
    }
    this.dragged = true;
    pointers.set(event.pointerId, now);
    const [x, y] = this.#stepOf(last, now);
    const other = [...pointers.values()].find((point) => point !== now);
    this.onSteer();
    if (other) {
      steering.pan(x / pointers.size, y / pointers.size);
      steering.zoom(Math.log((apart(now, other) || 1) / (apart(last, other) || 1)));
    } else if (event.buttons > 1 || (event.shiftKey && !steering.firstPerson)) steering.pan(x, y);
    // A finger takes hold of the scene, unless it is steering a walk.
    else if (touch && steering.firstPerson && !this.holding) steering.look(-x, -y);
    else steering.look(x, y);
  }

  /** In heights of the picture, along its own axes, however CSS has turned or scaled it. */
  #stepOf(last: Point, now: Point): Point {
    const { element } = this;
    const map = new ScreenMap(element);
    const [from, to] = [map.placeAt(...last), map.placeAt(...now)];
    return [((to[0] - from[0]) * element.clientWidth) / element.clientHeight || 0, to[1] - from[1] || 0];
  }

  #onUp(event: PointerEvent): void {
    clearTimeout(this.#holdTimer);
    this.holding = false;
    if (!this.#pointers.delete(event.pointerId) || this.dragged || event.type !== 'pointerup') return;
    if (isDirect(event)) this.#focus.take();
    else if (event.pointerType === 'mouse' && this.settings.pointerLock && this.steering.firstPerson) void this.#lock();
  }

  async #lock(): Promise<void> {
    try {
      await this.element.requestPointerLock();
    } catch {
      // iOS has no such method, and others refuse just after Escape and in sandboxed frames. Dragging still works.
    }
  }

  #onWheel(event: WheelEvent): void {
    // Someone who is scrolling past the scene must not be caught by it.
    if (!this.#focus.held) return;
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
