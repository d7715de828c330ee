// <meep-scene> has the attributes and methods for sound, but none of the code: the audio tags attach that.
import type { Propagation } from '../../engine/acoustics/propagation.ts';
import type { RenderAudioOptions } from '../../engine/audio/playback/render-audio.ts';
import type { Scene } from '../../engine/scene/scene.ts';
import type { Reference } from '../base/converters.ts';
import type { Air } from './scene-values.ts';

/** A world point, a tag, or a reference to one. */
export type Place = ArrayLike<number> | { x: number; y: number; z: number } | Reference;

/** A `<meep-scene>`, as its sound sees it. */
export interface SoundHost extends HTMLElement {
  readonly engine: Scene;
  readonly renderRoot: HTMLElement | DocumentFragment;
  readonly volume: number;
  readonly muted: boolean;
  readonly voices: number;
  readonly air: Air;
  readonly seed: number | null;
  readonly minTransmission: number;
}

/** What the audio tags do for a `<meep-scene>`. */
export interface SceneSound {
  readonly voices: { live: number; dormant: number } | undefined;
  /** One of the host's sound attributes has changed. */
  settingsChanged(): void;
  /** The host has entered the page, or has left it and not been put straight back. */
  setInPage(inPage: boolean): void;
  hear(from: Place, to: Place): Promise<Propagation>;
  renderAudio(options: RenderAudioOptions): Promise<AudioBuffer>;
}

let Attached: (new (host: SoundHost) => SceneSound) | undefined;
const slotsInPage = new Set<SoundSlot>();

/** Gives sound to every scene, including those that were in the page before the audio tags had loaded. */
export function attachSound(Sound: new (host: SoundHost) => SceneSound): void {
  Attached = Sound;
  for (const slot of slotsInPage) slot.setInPage(true);
}

/** Holds one scene's sound, if the page has imported the audio tags. */
export class SoundSlot {
  #sound: SceneSound | undefined;

  constructor(private readonly host: SoundHost) {}

  get current(): SceneSound | undefined {
    return (this.#sound ??= Attached && new Attached(this.host));
  }

  /** For a method that cannot do without it. */
  neededBy(method: string): SceneSound {
    if (this.current) return this.current;
    throw new Error(`<meep-scene> ${method}(): the audio tags are not loaded; import all of meep-elements.`);
  }

  setInPage(inPage: boolean): void {
    slotsInPage[inPage ? 'add' : 'delete'](this);
    this.current?.setInPage(inPage);
  }
}
