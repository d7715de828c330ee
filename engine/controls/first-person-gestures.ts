import { Gestures } from './gestures.ts';

/** Milliseconds after which a resting finger starts to travel. */
const HOLD_DELAY = 400;
/** With the pointer locked, the pixels that count as one height of the picture. */
const LOCKED_HEIGHT = 800;

/** Walking and flying have two gestures more: a finger that is held still travels, and a click may lock the pointer. */
export class FirstPersonGestures extends Gestures {
  override holding = false;

  #holdTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(...parameters: ConstructorParameters<typeof Gestures>) {
    super(...parameters);
    this.signal.addEventListener('abort', () => {
      clearTimeout(this.#holdTimer);
      if (this.locked) document.exitPointerLock();
    });
  }

  override get locked(): boolean {
    return (this.element.getRootNode() as Document | ShadowRoot).pointerLockElement === this.element;
  }

  protected override onDown(event: PointerEvent): void {
    clearTimeout(this.#holdTimer);
    super.onDown(event);
    if (event.pointerType !== 'touch' || this.dragged || this.locked || event.defaultPrevented) return;
    this.#holdTimer = setTimeout(() => {
      this.holding = this.dragged = true;
      this.focus.take();
      this.onSteer();
    }, HOLD_DELAY);
  }

  protected override onMove(event: PointerEvent): boolean {
    if (this.locked) {
      this.onSteer();
      this.steering.look(event.movementX / LOCKED_HEIGHT, event.movementY / LOCKED_HEIGHT);
      return true;
    }
    const hasMoved = super.onMove(event);
    if (hasMoved) clearTimeout(this.#holdTimer);
    return hasMoved;
  }

  protected override drag({ pointerType }: PointerEvent, x: number, y: number): void {
    // A finger takes hold of the scene, unless it is steering a walk.
    const sign = pointerType === 'touch' && !this.holding ? -1 : 1;
    this.steering.look(sign * x, sign * y);
  }

  protected override onUp(event: PointerEvent): boolean {
    clearTimeout(this.#holdTimer);
    this.holding = false;
    const isClick = super.onUp(event);
    if (isClick && event.pointerType === 'mouse' && this.settings.pointerLock) void this.#lock();
    return isClick;
  }

  async #lock(): Promise<void> {
    try {
      await this.element.requestPointerLock();
    } catch {
      // iOS has no such method, and others refuse just after Escape and in sandboxed frames. Dragging still works.
    }
  }
}
