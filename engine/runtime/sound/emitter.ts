import { propagationOf, type Propagation } from '../../acoustics/propagation.ts';
import { Clip } from '../../audio/clip.ts';
import type { NodeObserver, WorldNode } from '../../world/node.ts';
import type { OfflineStage } from './offline-stage.ts';
import { Playback, type PlaybackEvent, type Source } from './playback.ts';
import type { SoundSettings } from './settings.ts';
import type { Soundscape } from './soundscape.ts';
import { Space, type Performer } from './space.ts';

export type EmitterState = 'idle' | 'live' | 'dormant' | 'paused';

export interface EmitterOptions {
  readonly node: WorldNode;
  readonly scape: Soundscape;
  readonly settings: SoundSettings;
  readonly announce: (event: PlaybackEvent) => void;
  readonly report: (error: Error) => void;
}

/** A sound that stands on a node. */
export class Emitter implements Source, Performer, NodeObserver {
  readonly node: WorldNode;
  readonly announce: (event: PlaybackEvent) => void;
  readonly report: (error: Error) => void;
  settings: SoundSettings;
  neverHeld = false;

  private space: Space;
  private clip: Clip | null = null;
  private readonly live: Playback;
  private offline: Playback | null = null;

  constructor({ node, scape, settings, announce, report }: EmitterOptions) {
    this.node = node;
    this.settings = settings;
    this.announce = announce;
    this.report = report;
    this.space = Space.of(scape);
    this.live = new Playback(this, this.space.live);
    this.enter();
    node.observe(this);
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

  /** To the listener, as things stand now; `null` for a sound with no position. */
  get propagation(): Propagation | null {
    const { medium } = this.space;
    return this.settings.spatial ? propagationOf(medium.solve(this.node, this.settings, medium.ear)) : null;
  }

  /** Stops, and loads the first of the URLs that works. Resolves when that has succeeded or been reported. */
  async load(urls: readonly string[] | null): Promise<void> {
    // Letting go of a failed clip first is what has it fetched again.
    if (this.clip?.error) this.setClip(null);
    const clip = urls && Clip.acquire(urls);
    const isNew = clip !== this.clip;
    this.setClip(clip);
    this.autoplay();
    await clip?.settled;
    if (isNew && clip?.error && clip === this.clip) this.report(clip.error);
  }

  configure(settings: SoundSettings): void {
    const begins = settings.autoplay && !this.settings.autoplay;
    this.settings = settings;
    this.nodeChanged();
    if (begins) this.autoplay();
  }

  /** A live voice goes with it. */
  moveTo(scape: Soundscape, neverHeld: boolean): void {
    this.neverHeld = neverHeld;
    const space = Space.of(scape);
    if (space !== this.space) {
      this.space.emitters.delete(this);
      this.space = space;
      this.live.moveTo(space.live);
      this.enter();
    }
    this.nodeChanged();
  }

  /** Resolves once it is playing, or is waiting only for a gesture or for its scene. Rejects if it has no sound. */
  async play(): Promise<void> {
    const { playback, space } = this;
    const { clip } = playback;
    if (playback.play()) this.announce('play');
    await clip?.settled;
    if (!clip || clip.error) throw new DOMException(clip?.error?.message ?? 'it has no src', 'NotSupportedError');
    if (playback === this.live) await space.live.settled();
  }

  /** Fades out over some seconds, and lets go of everything. */
  dispose(fade: number): void {
    this.live.stop(fade);
    this.offline?.stop(fade);
    this.setClip(null);
    this.node.unobserve(this);
    this.space.emitters.delete(this);
  }

  join(stage: OfflineStage | null): void {
    this.offline?.setClip(null);
    this.offline = stage && new Playback(this, stage);
    this.offline?.setClip(this.clip?.retain() ?? null);
    if (this.settings.autoplay) this.offline?.play();
  }

  nodeChanged(): void {
    this.live.changed();
    this.offline?.changed();
  }

  private enter(): void {
    this.space.emitters.add(this);
    this.join(this.space.offline);
  }

  private setClip(clip: Clip | null): void {
    for (const playback of [this.live, this.offline]) playback?.setClip(clip?.retain() ?? null);
    this.clip?.release();
    this.clip = clip;
  }

  private autoplay(): void {
    if (!this.settings.autoplay) return;
    this.offline?.play();
    if (this.live.play()) this.announce('play');
  }
}
