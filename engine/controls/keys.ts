import type { Intent } from './steering.ts';

/** The keys that push one way and the other. Letters go by their place on the keyboard, whatever its layout. */
const AXES = {
  right: ['KeyD', 'KeyA'],
  up: ['KeyE', 'KeyQ'],
  forward: ['KeyW', 'KeyS', 'Equal', 'Minus', 'NumpadAdd', 'NumpadSubtract'],
  turn: ['ArrowRight', 'ArrowLeft'],
  advance: ['ArrowUp', 'ArrowDown'],
  tilt: ['PageUp', 'PageDown'],
};
const CODES = Object.values(AXES).flat();

/** The keys held while one element has focus. What is typed anywhere else never reaches it. */
export class Keys {
  readonly #held = new Set<string>();
  /** The keys pressed since the last frame, so that a tap shorter than a frame still counts. */
  readonly #pressed = new Set<string>();
  #fast = false;

  constructor(element: HTMLElement, signal: AbortSignal, onPress: () => void) {
    const onKey = (event: KeyboardEvent): void => {
      const { code } = event;
      this.#fast = event.shiftKey;
      // On a Mac, no key is reported released while Command is down.
      if (event.metaKey) this.#held.clear();
      if (event.type === 'keyup') this.#held.delete(code);
      else if (CODES.includes(code) && !(event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented)) {
        event.preventDefault();
        this.#held.add(code);
        this.#pressed.add(code);
        onPress();
      }
    };
    element.addEventListener('keydown', onKey, { signal });
    element.addEventListener('keyup', onKey, { signal });
    element.addEventListener('blur', () => this.#held.clear(), { signal });
  }

  get active(): boolean {
    return this.#held.size + this.#pressed.size > 0;
  }

  /** Call it once a frame. */
  take(): Intent {
    const [right, up, forward, turn, advance, tilt] = Object.values(AXES).map((codes) =>
      Math.sign(
        codes.reduce((sum, code, i) => sum + (this.#held.has(code) || this.#pressed.has(code) ? (-1) ** i : 0), 0),
      ),
    );
    this.#pressed.clear();
    return { move: [right, up, forward], turn, advance, tilt, fast: this.#fast };
  }
}
