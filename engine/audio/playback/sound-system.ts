import type { ParameterValue } from '../events/description.ts';
import { badValue } from '../events/read-fields.ts';
import { readSound } from '../events/read.ts';
import { WorldNode } from '../../world/node.ts';
import type { Scene } from '../../scene/scene.ts';
import { checkAmount, checkParameter } from './arguments.ts';
import { Handle, type SoundHandle } from './handle.ts';
import { pageMixer } from './page-mixer.ts';
import { renderAudio, type RenderAudioOptions } from './render-audio.ts';
import { STOP_FADE } from './settings.ts';
import { Sound, withConsole, type PlayOptions, type Problems, type SoundOptions } from './sound.ts';
import { Soundscape } from './soundscape.ts';
import { SoundRuntime } from './runtime.ts';

/** Each problem with a sound is told once. By default it goes to the console. */
export type SoundSystemOptions = Partial<Problems>;

/** Sound without tags, in one scene or on the page. It shares voices and settings with any tags that are there. */
export class SoundSystem {
  private readonly runtime: SoundRuntime;
  private readonly problems: Problems;
  private readonly sounds = new Set<Sound>();
  private endpoint: { readonly node: WorldNode; readonly acousticsSelf: boolean } | null = null;

  /** @internal */
  constructor(scene: Scene | null, options: SoundSystemOptions) {
    this.runtime = SoundRuntime.of(scene);
    this.problems = withConsole(options);
  }

  /** Reading it moves the listener from the camera to this node, which starts at the origin. Hiding it undoes that. */
  get listener(): WorldNode {
    if (this.endpoint) return this.endpoint.node;
    const { scape } = this.runtime;
    const node = new WorldNode();
    let { shown } = node;
    node.observe({
      nodeChanged: () => {
        if (shown === (shown = node.shown)) this.runtime.live.wake();
        else scape.changed.emit();
      },
    });
    scape.environment.listeners.add((this.endpoint = { node, acousticsSelf: false }));
    scape.changed.emit();
    return node;
  }

  /** How many positioned loops may sound at once. */
  get voices(): number {
    return this.runtime.scape.voices;
  }
  set voices(value: number) {
    if (!Number.isInteger(value) || value < 0) throw badValue('voices', value, 'a whole number, 0 or more');
    this.runtime.scape.voices = value;
    this.runtime.scape.changed.emit();
  }

  get volume(): number {
    return this.runtime.scape.volume;
  }
  set volume(value: number) {
    this.runtime.scape.volume = checkAmount('volume', value);
    this.runtime.scape.changed.emit();
  }

  /** With a seed, random choices repeat in live play too. */
  get seed(): number | null {
    return this.runtime.scape.environment.seed;
  }
  set seed(value: number | null) {
    if (value !== null && !Number.isInteger(value)) throw badValue('seed', value, 'a whole number or null');
    this.runtime.scape.environment.seed = value;
  }

  /** How many sounds have voices, and how many want to play without. */
  get stats(): { live: number; dormant: number } {
    return this.runtime.voices;
  }

  /** Checks a description, JSON text or URL, and starts to load it. Use it for whatever is played often. */
  define(sound: unknown, options: SoundOptions = {}): Sound {
    return new Sound(readSound(sound), options, this.runtime, this.problems, this.sounds);
  }

  /** Plays a description, JSON text or URL once, and keeps nothing afterwards. */
  play(sound: unknown, options: PlayOptions = {}): SoundHandle {
    const defined = this.define(sound);
    try {
      return defined.play(options);
    } finally {
      defined.release();
    }
  }

  /** For the whole page. `null` unsets it. */
  setParameter(name: string, value: ParameterValue | null): void {
    Soundscape.setParameter(name, checkParameter(name, value));
  }

  /** Renders offline, with the options of `renderAudio`. The loops that are playing start at time 0. */
  async render(options: RenderAudioOptions): Promise<AudioBuffer> {
    return renderAudio(this.runtime.scape, { ...options });
  }

  /** Starts the page's mixer if the browser allows. Any click, tap or key does the same. */
  unlock(): Promise<void> {
    return pageMixer.open().unlock();
  }

  /** Fades out all that it is playing, and lets go of its sounds and its listener. */
  dispose(): void {
    const { scape, emitters } = this.runtime;
    for (const each of emitters)
      if (each instanceof Handle && each.template.owner === this.problems) each.dispose(STOP_FADE);
    for (const sound of this.sounds) sound.release();
    if (this.endpoint) scape.environment.listeners.delete(this.endpoint);
    this.endpoint = null;
    scape.changed.emit();
  }
}
