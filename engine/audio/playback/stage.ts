import { PickMemory } from '../events/choices.ts';
import type { MixerLink } from '../mixer/mixer-link.ts';
import { QUICK_FADE } from '../events/track.ts';
import { seededRandom } from '../../core/random.ts';
import type { Acoustics, Surroundings } from './hearing/acoustics.ts';
import { Channel, type Hearing } from './channel.ts';
import { Crowd } from './crowd.ts';
import { Ear } from './hearing/ear.ts';
import type { Medium } from '../../acoustics/simulation/medium.ts';
import type { Playback, Venue } from './playback.ts';
import type { Soundscape } from './soundscape.ts';
import { Tails } from './tails.ts';
import { InstanceLimits } from './voice-limits.ts';

/** Seeds stay below this, so that V8 keeps them without allocating. */
const SEEDS = 2 ** 30;

/**
 * The sounds that one soundscape plays into one mixer. An update costs what has changed and what is heard, however many
 * are playing.
 */
export abstract class Stage implements Venue, Hearing {
  abstract readonly live: boolean;
  readonly ear = new Ear();
  readonly tails = new Tails();
  volume = 1;
  surroundings: Surroundings | null = null;

  protected readonly playing = new Set<Playback>();
  /** The voices that are sounding stay as they are. */
  protected frozen = false;
  /** Paths must wait for the trees of meshes. The stage is woken when they are built. */
  protected wallsPending = false;
  /** When it must next be updated even if nothing changes, on the mixer's clock. */
  protected due = Infinity;

  /** Those that have changed. */
  private readonly queue: (Playback | null)[] = [];
  private queued = 0;
  /** Of the sounds that need not compete for one. */
  private readonly channels: Channel[] = [];
  private readonly crowd = new Crowd();
  private readonly limits = new InstanceLimits();
  private readonly picks = new PickMemory();
  private acoustics: Acoustics | null = null;
  private chance: { seed: number | null; next: () => number } | null = null;
  private dirty = false;
  private unfinished = false;
  private edited = false;
  private revision = -1;
  private busRevision = -1;

  constructor(
    readonly scape: Soundscape,
    readonly medium: Medium,
  ) {}

  get voices(): { live: number; dormant: number } {
    const live = this.channels.length + this.crowd.channels.length;
    return { live, dormant: this.playing.size - live };
  }

  admit(playback: Playback): boolean {
    const loser = this.limits.add(playback, this.medium.ear.node);
    if (loser === playback) return false;
    loser?.stop(QUICK_FADE);
    this.playing.add(playback);
    return true;
  }

  dismiss(playback: Playback): void {
    if (!this.playing.delete(playback)) return;
    this.limits.remove(playback);
    this.unseat(playback);
    if (playback.queuedAt >= 0) {
      const last = this.queue[--this.queued] as Playback;
      this.queue[(last.queuedAt = playback.queuedAt)] = last;
      this.queue[this.queued] = null;
      playback.queuedAt = -1;
    }
    if (!this.playing.size) this.crowd.settle();
    this.wake();
  }

  touch(playback: Playback): void {
    if (playback.queuedAt < 0) this.queue[(playback.queuedAt = this.queued++)] = playback;
    this.wake();
  }

  wake(): void {
    this.dirty = true;
  }

  drawSeed(): number {
    const { seed } = this.scape.environment;
    if (this.chance?.seed !== seed)
      this.chance = { seed, next: seed === null && this.live ? Math.random : seededRandom(seed ?? 0) };
    return Math.floor(this.chance.next() * SEEDS);
  }

  abstract waitFor(work: Promise<unknown>): void;

  protected parametersChanged(): void {
    this.edited = true;
    this.wake();
  }

  /** Whether its time stands still. */
  protected abstract isHeld(playback: Playback): boolean;

  /** Whether it must be left just as it is for now. If so, the stage is woken when that ends. */
  protected abstract mustWait(playback: Playback): boolean;

  /** Brings the mixer up to date. Returns true while that must be done again even if nothing changes. */
  protected mix(link: MixerLink): boolean {
    const { channels, crowd } = this;
    const overdue = this.due < Infinity && link.time >= this.due;
    this.observe(link);
    if (!this.dirty && !this.unfinished && !overdue) return false;
    const changed = this.dirty || overdue;
    this.dirty = this.unfinished = false;

    this.seatQueued(link);
    crowd.settle();
    this.solve(channels);
    this.solve(crowd.channels);
    const mayChoose = !this.frozen && !this.wallsPending;
    if (mayChoose) this.unfinished = crowd.choose(this, this.scape.voices, changed, this.live);
    if (this.surroundings?.prepare(link, channels.length + crowd.channels.length > 0)) this.mark(false, true, false);
    this.due = this.surroundings?.due ?? Infinity;
    this.send(link, channels, overdue);
    this.send(link, crowd.channels, overdue);
    if (this.tails.size) this.tendTails();
    link.flush();
    return this.unfinished;
  }

