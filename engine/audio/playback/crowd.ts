import { RolloffBounds, DistanceGain } from '../../acoustics/direct/rolloff.ts';
import { Rank, Ranking } from '../../core/ranking.ts';
import { Cell } from './cell.ts';
import { Channel, type Hearing } from './channel.ts';
import type { Playback } from './playback.ts';

/** Each tree holds sounds whose ranges are within a factor of four, so that far-carrying ones hide no others. */
const RANGE_CLASSES = 9;

/** Live, at most this many challengers have their paths solved in a frame. A longer search goes on in the next. */
const LIVE_SOLVES = 96;

const envelope = new RolloffBounds();
const rolloff = new DistanceGain();
const rank = new Rank();

/** Positioned loops. The most audible have channels; the rest lie in an index, and cost nothing until they could win. */
export class Crowd {
  readonly channels: Channel[] = [];

  private readonly trees = Array.from({ length: RANGE_CLASSES }, () => new Cell<Playback>(null));
  private readonly frontier = new Ranking<Cell<Playback> | Playback>();
  /** Challengers are tried on this. */
  private spare = new Channel();
  /** The channel that a challenger must beat, once all are taken. */
  private weakest: Channel | null = null;
  /** Each search tries a challenger once, however many frames it takes. */
  private search = 0;
  private searching = false;
  private searchWanted = false;

  /** Adds one, or notes that it has changed. */
  file(playback: Playback): void {
    envelope.enclose(playback.settings);
    this.trees[Math.min((32 - Math.clz32(Math.min(envelope.range, 2 ** 30))) >> 1, RANGE_CLASSES - 1)].file(playback);
    playback.search = 0;
    // It has come with its voice from another scene, or has just been told to loop.
    if (playback.track.voiced && !playback.channel) this.channels.push(new Channel().open(playback));
  }

  /** Its voices are left to the caller. */
  remove(playback: Playback): void {
    if (!playback.cell) return;
    playback.cell.evict(playback);
    playback.channel?.leave(this.channels);
  }

  /** Lets go of cells that have been emptied. */
  settle(): void {
    for (let i = 0; i < RANGE_CLASSES; i++) this.trees[i].settle();
  }

  /** Shares out the channels, whose paths must be up to date. Returns true while it has more to do. */
  choose(hearing: Hearing, voices: number, changed: boolean, live: boolean): boolean {
    const { channels } = this;
    this.searchWanted ||= changed;
    if (!this.searching) {
      if (!this.searchWanted) return false;
      this.searchWanted = false;
      this.search = (this.search % 2 ** 29) + 1;
    }
    for (let i = channels.length; i--;) if (channels[i].lost) this.release(channels[i]);
    while (channels.length > voices) this.release(this.findWeakest());
    this.weakest = channels.length && channels.length === voices ? this.findWeakest() : null;
    this.searching = voices > 0 && !this.challenge(hearing, voices, live);
    this.frontier.clear();
    this.weakest = null;
    return this.searching || this.searchWanted;
  }

  /** Best first, by bounds that leave out walls, which can only weaken a sound. Returns whether it has finished. */
  private challenge(hearing: Hearing, voices: number, live: boolean): boolean {
    const { frontier, channels } = this;
    let solves = live ? LIVE_SOLVES + voices - channels.length : 2 ** 29;
    for (let i = 0; i < RANGE_CLASSES; i++) this.offerCell(this.trees[i], hearing);
    while (frontier.size) {
      const best = frontier.pop(rank);
      if (this.weakest && !rank.beats(this.weakest.rank)) break;
      if (!(best instanceof Cell)) {
        if (solves-- === 0) return false;
        this.audition(best, hearing, voices);
      } else if (best.residents) {
        for (let i = 0; i < best.residents.length; i++) this.offer(best.residents[i], hearing);
      } else {
        this.offerCell(best.low as Cell<Playback>, hearing);
        this.offerCell(best.high as Cell<Playback>, hearing);
      }
    }
    return true;
  }

  private offerCell(cell: Cell<Playback>, { ear }: Hearing): void {
    if (cell.count && cell.rankAt(ear.position, rank)) this.enlist(cell);
  }

  private offer(playback: Playback, { ear }: Hearing): void {
    if (playback.channel || playback.search === this.search) return;
    const { place: position, settings } = playback;
    const at = ear.position;
    rolloff.distance = Math.sqrt((position[0] - at[0]) ** 2 + (position[1] - at[1]) ** 2 + (position[2] - at[2]) ** 2);
    rolloff.evaluate(settings);
    rank.priority = settings.priority;
    rank.level = playback.volume * rolloff.gain;
    if (rolloff.gain > 0) this.enlist(playback);
  }

  private enlist(item: Cell<Playback> | Playback): void {
    if (!this.weakest || rank.beats(this.weakest.rank)) this.frontier.push(item, rank);
  }

  private audition(playback: Playback, hearing: Hearing, voices: number): void {
    const { spare, weakest, channels } = this;
    playback.search = this.search;
    spare.open(playback).solve(hearing);
    if (weakest && !spare.rank.beats(weakest.rank)) return spare.close();
    if (weakest) this.release(weakest);
    this.spare = weakest ?? new Channel();
    channels.push(spare);
    this.weakest = channels.length === voices ? this.findWeakest() : null;
  }

  private findWeakest(): Channel {
    const { channels } = this;
    let weakest = channels[0];
    for (let i = 1; i < channels.length; i++) if (weakest.rank.beats(channels[i].rank)) weakest = channels[i];
    return weakest;
  }

  private release(channel: Channel): void {
    const playback = channel.playback as Playback;
    playback.search = this.search;
    playback.track.rest();
    channel.leave(this.channels);
  }
}
