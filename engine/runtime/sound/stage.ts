import type { MixerLink } from '../../audio/mixer-link.ts';
import { QUICK_FADE } from '../../audio/track.ts';
import { Ear } from './ear.ts';
import type { Medium } from './medium.ts';
import type { Playback, Venue } from './playback.ts';
import type { Soundscape } from './soundscape.ts';
import { displacedBy, mostAudible } from './voice-limits.ts';

/** The sounds that one soundscape plays into one mixer. It solves what has changed, and shares out the voices. */
export abstract class Stage implements Venue {
  /** Oldest first. */
  protected readonly playing = new Set<Playback>();
  private dirty = false;
  private inFlight = false;
  private ear: Ear | null = null;
  private revision = -1;

  constructor(
    protected readonly scape: Soundscape,
    protected readonly medium: Medium,
  ) {}

  get voices(): { live: number; dormant: number } {
    let live = 0;
    for (const { track } of this.playing) live += Number(track.voiced);
    return { live, dormant: this.playing.size - live };
  }

  admit(playback: Playback): boolean {
    const displaced = displacedBy(playback, this.playing);
    if (!displaced) return false;
    for (const other of displaced) other.stop(QUICK_FADE);
    this.playing.add(playback);
    this.wake();
    return true;
  }

  dismiss(playback: Playback): void {
    if (this.playing.delete(playback)) this.wake();
  }

  wake(): void {
    this.dirty = true;
  }

  abstract waitFor(work: Promise<unknown>): void;

  /** Whether its time stands still. */
  protected abstract isHeld(playback: Playback): boolean;

  /** Whether it must be left just as it is for now. If so, the stage is woken when that ends. */
  protected abstract mustWait(playback: Playback): boolean;

  /** Brings the mixer up to date. Returns true while that must be done again even if nothing changes. */
  protected mix(link: MixerLink): boolean {
    const ear = this.observe();
    if (!this.dirty && !this.inFlight) return false;
    this.dirty = this.inFlight = false;

    const running: Playback[] = [];
    for (const playback of this.playing) {
      if (this.isHeld(playback)) playback.hold();
      else if (playback.clip?.samples && !this.mustWait(playback)) running.push(playback);
    }
    for (const playback of running) {
      const { path, source } = playback;
      if (!source.settings.spatial) continue;
      if (path.update(this.medium, source.node, source.settings, ear, link.time)) playback.stale = true;
      this.inFlight ||= path.inFlight;
    }
    const chosen = mostAudible(
      running.filter(({ managed }) => managed),
      this.scape.voices,
    );
    for (const playback of running) {
      const heard = !playback.managed || chosen.has(playback);
      if (!playback.stale && heard === playback.track.voiced) continue;
      const arrival = playback.source.settings.spatial ? playback.path.arrivalAt(ear) : null;
      playback.run(link, heard, this.scape.volume, arrival);
    }
    return this.inFlight;
  }

  /** Notes what has changed around all the sounds at once. */
  private observe(): Ear {
    const ear = new Ear(this.medium.ear);
    const { revision } = this.medium;
    const moved = !this.ear || revision !== this.revision || !ear.standsAs(this.ear);
    if (moved || (this.ear && !ear.facesAs(this.ear))) {
      this.dirty = true;
      for (const playback of this.playing) {
        playback.stale = true;
        playback.path.stale ||= moved;
      }
    }
    this.revision = revision;
    return (this.ear = ear);
  }
}
