import type { PortalPath } from '../../../acoustics/openings/portal-path.ts';
import type { PathQuery, PathSum } from '../../../acoustics/propagation.ts';
import type { SourcePaths } from '../../../acoustics/simulation/source-paths.ts';
import type { SourceSimulation } from '../../../acoustics/simulation/source-simulation.ts';
import { SENDS } from '../../mixer/commands.ts';
import type { SoundMix } from '../../events/voicing.ts';
import type { Bands } from '../../../core/bands.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import type { Ways } from './acoustics.ts';
import type { Ear } from './ear.ts';
import type { FarSound } from './far-rooms.ts';
import { Glide } from './glide.ts';

/** After a rest, a change is taken to have come within the last frame. */
const FRAME_SECONDS = 1 / 60;
const REST = 1.5 * FRAME_SECONDS;
const LONGEST_STEP = 0.1;

/** What ways need of their stage's surroundings. */
export interface WaysHost {
  /** On the mixer's clock. */
  readonly time: number;
  /** Those that are heard from other rooms. */
  readonly farSounds: Set<FarSound>;
  /** Writes a sound's sends, and returns whether it has any. */
  send(sends: Float64Array, paths: SourcePaths, entering: Readonly<Bands>): boolean;
}

/** The ratios of two arrivals' amplitudes below which they keep their own directions, and above which they share one. */
const [APART, FUSED] = [0.1, 0.5];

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
  private readonly glide = new Glide();
  private readonly arrival = createArrival();
  private readonly detour = createArrival();
  private readonly sends = new Float64Array(SENDS);
  private volume = 1;
  private filledAt = -Infinity;

  constructor(
    private readonly host: WaysHost,
    private readonly simulation: SourceSimulation,
  ) {}

  get gliding(): boolean {
    return !this.glide.settled;
  }

  get position(): Vec3 {
    return this.simulation.position;
  }

  get portalPath(): PortalPath | null {
    return this.simulation.paths.portalPath;
  }

  get loudness(): number {
    return this.volume * this.simulation.paths.power;
  }

  reset(): void {
    this.simulation.reset();
    this.forget();
  }

  solve(query: PathQuery, out: PathSum): void {
    this.simulation.solve(query, out);
    if (!this.simulation.continuous) this.forget();
    if (this.portalPath) this.host.farSounds.add(this);
    else this.host.farSounds.delete(this);
  }

  private forget(): void {
    this.filledAt = -Infinity;
    this.host.farSounds.delete(this);
  }

  fill(mix: SoundMix, ear: Ear, delay: number): void {
    const { glide, arrival, detour, sends, host } = this;
    const { paths } = this.simulation;
    const elapsed = host.time - this.filledAt;
    const step = glide.settled && elapsed > REST ? FRAME_SECONDS : Math.min(elapsed, LONGEST_STEP);
    glide.towards(paths, elapsed < Infinity ? step : Infinity);
    this.filledAt = host.time;
    this.volume = mix.volume;
    for (let band = 0; band < 3; band++) {
      arrival.gains[band] = glide.through[band] * paths.direct.attenuation[band];
      detour.gains[band] = glide.around[band] * paths.unobstructed[band];
    }
    ear.toLocal(arrival.direction, paths.direct.direction);
    ear.toLocal(detour.direction, glide.direction);
    fuse(arrival, detour);
    arrival.delay = delay;
    mix.arrival = arrival;
    mix.detour = detour.gains.some(Boolean) ? detour : null;
    mix.sends = host.send(sends, paths, glide.entering) ? sends : null;
  }
}
