import { LazyController } from '../base/lazy-controller.ts';
import { LazyModule } from '../../engine/core/lazy-module.ts';
import { define } from '../base/meep-element.ts';
import { PlacedElement } from '../base/placed-element.ts';
import { adoptCss } from '../base/styles.ts';
import type { Pin } from './pin.ts';

const pinCode = new LazyModule(() => import('./pin.ts'));

/**
 * Page content, pinned to a place in a scene.
 *
 * @slot - What is shown, centred on that place.
 * @cssstate in-view - Its place is in front of the camera, so it is displayed.
 * @cssstate occluded - Geometry stands between it and the camera.
 */
export class MeepLabel extends PlacedElement {
  readonly #pin = new LazyController(this, {
    module: pinCode,
    create: ({ Pin }): Pin => new Pin(this),
    finished: (): void => this.#pin.current?.follow(),
  });

  constructor() {
    super();
    const root = this.attachShadow({ mode: 'open' });
    root.append(document.createElement('slot'));
    adoptCss(root, ':host{display:none}');
  }

  /** Whether geometry stood between it and the camera in the last frame. */
  get occluded(): boolean {
    return this.#pin.current?.occluded ?? false;
  }

  protected override placementChanged(): void {
    super.placementChanged();
    this.#pin.current?.follow();
  }
}

define('meep-label', MeepLabel);

declare global {
  interface HTMLElementTagNameMap {
    'meep-label': MeepLabel;
  }
}
