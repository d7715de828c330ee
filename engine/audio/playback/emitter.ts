import { propagationOf, type Propagation } from '../../acoustics/propagation.ts';
import type { SoundPart } from '../events/description.ts';
import type { Vec3 } from '../../core/vec3.ts';
import type { NodeObserver, WorldNode } from '../../world/node.ts';
import type { PlaybackEvent } from './playback.ts';
import { Player } from './player.ts';
import type { SoundSettings } from './settings.ts';
import type { Soundscape } from './soundscape.ts';
import { SoundRuntime } from './runtime.ts';

export type { EmitterState } from './player.ts';

export interface EmitterOptions {
  readonly node: WorldNode;
  readonly scape: Soundscape;
  readonly settings: SoundSettings;
  readonly announce: (event: PlaybackEvent) => void;
  /** Each problem with a sound is reported once. */
  readonly report: (error: Error) => void;
  readonly warn: (message: string) => void;
  /** Called in a microtask once it has gone idle or failed to begin, for whatever reason, unless it plays again first. */
  readonly finished?: () => void;
}

/** A sound that stands on a node. */
export class Emitter extends Player implements NodeObserver {
  readonly node: WorldNode;
  readonly gain = 1;
  settings: SoundSettings;
  neverHeld = false;

  protected root: SoundPart | null = null;

  private readonly worldPosition: Vec3 = [NaN, NaN, NaN];
  private positionStale = true;
  private told: Set<string> | null = null;
  private finishing = false;

  constructor(private readonly options: EmitterOptions) {
    super(SoundRuntime.of(options.scape.scene));
    this.node = options.node;
    this.settings = options.settings;
    this.enter();
    this.node.observe(this);
  }

  get position(): Readonly<Vec3> {
    if (this.positionStale) this.node.worldPosition(this.worldPosition);
    this.positionStale = false;
    return this.worldPosition;
  }

  get shown(): boolean {
    return this.node.shown;
  }

  /** How it reaches the listener now, or `null` for a sound with no position. */
  get propagation(): Propagation | null {
    const { medium } = this.runtime;
    const { settings } = this.playback;
    return settings.spatial ? propagationOf(medium.solveNow(this.node, settings, medium.ear)) : null;
  }

  /** Stops, and loads a sound. Resolves when each of its clips has loaded or been reported. */
  async load(root: SoundPart | null): Promise<void> {
    const { live, offline } = this;
    const before = live.tree;
    this.root = root;
    for (const playback of [live, offline]) playback?.load(root);
    if (live.tree !== before) this.told = null;
    this.autoplay();
    await live.tree?.settled;
  }

  configure(settings: SoundSettings): void {
    const begins = settings.autoplay && !this.settings.autoplay;
    this.settings = settings;
    this.live.reconfigure();
    this.offline?.reconfigure();
    if (begins) this.autoplay();
  }

  /** Moves it to another scene, or to the page. A voice that is sounding carries on there. */
  moveTo(scape: Soundscape, neverHeld: boolean): void {
    this.neverHeld = neverHeld;
    const runtime = SoundRuntime.of(scape.scene);
    if (runtime !== this.runtime) {
      this.runtime.emitters.delete(this);
      this.runtime = runtime;
      this.live.moveTo(runtime.live);
      this.enter();
    }
    this.nodeChanged();
  }

  /**
   * Resolves once it is playing, or is waiting only for a gesture or for its scene. Rejects if it has no sound.
   * Files that failed are fetched again.
   */
  async play(): Promise<void> {
    const { playback, runtime } = this;
    if (playback.tree) playback.retry();
    else if (this.root) playback.load(this.root);
    const { tree } = playback;
    if (playback.play()) this.announce('play');
    await tree?.settled;
    if (!tree || tree.silent) {
      const cause = tree?.errors[0]?.message ?? (tree ? 'there is no clip in it' : 'it has no src');
      throw new DOMException(cause, 'NotSupportedError');
    }
    if (playback === this.live) await runtime.live.settled();
  }

  override dispose(fade?: number): void {
    super.dispose(fade);
    this.root = null;
    this.node.unobserve(this);
  }

  nodeChanged(): void {
    this.positionStale = true;
    this.live.moved();
    this.offline?.moved();
  }

  announce(event: PlaybackEvent): void {
    this.options.announce(event);
  }

  report(error: Error): void {
    if (this.isNews(error.message)) this.options.report(error);
  }

  warn(message: string): void {
    if (this.isNews(message)) this.options.warn(message);
  }

  wentIdle(): void {
    const { finished } = this.options;
    if (!finished || this.finishing) return;
    this.finishing = true;
    // It waits for a microtask, since the stage may be in the middle of an update.
    queueMicrotask(() => {
      this.finishing = false;
      if (this.idle) finished();
    });
  }

  private isNews(message: string): boolean {
    this.told ??= new Set();
    return !this.told.has(message) && Boolean(this.told.add(message));
  }

  private autoplay(): void {
    if (!this.settings.autoplay || !this.root) return;
    this.offline?.play();
    if (this.live.play()) this.announce('play');
  }
}
