import { LazyModule } from '../../engine/core/lazy-module.ts';
import { LazyController, type LazyHost } from '../base/lazy-controller.ts';
import type { CameraControls } from './camera-controls.ts';
import type { SceneHost } from './hit.ts';
import type { PointerEvents } from './pointer-events.ts';

const pointerCode = new LazyModule(async () => (await import('./pointer-events.ts')).PointerEvents);

/** The full kit comes with this code, so its scenes never wait for it. */
export function providePointerEvents(code: typeof PointerEvents): void {
  pointerCode.current = code;
}

/**
 * With the viewer alone, the code that passes pointer events to shapes is fetched when a mouse first comes over the
 * scene. A finger gives no such warning, so a device with a touch screen fetches it as part of `ready`.
 */
export function loadPointerEventsByNeed(host: SceneHost & LazyHost, controls: CameraControls): void {
  const code = new LazyController(host, {
    module: pointerCode,
    create: (Events) => new Events(host, controls),
    wanted: () => host.isConnected && Boolean(pointerCode.current ?? navigator.maxTouchPoints),
    atOnce: true,
    what: 'its pointer events',
  });
  // A scene that was in the page before the kit is upgraded before the code is provided.
  queueMicrotask(() => code.hostChanged());
  host.addEventListener('pointerenter', () => code.request(true));

  // A click that comes before the code is held back and fired again, or the shape under it would never hear of it.
  let replay: Event | undefined;
  const holdClick = (click: Event): void => {
    const { canvas } = host.display;
    if (code.current || click === replay || click.composedPath()[0] !== canvas) return;
    click.stopImmediatePropagation();
    click.preventDefault();
    const fire = () => canvas.dispatchEvent((replay = new PointerEvent('click', click)));
    code.load().then(fire, fire);
  };
  host.addEventListener('click', holdClick, true);
}
