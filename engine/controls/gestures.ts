import type { ControlSettings, Steering } from './steering.ts';

/** The CSS pixels that a click may wander. A finger is less steady than a mouse. */
const MOUSE_SLOP = 4;
const TOUCH_SLOP = 10;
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

  private readonly pointers = new Map<number, Point>();
  private holdTimer: ReturnType<typeof setTimeout> | undefined;

  /** `onSteer` is called before each move of the camera. */
  constructor(
    private readonly element: HTMLElement,
    private readonly steering: Steering,
    private readonly settings: ControlSettings,
    private readonly onSteer: () => void,
    signal: AbortSignal,
  ) {
    const options = { signal, passive: false };
    element.addEventListener('pointerdown', (event) => this.onDown(event), options);
    element.addEventListener('pointermove', (event) => this.onMove(event), options);
    element.addEventListener('pointerup', (event) => this.onUp(event), options);
    element.addEventListener('pointercancel', (event) => this.onUp(event), options);
    element.addEventListener('wheel', (event) => this.onWheel(event), options);
    element.addEventListener('contextmenu', (event) => event.preventDefault(), options);
    signal.addEventListener('abort', () => {
      clearTimeout(this.holdTimer);
      if (this.locked) document.exitPointerLock();
    });
  }

  get dragging(): boolean {
    return this.dragged && this.pointers.size > 0;
  }

  get locked(): boolean {
    return this.root.pointerLockElement === this.element;
  }

  private get root(): Document | ShadowRoot {
    return this.element.getRootNode() as Document | ShadowRoot;
  }

  private onDown(event: PointerEvent): void {
    clearTimeout(this.holdTimer);
    if (event.isPrimary) this.pointers.clear();
    this.dragged = this.pointers.size > 0;
    if (this.locked || event.defaultPrevented) return;
    this.pointers.set(event.pointerId, [event.clientX, event.clientY]);
    try {
      this.element.setPointerCapture(event.pointerId);
    } catch {
      // An event made by a script has no pointer to capture, and steers all the same.
    }
    if (event.pointerType !== 'touch' || this.dragged || !this.steering.firstPerson) return;
    this.holdTimer = setTimeout(() => {
      this.holding = this.dragged = true;
      this.onSteer();
    }, HOLD_DELAY);
  }

  private onMove(event: PointerEvent): void {
    const { steering, pointers } = this;
    if (this.locked) {
      this.onSteer();
      return steering.look(event.movementX / LOCKED_HEIGHT, event.movementY / LOCKED_HEIGHT);
    }
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const touch = event.pointerType === 'touch';
    const now: Point = [event.clientX, event.clientY];
    if (!this.dragged && apart(now, last) <= (touch ? TOUCH_SLOP : MOUSE_SLOP)) return;
    clearTimeout(this.holdTimer);
    this.dragged = true;
    pointers.set(event.pointerId, now);
    const [x, y] = [0, 1].map((axis) => (now[axis] - last[axis]) / (this.element.clientHeight || 1));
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

  private onUp(event: PointerEvent): void {
    clearTimeout(this.holdTimer);
    this.holding = false;
    const clicked = this.pointers.delete(event.pointerId) && !this.dragged && event.pointerType === 'mouse';
    if (clicked && this.settings.pointerLock && this.steering.firstPerson) {
      // Browsers refuse for a moment after Escape, and in sandboxed frames. Dragging still works then.
      Promise.resolve(this.element.requestPointerLock()).catch(() => undefined);
    }
  }

  private onWheel(event: WheelEvent): void {
    // Someone who is scrolling past the scene must not be caught by it.
    if (this.root.activeElement !== this.element) return;
    event.preventDefault();
    this.onSteer();
    // A pinch on a trackpad arrives as small turns of the wheel with Control.
    const pinch = event.ctrlKey && Math.abs(event.deltaY) < 50 ? 6 : 1;
    this.steering.zoom(-event.deltaY * WHEEL_UNITS[event.deltaMode] * WHEEL_RATE * pinch);
  }
}

const apart = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
