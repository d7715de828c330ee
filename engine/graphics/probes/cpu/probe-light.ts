// What the page keeps of each probe's light, and how a turn is taken into that.
import { clamp, lerp } from '../../../core/scalar.ts';
import { HARMONICS_LENGTH } from '../probe-set.ts';
import { texelCones } from '../texel-cones.ts';
import { FOUND_EMITTED, FOUND_HARMONICS, FOUND_MAP, FOUND_VARIANCE, MAP_LENGTH, MAP_SIDE, MAP_TEXELS } from './job.ts';
import { EPOCH, HARMONICS, POOL, RECORD_LENGTH, rowOf } from './probe-table.ts';

/** When a probe is settled: the noise that is aimed at, and the fewest and the most rays. */
export type Goal = readonly [noise: number, fewest: number, most: number];

/** Up to this share of a probe's rays go by brightness, half of it once it has had this many. The rest go evenly. */
const [GUIDED, GUIDING_RAYS] = [0.55, 96];
/** In a scene where nothing else shows a change, a probe believes in one of this many standard deviations, squared. */
const DOUBT = 9;

const CONES = texelCones(MAP_SIDE);

const meanOf = (harmonics: ArrayLike<number>, at: number): number =>
  (harmonics[at] + harmonics[at + 1] + harmonics[at + 2]) / 3;

/**
 * A probe shows a blend of two estimates: the mean of its rays since the scene last changed, which is in its record,
 * and what it showed before that. The second counts for less the more the two differ, as in a Kalman filter, and for
 * nothing once the probe has settled.
 */
export class ProbeLight {
  readonly shown = new Float32Array(POOL * HARMONICS_LENGTH);
  /** The part of the new estimate that comes straight from strong emitters. The maps leave that out. */
  readonly emitted = new Float32Array(POOL * HARMONICS_LENGTH);
  readonly maps = new Float32Array(POOL * MAP_LENGTH);
  /** The rays of the new estimate, and those that `shown` is worth. */
  readonly rays = new Float32Array(POOL);
  readonly worth = new Float32Array(POOL);
  /** The most rays that `shown` is worth after the changes since its epoch. */
  readonly mostKept = new Float32Array(POOL);
  /** Of one ray's brightness. */
  readonly variances = new Float64Array(POOL);

  private readonly old = new Float32Array(POOL * HARMONICS_LENGTH);
  private readonly oldRays = new Float32Array(POOL);
  private readonly oldVariances = new Float64Array(POOL);

  constructor(private readonly records: Float64Array) {}

  forget(slot: number): void {
    this.rays[slot] = this.worth[slot] = this.oldRays[slot] = 0;
    this.records[slot * RECORD_LENGTH + EPOCH] = 0;
  }

  raysIn(slot: number, epoch: number): number {
    return this.records[slot * RECORD_LENGTH + EPOCH] === epoch ? this.rays[slot] : 0;
  }

  raysNeeded(slot: number, [noise, fewest, most]: Goal): number {
    const allowed = noise * meanOf(this.records, slot * RECORD_LENGTH + HARMONICS);
    return clamp(this.variances[slot] / (allowed * allowed) || 0, fewest, most);
  }

  /** Writes how the probe's next rays are to be shared among the texels of its map. */
  guide(out: Float32Array, slot: number): void {
    const map = rowOf(this.maps, slot, MAP_LENGTH);
    let sum = 0;
    for (let texel = 0; texel < MAP_TEXELS; texel++)
      sum += out[texel] = Math.max(meanOf(map, 4 * texel), 0) * CONES[4 * texel + 3];
    const guided = sum && (GUIDED * this.worth[slot]) / (this.worth[slot] + GUIDING_RAYS);
    for (let texel = 0; texel < MAP_TEXELS; texel++)
      out[texel] = (guided && (guided * out[texel]) / sum) + (1 - guided) * CONES[4 * texel + 3];
  }

  /** Adds a turn to the new estimate. Returns its `surprise`, or NaN if there is no old one to compare it with. */
  add(slot: number, found: Float32Array, rays: number, epoch: number): number {
    const { records, emitted } = this;
    const [record, terms] = [slot * RECORD_LENGTH, slot * HARMONICS_LENGTH];
    if (records[record + EPOCH] !== epoch) {
      records[record + EPOCH] = epoch;
      this.old.set(rowOf(this.shown, slot, HARMONICS_LENGTH), terms);
      this.oldRays[slot] = Math.min(this.worth[slot], this.mostKept[slot]);
      this.oldVariances[slot] = lerp(
        this.oldVariances[slot],
        this.variances[slot],
        this.rays[slot] / this.worth[slot] || 1,
      );
      this.mostKept[slot] = Infinity;
      this.rays[slot] = 0;
    }
    const rate = rays / (this.rays[slot] += rays);
    for (let i = 0, at = record + HARMONICS; i < HARMONICS_LENGTH; i++, at++) {
      records[at] += (found[FOUND_HARMONICS + i] - records[at]) * rate;
      emitted[terms + i] += (found[FOUND_EMITTED + i] - emitted[terms + i]) * rate;
    }
    this.variances[slot] += (found[FOUND_VARIANCE] - this.variances[slot]) * rate;
    return this.oldRays[slot] ? this.surprise(slot) : NaN;
  }

  /** Shows the turn that was last added. `unrest` is the mean surprise of the probes that took theirs along with it. */
  show(slot: number, found: Float32Array, rays: number, goal: Goal, unrest: number): void {
    const { records, shown, old, maps } = this;
    const [fresh, before] = [this.rays[slot], this.oldRays[slot]];
    const believed = before && Math.max(this.surprise(slot) - DOUBT / Math.max(unrest, 1) ** 2, 0);
    const left = Math.max(1 - fresh / this.raysNeeded(slot, goal), 0);
    const kept = before && left / (1 / before + believed * (1 / before + 1 / fresh));
    const worth = (this.worth[slot] = fresh + kept);
    for (let i = 0, at = slot * HARMONICS_LENGTH; i < HARMONICS_LENGTH; i++, at++)
      shown[at] = (records[slot * RECORD_LENGTH + HARMONICS + i] * fresh + old[at] * kept) / worth;
    const rate = rays / worth;
    for (let i = 0, at = slot * MAP_LENGTH; i < MAP_LENGTH; i++, at++)
      maps[at] += (found[FOUND_MAP + i] - maps[at]) * rate;
  }

  /** The square of how far the new estimate's mean colour is from the old one's, over what noise would explain. */
  private surprise(slot: number): number {
    let squares = 0;
    for (let channel = 0; channel < 3; channel++)
      squares +=
        (this.records[slot * RECORD_LENGTH + HARMONICS + channel] - this.old[slot * HARMONICS_LENGTH + channel]) ** 2;
    // A few rays may all miss what is bright, and then know nothing of their own noise.
    const variance = Math.max(this.variances[slot], this.oldVariances[slot]);
    return Math.min(squares / 3 / (variance * (1 / this.rays[slot] + 1 / this.oldRays[slot])) || 0, 1e4);
  }
}
