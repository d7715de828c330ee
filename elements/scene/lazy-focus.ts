import { LazyModule } from '../../engine/core/lazy-module.ts';
import { LazyController, type LazyHost } from '../base/lazy-controller.ts';
import { PlacedElement } from '../base/placed-element.ts';
import type { SceneHost } from './hit.ts';

const focusCode = new LazyModule(() => import('./shape-focus.ts'));

/** Fetches the keyboard's support for shapes: by `ready` where a tag has a `tabindex`, or else when one takes focus. */
export function loadFocusByNeed(host: SceneHost & LazyHost): void {
  const { engine } = host;
  const code = new LazyController(host, {
    module: focusCode,
    create: ({ ShapeFocus }) => new ShapeFocus(host),
    wanted: () => false,
    what: 'its focus ring',
  });
  const isShape = (element: unknown): boolean => element instanceof PlacedElement;
  host.addEventListener('focusin', (event) => isShape(event.composedPath()[0]) && code.request(true));
  engine.addFrameHook('input', {
    settled() {
      // A search would slow each frame of `step`.
      if (code.current || engine.stepping || ![...host.querySelectorAll('[tabindex]')].some(isShape)) return;
      return code.load().catch(() => {});
    },
  });
}
