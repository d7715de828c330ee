import type { ParameterValue, SoundPart } from '../events/description.ts';
import type { Vec3 } from '../../core/vec3.ts';
import type { WorldNode } from '../../world/node.ts';
import type { OfflineStage } from './offline-stage.ts';
import { Playback, type PlaybackEvent, type Source } from './playback.ts';
import type { SoundSettings } from './settings.ts';
import type { RenderedPlayer, SoundRuntime } from './runtime.ts';

/** `dormant` is the released name for a virtual voice: it wants to play, and keeps time, but is not mixed. */
export type EmitterState = 'idle' | 'live' | 'dormant' | 'paused';

/** One sound in a scene. It has a live playback, and a second one in a rendering while there is one. */
export abstract class Player implements Source, RenderedPlayer {
  abstract readonly settings: SoundSettings;
  abstract readonly position: Readonly<Vec3>;
  abstract readonly node: WorldNode | null;
  abstract readonly gain: number;
  abstract readonly shown: boolean;
  abstract readonly neverHeld: boolean;
  protected abstract readonly root: SoundPart | null;

  protected readonly live: Playback;
  protected offline: Playback | null = null;

  constructor(protected runtime: SoundRuntime) {
    this.live = new Playback(this, runtime.live);
  }

  /** The playback that commands go to: a rendering's during its steps, and the live one at all other times. */
  get playback(): Playback {
    return (this.runtime.simulating && this.offline) || this.live;
  }

  get state(): EmitterState {
    const { playback } = this;
    if (playback === this.live) this.runtime.live.flush();
    if (playback.intent !== 'playing') return playback.intent;
    return playback.track.voiced ? 'live' : 'dormant';
  }

  /** It is not playing or waiting to play, either live or in a rendering. */
  protected get idle(): boolean {
    return this.live.intent === 'idle' && (this.offline?.intent ?? 'idle') === 'idle';
  }

  /** Sets a parameter for this sound alone, which wins over the page's of that name. `null` unsets it. */
  setParameter(name: string, value: ParameterValue | null): void {
    this.playback.setParameter(name, value);
  }

  join(stage: OfflineStage | null): void {
    this.offline?.load(null);
    this.offline = stage && new Playback(this, stage);
    if (!this.offline) return;
    for (const [name, value] of this.live.parameters) this.offline.setParameter(name, value);
    // A rendering does not wait once more for files that have failed, unless it is told to play them.
    if (!this.live.tree?.silent) this.offline.load(this.root);
    if (this.settings.autoplay && this.root) this.offline.play();
  }

  abstract announce(event: PlaybackEvent): void;
  abstract report(error: Error): void;
  abstract warn(message: string): void;
  abstract wentIdle(): void;

  /** Lets go of everything, fading out over some seconds. With none given, a fade that has begun takes its time. */
  dispose(fade?: number): void {
    for (const playback of [this.live, this.offline]) {
      if (fade !== undefined) playback?.stop(fade);
      playback?.load(null);
    }
    this.runtime.emitters.delete(this);
  }

  protected enter(): void {
    this.runtime.emitters.add(this);
    this.join(this.runtime.offline);
  }
}
