import { RolloffBounds, DistanceGain } from '../../acoustics/direct/rolloff.ts';
import { Rank, Ranking } from '../../core/ranking.ts';
import { KdNode } from './kd-node.ts';
import { Channel, type ChannelContext } from './channel.ts';
import type { Playback } from './playback.ts';

/** Each tree holds sounds whose ranges are within a factor of four, so that far-carrying ones hide no others. */
const RANGE_CLASSES = 9;

/** Live, at most this many challengers have their paths solved in a frame. A longer search goes on in the next. */
const LIVE_SOLVES = 96;

const envelope = new RolloffBounds();
const rolloff = new DistanceGain();
const rank = new Rank();

/**
 * Gives real voices to the most audible positioned loops. The rest are virtual voices: they keep time but are not
 * mixed, and lie in k-d trees, where they cost nothing until they could be loud enough to steal a voice.
 */
export class Virtualizer {
  readonly channels: Channel<Playback>[] = [];

  private readonly trees = Array.from({ length: RANGE_CLASSES }, () => new KdNode<Playback>(null));
  private readonly frontier = new Ranking<KdNode<Playback> | Playback>();
  /** A challenger's path is solved on this channel, which it keeps if it wins. */
  private spare = new Channel<Playback>();
  /** The channel that a challenger must beat, once all are taken. */
  private weakest: Channel<Playback> | null = null;
  /** Each search tries a challenger once, however many frames it takes. */
  private search = 0;
  private searching = false;
  private searchWanted = false;

  /** Adds a loop, or notes that it has changed. */
  insert(playback: Playback): void {
    envelope.enclose(playback.settings);
    this.trees[Math.min((32 - Math.clz32(Math.min(envelope.range, 2 ** 30))) >> 1, RANGE_CLASSES - 1)].insert(playback);
    playback.search = 0;
    // It has come with its voice from another scene, or has just been told to loop.
    if (playback.track.voiced && !playback.channel) this.channels.push(new Channel<Playback>().open(playback));
  }

  /** The caller must stop its voices. */
  remove(playback: Playback): void {
    if (!playback.kdLeaf) return;
    playback.kdLeaf.evict(playback);
    playback.channel?.leave(this.channels);
  }

  /** Rebalances the trees, and lets go of the nodes that have been emptied. */
  settle(): void {
    for (let i = 0; i < RANGE_CLASSES; i++) this.trees[i].settle();
  }

  /** Shares out the channels, whose paths must be up to date. Returns true while it has more to do. */
  choose(context: ChannelContext, voices: number, changed: boolean, live: boolean): boolean {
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
    this.searching = voices > 0 && !this.challenge(context, voices, live);
    this.frontier.clear();
    this.weakest = null;
    return this.searching || this.searchWanted;
  }

  /** Searches best first, by bounds without walls, which can only weaken a sound. Returns whether it finished. */
  private challenge(context: ChannelContext, voices: number, live: boolean): boolean {
    const { frontier, channels } = this;
    let solves = live ? LIVE_SOLVES + voices - channels.length : 2 ** 29;
    for (let i = 0; i < RANGE_CLASSES; i++) this.offerNode(this.trees[i], context);
    while (frontier.size) {
      const best = frontier.pop(rank);
      if (this.weakest && !rank.beats(this.weakest.rank)) break;
      if (!(best instanceof KdNode)) {
        if (solves-- === 0) return false;
        this.audition(best, context, voices);
      } else if (best.items) {
        for (let i = 0; i < best.items.length; i++) this.offer(best.items[i], context);
      } else {
        this.offerNode(best.low as KdNode<Playback>, context);
        this.offerNode(best.high as KdNode<Playback>, context);
      }
    }
    return true;
  }

  private offerNode(node: KdNode<Playback>, { listener }: ChannelContext): void {
    if (node.count && node.rankAt(listener.position, rank)) this.enlist(node);
  }

  private offer(playback: Playback, { listener }: ChannelContext): void {
    if (playback.channel || playback.search === this.search) return;
    const { place: position, settings } = playback;
    const at = listener.position;
    rolloff.distance = Math.sqrt((position[0] - at[0]) ** 2 + (position[1] - at[1]) ** 2 + (position[2] - at[2]) ** 2);
    rolloff.evaluate(settings);
    rank.priority = settings.priority;
    rank.level = playback.volume * rolloff.gain;
    if (rolloff.gain > 0) this.enlist(playback);
  }

  private enlist(item: KdNode<Playback> | Playback): void {
    if (!this.weakest || rank.beats(this.weakest.rank)) this.frontier.push(item, rank);
  }

  private audition(playback: Playback, context: ChannelContext, voices: number): void {
    const { spare, weakest, channels } = this;
    playback.search = this.search;
    spare.open(playback).solve(context);
    if (weakest && !spare.rank.beats(weakest.rank)) return spare.close();
    if (weakest) this.release(weakest);
    this.spare = weakest ?? new Channel<Playback>();
    channels.push(spare);
    this.weakest = channels.length === voices ? this.findWeakest() : null;
  }

  private findWeakest(): Channel<Playback> {
    const { channels } = this;
    let weakest = channels[0];
    for (let i = 1; i < channels.length; i++) if (weakest.rank.beats(channels[i].rank)) weakest = channels[i];
    return weakest;
  }

  private release(channel: Channel<Playback>): void {
    const playback = channel.playback as Playback;
    playback.search = this.search;
    playback.track.virtualize();
    channel.leave(this.channels);
  }
}
