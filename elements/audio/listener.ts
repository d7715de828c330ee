import { Soundscape } from '../../engine/audio/playback/soundscape.ts';
import { attribute } from '../base/attribute.ts';
import { flag } from '../base/converters.ts';
import { define } from '../base/meep-element.ts';
import { PlacedElement } from '../base/placed-element.ts';

/** Where the ears are, in place of the camera. Of several, the last added that is not hidden is used. */
export class AudioListenerElement extends PlacedElement {
  /** The shape or model that it is a child of blocks sound on the way to it. */
  @attribute(flag, false) acousticsSelf!: boolean;

  /** @internal */
  readonly node = this.worldNode;
  private scape: Soundscape | null = null;

  constructor() {
    super();
    this.worldNode.observe({ nodeChanged: () => this.scape?.changed.emit() });
  }

  protected override valueChanged(property: string): void {
    super.valueChanged(property);
    if (property === 'acousticsSelf') this.scape?.changed.emit();
  }

  protected override placementChanged(): void {
    super.placementChanged();
    this.scape?.environment.listeners.delete(this);
    this.scape?.changed.emit();
    this.scape = this.isConnected ? Soundscape.of(this.scene) : null;
    this.scape?.environment.listeners.add(this);
    this.scape?.changed.emit();
  }
}

define('audio-listener', AudioListenerElement);

declare global {
  interface HTMLElementTagNameMap {
    'audio-listener': AudioListenerElement;
  }
}
