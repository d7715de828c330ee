import { define } from '../base/meep-element.ts';
import { PlacedElement } from '../base/placed-element.ts';
import { adoptCss } from '../base/styles.ts';
import { LazyCode } from '../lazy-code.ts';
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
  private readonly code: LazyCode<void> = new LazyCode(this, async () => {
    const { Pin } = await import('./pin.ts');
    (this.pin = new Pin(this)).follow();
  });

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

  protected override valueChanged(property: string): void {
    super.valueChanged(property);
    if (this.code.failed) this.follow();
  }

  protected override placementChanged(): void {
    super.placementChanged();
    this.follow();
  }

  private follow(): void {
    if (this.pin) this.pin.follow();
    else void this.scene?.loading.track(this.code.attempt());
  }
}

define('meep-label', MeepLabel);

declare global {
  interface HTMLElementTagNameMap {
    'meep-label': MeepLabel;
  }
}
