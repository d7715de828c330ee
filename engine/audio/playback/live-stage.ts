import { busTree } from '../mixer/bus-tree.ts';
import type { LiveMixer } from '../mixer/live-mixer.ts';
import { clamp } from '../../core/scalar.ts';
import type { FrameHook } from '../../scene/system.ts';
import { pageMixer } from './page-mixer.ts';
import type { Playback } from './playback.ts';
import { Soundscape } from './soundscape.ts';
import { Stage } from './stage.ts';

/** A one-shot that had waited this long when sound was unlocked has lost its moment. A slow click still counts. */
const STALE_MS = 500;

/** However short a sound's notes are, they are handed over no more often than this. */
const MIN_TIMER_MS = 10;
/** The page's clock and the mixer's drift apart, so a long wait is checked this often. */
const MAX_TIMER_MS = 5000;

/** A soundscape as it is heard now. It follows its scene's frames, and the page's mixer, only while something plays. */
export class LiveStage extends Stage implements FrameHook {
  override readonly live = true;

  /** The sounds that play on while their scene is paused or off screen. */
  private readonly unheld = new Set<Playback>();
  private held = false;
  /** Walls may matter to something that is playing. */
  private placed = false;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private timerDue = Infinity;
  private preparing: Promise<void> | null = null;
  private updateQueued = false;
  /** Something waits for the mixer to be unlocked. */
  private locked = false;
  /** Something waits for a gesture, either to unlock the mixer or to play a stream. */
  private blocked = false;
  /** It has work left that no scene's frame will come to do. */
  private owesUpdate = false;
  private frameRequest = 0;
  private unsubscribe: (() => void)[] = [];

  override touch(playback: Playback): void {
    if (playback.source.neverHeld) this.unheld.add(playback);
    else if (this.unheld.size) this.unheld.delete(playback);
    this.placed ||= playback.settings.spatial && playback.settings.acoustics;
    super.touch(playback);
  }

  override dismiss(playback: Playback): void {
    this.unheld.delete(playback);
    super.dismiss(playback);
    this.placed &&= this.playing.size > 0;
  }

  override wake(): void {
    super.wake();
    if (this.updateQueued) return;
    this.updateQueued = true;
    queueMicrotask(this.flushLater);
  }

  override waitFor(): void {}

  /** While a rendering moves things about, the voices that are sounding stay as they are. */
  freeze(frozen: boolean): void {
    this.frozen = frozen;
    this.wake();
  }

  /** Does now what `wake` has asked for. */
  flush(): void {
    if (!this.updateQueued) return;
    this.updateQueued = false;
    this.owesUpdate = false;
    if (!this.update()) return;
    if (this.scape.scene?.running) return this.scape.scene.requestFrame();
    this.owesUpdate = true;
    // Only one request is kept, since a hidden tab would save them all up and run them together.
    cancelAnimationFrame(this.frameRequest);
    this.frameRequest = requestAnimationFrame(this.wakeLater);
  }

  update(): boolean {
    this.subscribe(this.busy);
    const held = this.scape.scene?.running === false;
    const wanted = (held ? this.unheld : this.playing).size > 0;
    const mixer = pageMixer.current ?? (wanted ? pageMixer.open() : null);
    this.locked = wanted && Boolean(mixer?.locked);
    this.setBlocked(this.locked || (wanted && Boolean(mixer?.refused.size) && this.hasRefusedStream(pageMixer.open())));
    if (mixer?.error) this.refuse(mixer.error);
    if (!mixer?.running) return false;
    if (held !== this.held) {
      this.held = held;
      for (const playback of this.playing) this.touch(playback);
    }
    this.wallsPending = this.placed && wanted && !this.medium.prepared;
    if (this.wallsPending) this.prepareWalls();
    // It mixes once more after its last sound has gone, so that the reverb learns that only a tail is left.
    const again = (this.busy || this.hearing !== null) && this.mix(mixer);
    this.subscribe(this.busy);
    if (this.due !== this.timerDue) this.setTimer(mixer);
    return again;
  }

  /** Resolves when all that can play has begun to. */
  async settled(): Promise<void> {
    this.flush();
    await pageMixer.current?.settled;
    this.flush();
    await this.preparing;
    this.flush();
    await this.hearing?.settled();
    this.flush();
  }

  protected override isHeld({ source }: Playback): boolean {
    return !source.neverHeld && this.scape.scene?.running === false;
  }

  protected override mustWait({ source, track, settings }: Playback): boolean {
    const { scene } = this.scape;
    // A node that is out of its world is being moved or removed, and its position means nothing.
    if ((this.frozen && track.voiced) || (scene && source.node && source.node.root !== scene.world)) return true;
    return settings.spatial && settings.acoustics && this.wallsPending;
  }

  private get busy(): boolean {
    return this.playing.size > 0 || this.fadeOuts.size > 0 || (this.hearing?.due ?? Infinity) < Infinity;
  }

  private hasRefusedStream({ refused }: LiveMixer): boolean {
    const clips = [...refused.values()];
    return [...this.playing].some(
      ({ track, tree }) => track.voiced && tree?.clips.some((clip) => clips.includes(clip)),
    );
  }

  /** In a hidden tab the mixer's clock stands in for frames and timers. */
  private tick(mixer: LiveMixer): void {
    this.scape.scene?.catchUp();
    if (this.owesUpdate || this.due <= mixer.time) this.wake();
  }

  private prepareWalls(): void {
    this.preparing ??= this.medium.prepare().finally(() => {
      this.preparing = null;
      this.wake();
    });
  }

  // These are made once, because a method that makes a closure allocates on every call, even if it never gets there.
  private readonly flushLater = (): void => this.flush();
  private readonly wakeLater = (): void => this.wake();

  /** The next notes of a container must be handed over though nothing moves and no frame runs. */
  private setTimer(mixer: LiveMixer): void {
    clearTimeout(this.timer);
    this.timerDue = this.due;
    if (this.due === Infinity) return;
    const ring = (): void => {
      this.timerDue = Infinity;
      this.wake();
    };
    this.timer = setTimeout(ring, clamp((this.due - mixer.time) * 1000, MIN_TIMER_MS, MAX_TIMER_MS));
  }

  private subscribe(wanted: boolean): void {
    if (wanted === this.unsubscribe.length > 0) return;
    for (const stop of this.unsubscribe.splice(0)) stop();
    if (wanted) this.listen();
    else this.due = Infinity;
  }

  private listen(): void {
    const wake = this.wakeLater;
    const { scene, changed } = this.scape;
    this.unsubscribe.push(
      changed.listen(wake),
      busTree.namesChanged.listen(wake),
      Soundscape.parameterChanged.listen(() => this.parametersChanged()),
      pageMixer.changed.listen(() => this.mixerChanged(pageMixer.open())),
      pageMixer.whileHidden(() => this.tick(pageMixer.open())),
    );
    if (scene) this.unsubscribe.push(scene.addFrameHook('sound', this), scene.stateChanged.listen(wake));
  }

  private mixerChanged(mixer: LiveMixer): void {
    if (this.locked && mixer.running) {
      for (const playback of this.playing) {
        const late = playback.askedAt < mixer.askedAt - STALE_MS;
        if (late && !playback.endless && !playback.track.voiced && !this.isHeld(playback)) playback.stop(0);
      }
    }
    this.wake();
  }

  private refuse(error: Error): void {
    for (const playback of this.playing) {
      playback.stop(0);
      playback.source.report(error);
    }
  }

  private setBlocked(blocked: boolean): void {
    if (blocked !== this.blocked) this.scape.blockedChanged.emit((this.blocked = blocked));
  }
}
