import { messageOf } from '../../engine/core/errors.ts';
import { define } from '../base/meep-element.ts';
import { PlacedElement } from '../base/placed-element.ts';
import { adoptCss } from '../base/styles.ts';
import type { Pin } from './pin.ts';

/**
 * Page content, pinned to a place in a scene.
 *
 * @slot - What is shown, centred on that place.
 * @cssstate in-view - Its place is in front of the camera, so it is displayed.
 * @cssstate occluded - Geometry stands between it and the camera.
 */
export class MeepLabel extends PlacedElement {
  private pin: Pin | null = null;

  constructor() {
    super();
    const root = this.attachShadow({ mode: 'open' });
    root.append(document.createElement('slot'));
    adoptCss(root, ':host{display:none}');
  }

  /** Whether geometry stood between it and the camera in the last frame. */
  get occluded(): boolean {
    return this.pin?.occluded ?? false;
  }

  protected override placementChanged(): void {
    super.placementChanged();
    if (this.pin) return this.pin.follow();
    const pinned = this.scene && import('./pin.ts').then(({ Pin }) => (this.pin ??= new Pin(this)).follow());
    if (pinned) this.scene?.loading.track(pinned).catch((error) => this.fail(`could not load: ${messageOf(error)}.`));
  }
}

define('meep-label', MeepLabel);

declare global {
  interface HTMLElementTagNameMap {
    'meep-label': MeepLabel;
  }
}
