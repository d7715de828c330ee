import type { Bands } from '../../core/bands.ts';
import type { Reverberation } from '../../core/reverberation.ts';
import type { Vec3Like } from '../../core/vec3.ts';
import type { RayScene } from '../../rays/ray-scene.ts';
import type { World } from '../../world/world.ts';
import { fitBand, reverberationOf, shareInView } from './reverberation-fit.ts';
import { EnergyKernel, EnergyScene } from './energy-scene.ts';
import { INFLUENCE_FLOATS, influenceOf } from './influence.ts';
import { COUNTS, TALLY_FLOATS, WITNESSES } from './records.ts';
import { SOFTENING_RAYS, softeningAt } from './softening.ts';

export interface TraceSettings {
  /** The air's absorption by band, from `airAbsorption`. */
  air: Readonly<Bands>;
  /** How many rays leave a probe. With `null`, rays are added while the estimate is noisy. */
  rays: number | null;
  seed: number;
}

export interface Measurement {
  reverberation: Reverberation | null;
  /** Where the rays went, relative to the point, in the `INFLUENCE_FLOATS` numbers that `disturbance` reads. */
  influence: Float32Array;
  /** How many rays were cast, counting every bounce and every return. */
  rays: number;
}

/** At most this many rays may leave one probe. */
export const MAX_RAYS = 65_536;

/** Rays are tallied in groups, whose differences show the noise. */
const GROUPS = 8;
/** It starts with few, because in a small room that absorbs nothing one ray is very many casts. */
const FIRST_RAYS = GROUPS;
/** Fewer rays could miss the surfaces that make a place reverberate. */
const MIN_RAYS = 64;
const MAX_CASTS = 400_000;
const MAX_AUTOMATIC_RAYS = 8192;
/** The standard error of a decay time that is good enough. It grows with the rays already cast. */
const TOLERANCE = 0.008;
const CHEAP_CASTS = 25_000;
/** Beyond this many casts, the tolerance grows with their square. */
const DEAR_CASTS = 75_000;
/** Below this, rays are added whatever the noise seems to be, since few rays can agree by chance. */
const MIN_CASTS = 12_000;
/** Among furniture, decay differs from place to place by more than its error, which may be this many times larger. */
const CLUTTERED = 3;
const GROWTH = 1.35;

/**
 * Measures the reverberation at points by stochastic ray tracing. The same point, geometry and seed give the same
 * result.
 */
export class EnergyTracer {
  private readonly kernel = new EnergyKernel();
  private readonly scene: EnergyScene;
  private readonly tallies = this.kernel.allocate(GROUPS * TALLY_FLOATS * 4).address / 4;
  private readonly witnesses = this.kernel.allocate(WITNESSES * 16).address / 4;
  private readonly sum = new Float32Array(TALLY_FLOATS);
  private readonly others = new Float32Array(TALLY_FLOATS);

  constructor(world: World) {
    this.scene = new EnergyScene(world, this.kernel);
  }

  get rays(): RayScene {
    return this.scene;
  }

  measure(point: Vec3Like, { air, rays, seed }: TraceSettings): Measurement {
    if (rays !== null && !(Number.isInteger(rays) && rays >= 1 && rays <= MAX_RAYS)) {
      throw new RangeError(`rays must be a whole number from 1 to ${MAX_RAYS}, not ${rays}.`);
    }
    const softening = this.scene.settle() && softeningAt(this.scene, point);
    if (!softening) return { reverberation: null, influence: new Float32Array(INFLUENCE_FLOATS), rays: SOFTENING_RAYS };

    const { floats, exports } = this.kernel;
    floats.fill(0, this.tallies, this.tallies + GROUPS * TALLY_FLOATS);
    const witnesses = floats.subarray(this.witnesses, this.witnesses + WITNESSES * 4).fill(0);
    exports.setProbe(point[0], point[1], point[2], softening.near, air[0], air[1], air[2], this.witnesses * 4);

    let cast = SOFTENING_RAYS;
    for (let sent = 0, wanted = rays ?? FIRST_RAYS; ;) {
      cast += this.follow(sent, wanted, seed);
      sent = wanted;
      const reverberation = reverberationOf(this.sum, sent, softening.gain);
      if (rays !== null || sent >= MAX_AUTOMATIC_RAYS || this.isEnough(reverberation, sent, cast)) {
        const freePath = this.sum[COUNTS + 1] / this.sum[COUNTS];
        const influence = reverberation
          ? influenceOf(this.scene, point, witnesses, freePath, 4 * softening.near)
          : new Float32Array(INFLUENCE_FLOATS);
        return { reverberation, influence, rays: cast };
      }
      const toFewest = Math.max(Math.min(MIN_CASTS / cast, 4), Math.min(MIN_RAYS / sent, MAX_CASTS / cast));
      wanted = Math.min(Math.ceil(sent * Math.max(GROWTH, toFewest)), MAX_AUTOMATIC_RAYS);
    }
  }

  /** Shares some rays among the groups, and sums those. Returns how many were cast. */
  private follow(from: number, to: number, seed: number): number {
    const { floats, exports } = this.kernel;
    const startOf = (group: number): number => from + Math.floor(((to - from) * group) / GROUPS);
    const sum = this.sum.fill(0);
    let cast = 0;
    for (let group = 0; group < GROUPS; group++) {
      const tally = this.tallies + group * TALLY_FLOATS;
      cast += exports.follow(tally * 4, startOf(group), startOf(group + 1), seed);
      for (let i = 0; i < TALLY_FLOATS; i++) sum[i] += floats[tally + i];
    }
    return cast;
  }

  private isEnough(reverberation: Reverberation | null, sent: number, cast: number): boolean {
    if (cast >= MAX_CASTS) return true;
    if (!reverberation) return sent >= MIN_RAYS * 2;
    const clutter = Math.min(shareInView(this.sum) ** -2, CLUTTERED);
    const tolerance = clutter * TOLERANCE * Math.max(1, cast / CHEAP_CASTS) * Math.max(1, cast / DEAR_CASTS);
    return sent >= MIN_RAYS && cast >= MIN_CASTS && this.noise(reverberation) <= tolerance;
  }

  /** Estimates the relative standard error of the least certain RT60 by jackknife: each group is left out in turn. */
  private noise({ rt60 }: Reverberation): number {
    const { floats } = this.kernel;
    const { sum, others } = this;
    const squares: Bands = [0, 0, 0];
    for (let group = 0; group < GROUPS; group++) {
      const tally = this.tallies + group * TALLY_FLOATS;
      for (let i = 0; i < TALLY_FLOATS; i++) others[i] = Math.max(0, sum[i] - floats[tally + i]);
      for (let band = 0; band < 3; band++) {
        if (rt60[band]) squares[band] += (fitBand(others, band).rt60 / rt60[band] - 1) ** 2;
      }
    }
    return Math.sqrt((Math.max(...squares) * (GROUPS - 1)) / GROUPS);
  }
}
