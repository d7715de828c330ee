import { busLayout, type BusSettings, type Duck, type Effect } from '../../engine/audio/mixer/bus-layout.ts';
import { attribute } from '../base/attribute.ts';
import { flag, text, volume } from '../base/converters.ts';
import { define, MeepElement } from '../base/meep-element.ts';
import { BusHandle } from './bus-handle.ts';
import { soundEngine } from './sound-engine.ts';

const FADER = ['volume', 'muted'] as const;

/** A bus of the page's mixer. Inside another it feeds that one, and otherwise `master`. */
export class AudioBus extends MeepElement {
  /** What sounds give as their `bus`. If the bus exists already, this tag configures it until it is removed. */
  @attribute(text, '') name!: string;
  /** An amplitude, or decibels such as `-6dB`. */
  @attribute(volume, 1) volume!: number;
  /** Silences it and all that feeds it. Its sounds play on unheard. */
  @attribute(flag, false) muted!: boolean;

  /** The peak amplitude that it has put out in the last 25 to 50 ms. */
  get level(): number {
    return new BusHandle(this.name).level;
  }

  /** @internal */
  describe(): BusSettings {
    const parts = <Part>(tag: string): Part[] =>
      [...this.querySelectorAll<MeepElement>(tag)].filter((part) => part.parentTag === this) as Part[];
    const { name, parentTag } = this;
    const settings: BusSettings = { name, effects: parts<Effect>('audio-effect'), ducks: parts<Duck>('audio-duck') };
    if (parentTag instanceof AudioBus && parentTag.name) settings.parent = parentTag.name;
    for (const key of FADER) if (this.isWritten(key)) Object.assign(settings, { [key]: this[key] });
    return settings;
  }

  protected override valueChanged(property: string): void {
    if (!this.active) return;
    const fader = busLayout.faders.get(this.name) ?? {};
    for (const key of FADER) if (property === 'name' ? this.isWritten(key) : key === property) delete fader[key];
    busLayout.changed.emit();
  }

  protected override placementChanged(): void {
    busLayout.changed.emit();
  }

  protected override activated(): void {
    busLayout.sources.add(this);
    this.valueChanged('name');
    // The engine is fetched because it checks the layout. If that fails, the first sound reports it.
    soundEngine.load().catch(() => {});
  }

  protected override released(): void {
    busLayout.sources.delete(this);
    busLayout.changed.emit();
  }
}

/** A tag that says something about the bus that it is in. */
export abstract class BusPart extends MeepElement {
  protected override valueChanged(): void {
    busLayout.changed.emit();
  }

  protected override placementChanged(): void {
    busLayout.changed.emit();
  }

  protected override activated(): void {
    if (!this.closest('audio-bus')) this.warn('does nothing here; expected it inside an <audio-bus>.');
  }
}

define('audio-bus', AudioBus);

declare global {
  interface HTMLElementTagNameMap {
    'audio-bus': AudioBus;
  }
}
