import type { Window } from '../../../../probes/clipmap.ts';
import { DEPTHS_LENGTH, HARMONICS_LENGTH, type ProbeSet } from '../../../../probes/probe-set.ts';
import { radianceOf } from '../../../../probes/radiance-map.ts';
import type { GpuMemory } from '../../../device/memory.ts';
import { compileAhead } from '../../pipelines.ts';
import { POOL } from '../constants.ts';
import type { DdgiVolume, Seeds } from '../ddgi-volume.ts';
import { cellOf, HARMONIC_PLACES, isInWindow, NO_CELL, SEED, wordOf } from './seed-layout.ts';
import { seedDispatch, seedRecipe } from './seed-passes.ts';

/** As in seed.wgsl, an eighth of the pool stays free for the probes that the set lacks. */
const MOST_SEEDS = POOL - POOL / 8;
/** The pool is grown as if this many times the set's probes were wanted. */
const HEADROOM = 1.2;

/** Puts a set's probes in the pool: at once those in the windows, and the rest when a window comes to them. */
export class Seeder implements Seeds {
  /** The frame in which they count as traced, or 0 before they have been put in. */
  private tracedAt = 0;
  private windows: readonly Window[] = [];

  constructor(
    private readonly memory: GpuMemory,
    private readonly volume: DdgiVolume,
    private readonly set: ProbeSet,
    private readonly isOutdated: () => boolean,
  ) {}

  static compile(device: GPUDevice): Promise<unknown> {
    return Promise.all([seedRecipe('seatSeeds'), seedRecipe('fillSeeds')].map((each) => compileAhead(device, each)));
  }

  start(encoder: GPUCommandEncoder, fitWindows: () => void): void {
    if (this.tracedAt) return;
    const { volume, set } = this;
    const { store, clipmap, progress } = volume;
    store.makeRoom(HEADROOM * set.count);
    store.empty(encoder);
    encoder.clearBuffer(store.overall);
    clipmap.spacing = set.spacing;
    clipmap.windows = [];
    fitWindows();
    // What has changed up to now is in their light.
    this.tracedAt = ++progress.frame;
    const pass = encoder.beginComputePass({ label: 'savedProbes' });
    const pooledProbes = this.sow(pass);
    pass.end();
    progress.counts = { rays: 0, probes: 0, liveProbes: 0, pooledProbes };
    if (this.isOutdated()) volume.disturb(true);
  }

  follow(pass: GPUComputePassEncoder): void {
    const { volume, windows } = this;
    const moved = volume.clipmap.windows.some(({ first }, i) =>
      first.some((at, axis) => at !== windows[i]?.first[axis]),
    );
    // The light of another scene would flash up at the edge of each window.
    if (moved && volume.lightChangedAt <= this.tracedAt) this.sow(pass);
  }

  /** Those that are in a window now, and were not before. If they are too many, those nearest to its middle. */
  private arrivals(): number[] {
    const { count, cascades, points, spacing } = this.set;
    const { clipmap } = this.volume;
    const [before, now] = [this.windows, (this.windows = clipmap.windows)];
    const arrivals: number[] = [];
    for (let probe = 0; probe < count && clipmap.spacing === spacing; probe++) {
      const point = points.subarray(3 * probe, 3 * probe + 3);
      if (isInWindow(point, now[cascades[probe]]) && !isInWindow(point, before[cascades[probe]])) arrivals.push(probe);
    }
    if (arrivals.length <= MOST_SEEDS) return arrivals;
    const ranked = arrivals.map((probe) => {
      const { middle, spacing } = now[cascades[probe]];
      return { probe, away: Math.hypot(...middle.map((at, axis) => points[3 * probe + axis] - at / spacing)) };
    });
    ranked.sort((a, b) => a.away - b.away);
    return ranked.slice(0, MOST_SEEDS).map(({ probe }) => probe);
  }

  /** Returns how many it gave the GPU. */
  private sow(pass: GPUComputePassEncoder): number {
    const { memory, volume } = this;
    const hasMean = !this.windows.length;
    const arrivals = this.arrivals();
    if (!arrivals.length) return 0;
    const words = this.seedsOf(arrivals, hasMean);
    const buffer = memory.buffer('probes: seeds', words.byteLength, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST);
    memory.device.queue.writeBuffer(buffer, 0, words);
    for (const step of ['seatSeeds', 'fillSeeds'] as const)
      seedDispatch(memory.device, step, volume.store, buffer).encode(pass);
    // The frame has been submitted by then.
    queueMicrotask(() => memory.free(buffer));
    return arrivals.length;
  }

  /** With `hasMean`, the last is the mean of those that lit pixels, which stands in where there is no probe. */
  private seedsOf(probes: number[], hasMean: boolean): Uint32Array<ArrayBuffer> {
    const { set } = this;
    const { cascades, points, shifts, alive, rough, harmonics, depths } = set;
    const words = new Uint32Array((probes.length + Number(hasMean)) * SEED.length);
    const floats = new Float32Array(words.buffer);
    const sum = new Float64Array(HARMONICS_LENGTH);
    let weights = 0;
    probes.forEach((probe, i) => {
      const at = i * SEED.length;
      words[at + SEED.cell] = cellOf(cascades[probe], points.subarray(3 * probe));
      words[at + SEED.word] = wordOf(alive[probe] > 0, shifts.subarray(3 * probe));
      // Harmonics alone are too blurred to mirror.
      words[at + SEED.rough] = Number(rough[probe] > 0 || !set.radiance);
      words[at + SEED.tracedAt] = this.tracedAt;
      if (!alive[probe]) return;
      const weight = rough[probe] ? 1e-3 : 1;
      weights += weight;
      HARMONIC_PLACES.forEach((place, k) => {
        sum[k] += weight * (floats[at + SEED.harmonics + place] = harmonics[HARMONICS_LENGTH * probe + k]);
      });
      radianceOf(set, probe, floats.subarray(at + SEED.radiance));
      for (let from = DEPTHS_LENGTH * probe, to = at + SEED.depths; from < DEPTHS_LENGTH * (probe + 1); from += 3)
        words[to++] = depths[from] | (depths[from + 1] << 8) | (depths[from + 2] << 16);
    });
    if (!hasMean) return words;
    const at = probes.length * SEED.length;
    words[at + SEED.cell] = NO_CELL;
    HARMONIC_PLACES.forEach((place, k) => (floats[at + SEED.harmonics + place] = sum[k] / (weights || 1)));
    return words;
  }
}