  protected surround(acoustics: Acoustics | null): void {
    if (acoustics === this.acoustics) return;
    this.surroundings?.dispose();
    this.surroundings = (this.acoustics = acoustics) && acoustics.surround(this);
    this.revision = -1;
  }

  private tendTails(): void {
    this.tails.update(this.volume, (playback) => this.isHeld(playback));
    this.due = Math.min(this.due, this.tails.due);
  }

  /** Notes what has changed around all the sounds at once. */
  private observe(link: MixerLink): void {
    this.surround(this.scape.environment.simulator && this.scape.acoustics);
    const revision = this.medium.revision + (this.surroundings?.revision ?? 0);
    const moved = this.ear.follow(this.medium.ear).moved || revision !== this.revision;
    const edited = this.edited || link.busRevision !== this.busRevision;
    this.revision = revision;
    this.busRevision = link.busRevision;
    this.volume = this.scape.volume;
    this.edited = false;
    this.dirty ||= moved || edited || this.ear.turned;
    this.mark(moved, this.ear.turned, edited);
  }

  private mark(moved: boolean, unsent: boolean, edited: boolean): void {
    mark(this.channels, moved, unsent, edited);
    mark(this.crowd.channels, moved, unsent, edited);
  }

  private seatQueued(link: MixerLink): void {
    const { queue, queued } = this;
    this.queued = 0;
    for (let i = 0; i < queued; i++) {
      const playback = queue[i] as Playback;
      queue[i] = null;
      playback.queuedAt = -1;
      if (this.isHeld(playback)) {
        this.unseat(playback);
        playback.track.halt(QUICK_FADE);
      } else if (this.mustWait(playback)) {
        queue[(playback.queuedAt = this.queued++)] = playback;
      } else if (playback.tree?.ready && !playback.tree.silent) {
        this.seat(link, playback);
      } else {
        this.unseat(playback);
      }
    }
    // A crowd that has just arrived would leave its room behind.
    if (queue.length > 1024 && !this.queued) queue.length = 0;
  }

  private seat(link: MixerLink, playback: Playback): void {
    const { managed, source } = playback;
    playback.run(link, this.picks);
    if (managed !== (playback.cell !== null) || (managed && !source.shown)) this.unseat(playback);
    if (!managed && !playback.channel) this.channels.push(new Channel().open(playback));
    else if (managed && source.shown) this.crowd.file(playback);
    else if (managed) playback.track.rest();
    if (playback.channel) playback.channel.moved = true;
  }

  /** Its voices are left to the caller. */
  private unseat(playback: Playback): void {
    this.crowd.remove(playback);
    playback.channel?.leave(this.channels);
  }

  /** Whether a channel is to be left as it is for now. */
  private rests({ playback }: Channel): boolean {
    const { queuedAt, track, settings } = playback as Playback;
    return queuedAt >= 0 || (track.voiced && (this.frozen || (settings.spatial && this.wallsPending)));
  }

  private solve(channels: readonly Channel[]): void {
    for (let i = 0; i < channels.length; i++) if (!this.rests(channels[i])) channels[i].solve(this);
  }

  private send(link: MixerLink, channels: readonly Channel[], overdue: boolean): void {
    // Backwards, since one that has run out leaves the list.
    for (let i = channels.length; i--;) {
      const channel = channels[i];
      const { track } = channel.playback as Playback;
      if (!this.rests(channel)) {
        channel.send(link, this);
        this.unfinished ||= channel.inFlight;
      }
      const { schedule } = track;
      if (overdue && schedule && schedule.due <= link.time) track.tend();
      if (schedule && schedule.due < this.due) this.due = schedule.due;
      track.endIfOver();
    }
  }
}

function mark(channels: readonly Channel[], moved: boolean, unsent: boolean, edited: boolean): void {
  for (let i = 0; (moved || unsent || edited) && i < channels.length; i++) {
    channels[i].moved ||= moved;
    channels[i].unsent ||= unsent;
    channels[i].edited ||= edited;
  }
}
