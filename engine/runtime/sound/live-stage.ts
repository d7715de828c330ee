import type { LiveMixer } from '../../audio/live-mixer.ts';
import type { FrameSystem } from '../scene.ts';
import { pageMixer } from './page-mixer.ts';
import type { Playback } from './playback.ts';
import { Stage } from './stage.ts';

/** A one-shot that had waited this long when sound was unlocked has lost its moment. A slow click still counts. */
const STALE_MS = 500;

/** A soundscape as it is heard now. It follows its scene's frames, and the page's mixer, only while something plays. */
export class LiveStage extends Stage implements FrameSystem {
  private frozen = false;
  private preparing: Promise<void> | null = null;
  private updateQueued = false;
  private blocked = false;
  private unsubscribe: (() => void)[] = [];

  override wake(): void {
    super.wake();
    if (this.updateQueued) return;
    this.updateQueued = true;
    queueMicrotask(() => this.flush());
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
    if (!this.update()) return;
    if (this.scape.scene?.running) this.scape.scene.requestFrame();
    else requestAnimationFrame(() => this.wake());
  }

  update(): boolean {
    this.subscribe(this.playing.size > 0);
    const wanted = this.wantsSound();
    const mixer = wanted ? pageMixer.open() : pageMixer.current;
    this.setBlocked(wanted && Boolean(mixer?.locked));
    if (mixer?.error) this.refuse(mixer.error);
    return mixer?.running && this.playing.size ? this.mix(mixer) : false;
  }

  /** Resolves when all that can play has begun to. */
  async settled(): Promise<void> {
    this.flush();
    await pageMixer.current?.settled;
    this.flush();
    await this.preparing;
    this.flush();
  }

  protected override isHeld({ source }: Playback): boolean {
    return !source.neverHeld && this.scape.scene?.running === false;
  }

  protected override mustWait({ source, track }: Playback): boolean {
    const { scene } = this.scape;
    // Out of its world, it is being moved or removed, and its position means nothing.
    if ((this.frozen && track.voiced) || (scene && source.node.root !== scene.world)) return true;
    if (!source.settings.spatial || !source.settings.acoustics || this.medium.prepared) return false;
    this.preparing ??= this.medium.prepare().finally(() => {
      this.preparing = null;
      this.wake();
    });
    return true;
  }

  private wantsSound(): boolean {
    for (const playback of this.playing) if (!this.isHeld(playback)) return true;
    return false;
  }

  private subscribe(wanted: boolean): void {
    if (wanted === this.unsubscribe.length > 0) return;
    for (const stop of this.unsubscribe.splice(0)) stop();
    if (!wanted) return;
    const wake = (): void => this.wake();
    const { scene, changed } = this.scape;
    this.unsubscribe.push(
      changed.listen(wake),
      pageMixer.changed.listen(() => this.mixerChanged(pageMixer.open())),
    );
    if (scene) this.unsubscribe.push(scene.addSystem('sound', this), scene.stateChanged.listen(wake));
  }

  private mixerChanged(mixer: LiveMixer): void {
    if (this.blocked && mixer.running) {
      for (const playback of this.playing) {
        const late = playback.askedAt < mixer.askedAt - STALE_MS;
        if (late && !playback.source.settings.loop && !playback.track.voiced && !this.isHeld(playback))
          playback.stop(0);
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
