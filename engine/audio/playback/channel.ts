import { PathSum } from '../../acoustics/propagation.ts';
import { DistanceGain } from '../../acoustics/direct/rolloff.ts';
import { PropagationDelay } from '../../acoustics/direct/propagation-delay.ts';
import { SoundMix } from '../events/voicing.ts';
import type { MixerLink } from '../mixer/mixer-link.ts';
import { Rank } from '../../core/ranking.ts';
import type { Vec3 } from '../../core/vec3.ts';
import type { Surroundings, Ways } from './hearing/acoustics.ts';
import type { Ear } from './hearing/ear.ts';
import type { Medium } from '../../acoustics/simulation/medium.ts';
import type { Playback } from './playback.ts';

/** A loop must be this much louder (3 dB) to take another's voice, so that near equals do not trade it to and fro. */
const INCUMBENT_BONUS = Math.SQRT2;

/** For the same reason, a loop that has gone out of range keeps a voice that nobody wants until it is this far out. */
const RANGE_MARGIN = 1.02;

/** What all the channels of a stage are heard through. */
export interface Hearing {
  readonly ear: Ear;
  readonly medium: Medium;
  readonly surroundings: Surroundings | null;
  /** The scene's. */
  readonly volume: number;
}

const rolloff = new DistanceGain();

/** All that a sound has only while it is heard: its way to the ear, its rank and its mix. It is used again and again. */
export class Channel {
  playback: Playback | null = null;
  readonly rank = new Rank();
  /** It is well out of range. */
  lost = false;
  /** Its path must be solved again. */
  moved = true;
  /** Its settings or its parameters have changed. */
  edited = true;
  /** Its mix must be sent again. */
  unsent = true;

  private readonly path = new PathSum();
  private trail: PropagationDelay | null = null;
  /** What its ways were made by. */
  private surroundings: Surroundings | null = null;
  private ways: Ways | null = null;
  private readonly arrival = { gains: this.path.gains, direction: [NaN, NaN, NaN] as Vec3, delay: NaN };
  private readonly mix = new SoundMix();
  /** The amplitude of its path's strongest band. */
  private strength = NaN;

  /** Its amplitude at the ear, in its strongest band. */
  get loudness(): number {
    const playback = this.playback as Playback;
    return playback.source.shown ? playback.volume * this.strength : 0;
  }

  /** Whether its mix will change though nothing moves. */
  get inFlight(): boolean {
    return (this.trail !== null && this.trail.inFlight) || (this.ways !== null && this.ways.gliding);
  }

  open(playback: Playback): this {
    this.playback = playback;
    playback.channel = this;
    this.moved = this.edited = true;
    this.strength = 1;
    return this;
  }

  close(): void {
    (this.playback as Playback).channel = null;
    this.playback = this.trail = null;
    this.ways?.reset();
  }

  /** Closes it, and takes it out of a list whose order does not matter. */
  leave(channels: Channel[]): void {
    channels[channels.lastIndexOf(this)] = channels[channels.length - 1];
    channels.pop();
    this.close();
  }

  /** Brings its path and its rank up to date. */
  solve({ ear, medium, surroundings }: Hearing): void {
    const playback = this.playback as Playback;
    const { settings, source } = playback;
    if (this.moved) {
      this.moved = this.lost = false;
      this.unsent = true;
      this.strength = 1;
      const wanted = settings.spatial && settings.acoustics ? surroundings : null;
      if (wanted !== this.surroundings) this.ways = (this.surroundings = wanted) && wanted.createWays();
      if (settings.spatial) {
        const { gains } = medium.solve(source, settings, ear, this.path, this.ways);
        this.strength = Math.max(gains[0], gains[1], gains[2]);
      }
    }
    this.rank.priority = settings.priority;
    this.rank.level = playback.volume * this.strength * (playback.track.voiced ? INCUMBENT_BONUS : 1);
    if (this.strength > 0) return;
    rolloff.distance = this.path.distance;
    rolloff.evaluate(settings);
    if (rolloff.gain > 0) return;
    this.rank.priority = -Infinity;
    rolloff.distance /= RANGE_MARGIN;
    rolloff.evaluate(settings);
    this.lost = !(rolloff.gain > 0);
  }

  /** Tells the mixer what has changed. While only paths change, it allocates nothing. */
  send(link: MixerLink, hearing: Hearing): void {
    if (!this.edited && !this.unsent && !this.inFlight) return;
    const { mix, arrival } = this;
    const playback = this.playback as Playback;
    const { settings, source, track } = playback;
    mix.volume = source.shown ? hearing.volume * settings.volume * source.gain : 0;
    mix.pitch = settings.pitch;
    mix.panning = settings.panning;
    mix.arrival = settings.spatial ? arrival : null;
    hearing.ear.toLocal(arrival.direction, this.path.direction);
    this.trail = settings.spatial && settings.doppler ? (this.trail ?? new PropagationDelay()) : null;
    if (this.trail) arrival.delay = this.trail.delayAt(link.time, source.position, hearing.ear.position);
    else arrival.delay = 0;
    mix.detour = mix.sends = null;
    this.ways?.fill(mix, hearing.ear, arrival.delay);
    if (this.edited) {
      mix.bus = link.busId(settings.bus);
      track.voice(mix);
    } else {
      track.remix();
    }
    this.edited = this.unsent = false;
  }
}
