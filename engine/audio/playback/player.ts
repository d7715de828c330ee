import type { ParameterValue, SoundPart } from '../events/description.ts';
import type { Vec3 } from '../../core/vec3.ts';
import type { WorldNode } from '../../world/node.ts';
import type { OfflineStage } from './offline-stage.ts';
import { Playback, type PlaybackEvent, type Source } from './playback.ts';
import type { SoundSettings } from './settings.ts';
import type { Performer, Space } from './space.ts';

export type EmitterState = 'idle' | 'live' | 'dormant' | 'paused';

/** A sound in a space: its live playback, and its playback in a rendering while there is one. */
export abstract class Player implements Source, Performer {
  abstract readonly settings: SoundSettings;
  abstract readonly position: Readonly<Vec3>;
  abstract readonly node: WorldNode | null;
  abstract readonly gain: number;
  abstract readonly shown: boolean;
  abstract readonly neverHeld: boolean;
  protected abstract readonly root: SoundPart | null;

  protected readonly live: Playback;
  protected offline: Playback | null = null;

  constructor(protected space: Space) {
    this.live = new Playback(this, space.live);
  }

  /** The one that commands go to: a rendering's during its steps, and the live one at all other times. */
  get playback(): Playback {
    return (this.space.simulating && this.offline) || this.live;
  }

  get state(): EmitterState {
    const { playback } = this;
    if (playback === this.live) this.space.live.flush();
    if (playback.intent !== 'playing') return playback.intent;
    return playback.track.voiced ? 'live' : 'dormant';
  }

  /** Neither live nor in a rendering does it play or wait to. */
  protected get idle(): boolean {
    return this.live.intent === 'idle' && (this.offline?.intent ?? 'idle') === 'idle';
  }

  /** Its own, which wins over the global one of that name. `null` unsets it. */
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
    this.space.emitters.delete(this);
  }

  protected enter(): void {
    this.space.emitters.add(this);
    this.join(this.space.offline);
  }
}
