import { busLayout, type Fader } from '../../engine/audio/mixer/bus-layout.ts';
import { volume } from '../base/converters.ts';
import { soundEngine } from './sound-engine.ts';

/** A bus by name. What it sets holds until a tag for that bus next sets the same. */
export class BusHandle {
  constructor(readonly name: string) {}

  /** An amplitude. It also takes a string such as `-6dB`, and `null` to go back to what the tags say. */
  get volume(): number {
    return this.read('volume') ?? 1;
  }

  set volume(value: number | string | null) {
    const parsed = value === null ? undefined : volume.parse(value, { element: document.body, attribute: 'volume' });
    if (parsed === undefined && value !== null)
      throw new RangeError(`audio.bus("${this.name}").volume is ${value}; expected ${volume.expected}.`);
    setFader(this.name, { volume: parsed });
  }

  get muted(): boolean {
    return this.read('muted') ?? false;
  }

  set muted(value: boolean | null) {
    setFader(this.name, { muted: value === null ? undefined : Boolean(value) });
  }

  /** The peak amplitude that it has put out in the last 25 to 50 ms. */
  get level(): number {
    return soundEngine.current?.pageMixer.busLevel(this.name) ?? 0;
  }

  private read<Key extends keyof Fader>(key: Key): Fader[Key] {
    let value: Fader[Key] | undefined;
    for (const source of busLayout.sources) {
      const settings = source.describe();
      if (settings.name === this.name) value = settings[key] ?? value;
    }
    return busLayout.faders.get(this.name)?.[key] ?? value;
  }
}

function setFader(name: string, fader: Fader): void {
  busLayout.faders.set(name, { ...busLayout.faders.get(name), ...fader });
  busLayout.changed.emit();
}
