import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Display } from '../../engine/graphics/display.ts';
import type { Scene } from '../../engine/scene/scene.ts';

interface ViewportHost extends HTMLElement, ReactiveControllerHost {
  readonly engine: Scene;
  readonly display: Display;
  readonly maxPixelRatio: number;
}

/** A lazy scene starts to load when it is this near to being seen. */
const LOAD_MARGIN = '300px';

/** Tells the engine how large the scene is in device pixels, and whether it can be seen. */
export class Viewport implements ReactiveController {
  #observers: (ResizeObserver | IntersectionObserver)[] = [];
  #ratio = 0;
  #ratioQuery: MediaQueryList | null = null;
  /** It is `null` until the observer's first report. */
  #intersecting: boolean | null = null;

  constructor(private readonly host: ViewportHost) {
    host.addController(this);
    // A pixel ratio that the developer tools emulate changes with no event, so each frame looks at it.
    host.engine.addFrameHook('input', { update: () => void (devicePixelRatio !== this.#ratio && this.measure()) });
  }

  hostConnected(): void {
    const { host } = this;
    this.#intersecting = null;
    this.#observers = [
      new ResizeObserver(() => this.measure()),
      new IntersectionObserver((entries) => {
        this.#intersecting = entries[entries.length - 1].isIntersecting;
        this.measure();
      }),
      new IntersectionObserver(
        (entries) => entries.some((entry) => entry.isIntersecting) && host.engine.loading.start(),
        { rootMargin: LOAD_MARGIN },
      ),
    ];
    for (const observer of this.#observers) observer.observe(host);
    this.#watchPixelRatio();
    document.addEventListener('visibilitychange', this.#followTab);
    this.#followTab();
  }

  hostDisconnected(): void {
    for (const observer of this.#observers.splice(0)) observer.disconnect();
    this.#ratioQuery?.removeEventListener('change', this.#onRatioChange);
    this.#ratioQuery = null;
    document.removeEventListener('visibilitychange', this.#followTab);
  }

  /** Observers report a frame late, so methods that draw call this first. */
  measure(): void {
    const { host } = this;
    if (!host.isConnected) return;
    const { engine } = host;
    const { clientWidth: width, clientHeight: height } = host.display.canvas;
    this.#ratio = devicePixelRatio;
    const ratio = Math.min(this.#ratio, host.maxPixelRatio);
    host.display.resize(width * ratio, height * ratio);
    const onScreen = width > 0 && height > 0 && (this.#intersecting ?? this.#isInWindow());
    // In a hidden tab `engine.onScreen` is always false, but the engine needs the truth for when the tab is shown.
    if (document.hidden || onScreen !== engine.onScreen) engine.setState({ onScreen });
  }

  #isInWindow(): boolean {
    const { left, right, top, bottom } = this.host.getBoundingClientRect();
    return right > 0 && bottom > 0 && left < innerWidth && top < innerHeight;
  }

  #watchPixelRatio(): void {
    this.#ratioQuery?.removeEventListener('change', this.#onRatioChange);
    this.#ratioQuery = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    this.#ratioQuery.addEventListener('change', this.#onRatioChange);
  }

  readonly #followTab = (): void => this.host.engine.setState({ tabHidden: document.hidden });

  readonly #onRatioChange = (): void => {
    this.#watchPixelRatio();
    this.measure();
  };
}
