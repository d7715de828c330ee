import type { MixerContext } from '../../engine/audio/mixer/context.ts';
import type { ParameterValue } from '../../engine/audio/events/description.ts';
import { session, type SessionType } from '../../engine/audio/mixer/session.ts';
import { Soundscape } from '../../engine/audio/playback/soundscape.ts';
import { quote } from '../base/problems.ts';
import { BusHandle } from './bus-handle.ts';
import { soundEngine } from './sound-engine.ts';
import { parameter } from './sound-values.ts';

/**
 * The page's mixer, which all scenes and sounds share.
 *
 * @fires {Event} statechange - `state` has changed.
 */
export class PageAudio extends EventTarget {
  constructor() {
    super();
    let { state } = this;
    soundEngine.loaded.listen(({ pageMixer }) =>
      pageMixer.changed.listen(() => {
        if (state === this.state) return;
        state = this.state;
        this.dispatchEvent(new Event('statechange'));
      }),
    );
  }

  /** `suspended` until sound is first wanted and allowed, and during an interruption. */
  get state(): 'suspended' | 'running' {
    return soundEngine.current?.pageMixer.current?.running ? 'running' : 'suspended';
  }

  /** It is null until the page has a sound, or `unlock()` has resolved. */
  get context(): MixerContext | null {
    return soundEngine.current?.pageMixer.open().context ?? null;
  }

  /** The node that all sound passes through on its way to the speakers. It is null when `context` is. */
  get output(): GainNode | null {
    return soundEngine.current?.pageMixer.open().output ?? null;
  }

  /** `playback` is heard over an iPhone's silent switch, and `ambient` is not. `null` goes back to `playback`. */
  get session(): SessionType {
    return session.chosen ?? 'playback';
  }
  set session(value: SessionType | null | undefined) {
    const type = value ?? 'playback';
    if (type !== 'playback' && type !== 'ambient')
      throw new TypeError(`audio.${quote('session', value)}: expected playback or ambient.`);
    session.choose(type);
  }

  /** The voices in the mixer, fading ones included, and the files being held. */
  get stats(): { voices: number; clips: number } {
    const { current: engine } = soundEngine;
    const load = engine?.pageMixer.current?.load;
    return { voices: load?.voices ?? 0, clips: Math.max(load?.clips ?? 0, engine?.Clip.count ?? 0) };
  }

  /** The volume, mute and meter of a bus, which need not exist yet. */
  bus(name: string): BusHandle {
    return new BusHandle(name);
  }

  /** Sets a parameter for every sound that has no value of its own. `null` unsets it. */
  setParameter(name: string, value: ParameterValue | null): void {
    const parsed = parameter.parse(value, { element: document.documentElement, attribute: name });
    if (parsed === undefined)
      throw new TypeError(`audio.setParameter() ${quote(name, value)}: expected ${parameter.expected}.`);
    Soundscape.setParameter(name, parsed);
  }

  /** Starts the mixer if the browser allows, which it does in a gesture. Read `state` afterwards. */
  async unlock(): Promise<void> {
    // Once the engine has loaded nothing is awaited first, since Safari wants the request inside the gesture's own task.
    await (soundEngine.current ?? (await soundEngine.load())).pageMixer.open().unlock();
  }
}

export const audio = new PageAudio();
