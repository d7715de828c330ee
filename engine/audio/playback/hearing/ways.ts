import { Mixture } from '../../../acoustics/diffraction/mixture.ts';
import { OPEN_AIR, type Passage } from '../../../acoustics/diffraction/passage.ts';
import type { Path } from '../../../acoustics/direct/propagation.ts';
import { Envelope } from '../../../acoustics/direct/rolloff.ts';
import type { Route } from '../../../acoustics/openings/route.ts';
import { SENDS } from '../../mixer/commands.ts';
import type { SoundMix } from '../../events/voicing.ts';
import type { Bands } from '../../../core/bands.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import type { WayQuery, Ways } from './acoustics.ts';
import type { Ear } from './ear.ts';
import type { FarSound } from './far-rooms.ts';
import { Glide } from '../../../acoustics/diffraction/glide.ts';
import { Question } from '../../../acoustics/diffraction/question.ts';

/** In metres. An end that has moved further since the last solve has been put there, and nothing carries over. */
const LEAP = 2;

/** After a rest, a change is taken to have come within the last frame. */
const FRAME_SECONDS = 1 / 60;
const REST = 1.5 * FRAME_SECONDS;
const LONGEST_STEP = 0.1;

/** What ways need of their stage's surroundings. */
export interface WaysHost {
  /** Rises when the graph changes. */
  readonly graphRevision: number;
  /** On the mixer's clock. */
  readonly time: number;
  /** Those that are heard from other rooms. */
  readonly farSounds: Set<FarSound>;
  routeFrom(source: Vec3Like): Route | null;
  /** The factor on the air, where there is no route. */
  airFrom(source: Vec3Like): number;
  solveHere(query: WayQuery, range: number): Passage;
  /** Returns false when there is no other thread to ask. */
  askElsewhere(ways: SoundWays): boolean;
  /** Writes a sound's sends, and returns whether it has any. */
  send(sends: Float64Array, mixture: Mixture, entering: Readonly<Bands>): boolean;
}

/** The ratios of two arrivals' amplitudes below which they keep their own directions, and above which they share one. */
const [APART, FUSED] = [0.1, 0.5];

const envelope = new Envelope();
const between: Vec3 = [0, 0, 0];

type MovingArrival = { gains: Bands; direction: Vec3; delay: number };

const createArrival = (): MovingArrival => ({
  gains: [0, 0, 0],
  direction: [0, 0, 0],
  delay: 0,
});

/**
 * Two arrivals of like strength are heard as one, from between them. Drawn together, they also reach each ear in step,
 * where otherwise they could cancel.
 */
function fuse(a: MovingArrival, b: MovingArrival): void {
  const [gainA, gainB] = [a.gains[1], b.gains[1]];
  const likeness = Math.min(gainA, gainB) / Math.max(gainA, gainB);
  if (!(likeness > APART)) return;
  const pull = Math.min((likeness - APART) / (FUSED - APART), 1);
  vec3.mix(between, a.direction, b.direction, gainB ** 2 / (gainA ** 2 + gainB ** 2));
  for (const { direction } of [a, b]) vec3.mix(direction, direction, between, pull);
}

export class SoundWays implements Ways, FarSound {
  /** All that its passage depends on, as last asked. */
  readonly question = new Question();
  passage = OPEN_AIR;
  /** Rises when answers that are on their way cease to be wanted. */
  generation = 0;
  readonly position: Vec3 = [NaN, NaN, NaN];

  private readonly mixture = new Mixture();
  private readonly glide = new Glide();
  private readonly arrival = createArrival();
  private readonly detour = createArrival();
  private readonly sends = new Float64Array(SENDS);
  private readonly earPosition: Vec3 = [NaN, NaN, NaN];
  private volume = 1;
  private solved = false;
  private filledAt = -Infinity;

  constructor(private readonly host: WaysHost) {}

  get gliding(): boolean {
    return !this.glide.settled;
  }

  get route(): Route | null {
    return this.mixture.route;
  }

  get loudness(): number {
    return this.volume * this.mixture.power;
  }

  reset(): void {
    this.forgetPassage();
    this.filledAt = -Infinity;
    this.host.farSounds.delete(this);
  }

  /** The next solve that needs one finds it on the calling thread. */
  forgetPassage(): void {
    this.generation++;
    this.solved = false;
    this.passage = OPEN_AIR;
  }

  solve(query: WayQuery, out: Path): void {
    const { host, question, mixture, position, earPosition } = this;
    const { source, ear } = query;
    envelope.enclose(query.reach);
    const { range } = envelope;
    const inRange = vec3.distance(source, ear) < range;
    if (!inRange || vec3.distance(source, position) > LEAP || vec3.distance(ear, earPosition) > LEAP) this.reset();
    vec3.copy(position, source);
    vec3.copy(earPosition, ear);

    const route = inRange ? host.routeFrom(source) : null;
    if (route) {
      this.forgetPassage();
      host.farSounds.add(this);
      return mixture.ofRoute(route, query).sum(out);
    }
    host.farSounds.delete(this);
    if (inRange && (question.update(query, range, host.graphRevision) || !this.solved)) {
      if (!this.solved || !host.askElsewhere(this)) this.passage = host.solveHere(query, range);
      this.solved = true;
    }
    mixture.ofPassage(this.passage, query, host.airFrom(source)).sum(out);
  }

  fill(mix: SoundMix, ear: Ear, delay: number): void {
    const { mixture, glide, arrival, detour, sends, host } = this;
    const elapsed = host.time - this.filledAt;
    const step = glide.settled && elapsed > REST ? FRAME_SECONDS : Math.min(elapsed, LONGEST_STEP);
    glide.towards(mixture, elapsed < Infinity ? step : Infinity);
    this.filledAt = host.time;
    this.volume = mix.volume;
    for (let band = 0; band < 3; band++) {
      arrival.gains[band] = glide.through[band] * mixture.through.carried[band];
      detour.gains[band] = glide.around[band] * mixture.unobstructed[band];
    }
    ear.toLocal(arrival.direction, mixture.through.direction);
    ear.toLocal(detour.direction, glide.direction);
    fuse(arrival, detour);
    arrival.delay = delay;
    mix.arrival = arrival;
    mix.detour = detour.gains.some(Boolean) ? detour : null;
    mix.sends = host.send(sends, mixture, glide.entering) ? sends : null;
  }
}
