import type { BoxLike } from '../../../core/box.ts';
import { boxesMeet } from '../../../core/box-queries.ts';
import { clamp } from '../../../core/scalar.ts';
import type { Window } from '../clipmap.ts';
import { FARTHEST, LATTICE_SHIFT, WINDOW } from '../lattice.ts';
import { HARMONICS_LENGTH } from '../probe-set.ts';
import * as job from './job.ts';
import { IN_VIEW, NEARBY, type Result } from './job.ts';
import { ProbeLight, type Goal } from './probe-light.ts';
import * as table from './probe-table.ts';
import { DEAD, DEPTH_BYTES, FREE, LIVE, NEW, POOL, ProbeTable, RECORD_LENGTH, rowOf } from './probe-table.ts';

/** This many looks find all that a still camera sees. A probe is in view for as many, and nearby for the second. */
export const LOOKS = 5;
const NEARBY_LOOKS = 60;

export const VIEW_GOAL: Goal = [0.014, 768, 8192];
export const NEARBY_GOAL: Goal = [0.08, 128, 512];
/** That of nearby probes which are to be saved, since a visitor may look at any. */
const SAVED_GOAL: Goal = [0.03, 768, 2048];

/** A turn doubles the rays that a probe has had, within these. */
const [FEWEST_RAYS, MOST_RAYS] = [64, 512];
/** A survey takes about as long as this many rays. */
const SURVEY_COST = 96;
/** How much faster a probe in view gets its turns than one nearby. */
const VIEW_PACE = 4;
/** Urgencies are told apart to half an octave. */
const RANKS = 128;
const TYPICAL_SAMPLES = 256;
/** After more edits than this at once, every probe is surveyed. */
const MOST_BOXES = 32;

/** The slots that have changed since one reader last cleared these. */
export interface SlotChanges {
  readonly records: Set<number>;
  readonly depths: Set<number>;
}

export interface Turns {
  readonly turns: Int32Array;
  readonly guides: Float32Array;
  readonly rays: number;
  /** What they take, counted in rays. */
  readonly cost: number;
}

/** The probes of one lattice: which are kept, and whose turn it is. */
export class ProbePool {
  readonly table = new ProbeTable();
  readonly light = new ProbeLight(this.table.records);
  /** It goes up with each change of the scene. */
  epoch = 1;
  /** How many looks have been taken in. */
  looks = NEARBY_LOOKS;
  /** Whether nearby probes are to be good enough to save. */
  thorough = false;
  /** The look at which each was last wanted for the picture, and for any reason. */
  readonly seenAt = new Int32Array(POOL);
  readonly wantedAt = new Int32Array(POOL);
  readonly needsSurvey = new Uint8Array(POOL);

  private readonly busy = new Uint8Array(POOL);
  private readonly turnAt = new Int32Array(POOL);
  private readonly ranks = new Uint8Array(POOL);
  private readonly readers = new Set<SlotChanges>();
  private clock = 0;

  constructor(readonly spacing: number) {}

  /** A new list, which starts with every probe. */
  watch(): SlotChanges {
    const all = Array.from({ length: this.table.used }, (_, slot) => slot);
    const changes = { records: new Set(all), depths: new Set(all) };
    this.readers.add(changes);
    return changes;
  }

  unwatch(changes: SlotChanges): void {
    this.readers.delete(changes);
  }

  /** Why a probe is wanted, or 0. */
  reasonFor(slot: number): number {
    const reason = this.looks - this.seenAt[slot] < LOOKS ? IN_VIEW : NEARBY;
    return this.looks - this.wantedAt[slot] < NEARBY_LOOKS && this.table.cellOf(slot) >= 0 ? reason : 0;
  }

  /** A restored probe counts until the camera has looked for itself. */
  isInUse(slot: number): boolean {
    return this.looks === NEARBY_LOOKS ? this.table.cellOf(slot) >= 0 : this.reasonFor(slot) > 0;
  }

  /** The mean radiance around a probe of middling brightness, of those in view. It is `null` while none has been traced. */
  typicalLight(): Float32Array | null {
    const { used } = this.table;
    const lit: Float32Array[] = [];
    for (let slot = 0; slot < used; slot += Math.ceil(used / TYPICAL_SAMPLES)) {
      const counts = this.looks === NEARBY_LOOKS || this.reasonFor(slot) === IN_VIEW;
      if (counts && this.table.stateOf(slot) === LIVE) lit.push(rowOf(this.light.shown, slot, HARMONICS_LENGTH));
    }
    return lit.sort((a, b) => a[1] - b[1])[lit.length >> 1]?.slice(0, 3) ?? null;
  }

  /** Makes every probe owe a turn. What they show is then worth at most `kept` rays. */
  outdate(kept: number): void {
    const { mostKept } = this.light;
    this.epoch++;
    for (let slot = 0; slot < this.table.used; slot++) mostKept[slot] = Math.min(mostKept[slot], kept);
  }

  /** Has the probes that can see into these boxes surveyed again. What they show is worth at most `kept` rays. */
  reshape(boxes: readonly BoxLike[], kept: number): void {
    const { records, used } = this.table;
    const point = [0.5, 0, 0, 0, 0, 0];
    for (let slot = 0, at = 0; boxes.length && slot < used; slot++, at += RECORD_LENGTH) {
      const spacing = this.spacing * (1 << records[at + table.CASCADE]);
      for (let axis = 0; axis < 3; axis++)
        point[axis] = point[axis + 3] = (records[at + table.POINT + axis] + LATTICE_SHIFT) * spacing;
      let isNear = boxes.length > MOST_BOXES;
      for (let i = 0; !isNear && i < boxes.length; i++) isNear = boxesMeet(point, boxes[i], (FARTHEST + 0.5) * spacing);
      if (!isNear) continue;
      this.needsSurvey[slot] = 1;
      this.light.mostKept[slot] = Math.min(this.light.mostKept[slot], kept);
    }
  }

  /** Gives probes to the cells that a tracer asks for, as far as there is room. */
  want(wanted: Int32Array, windows: readonly Window[]): void {
    let spare: number[] | undefined;
    const lacking: [cascade: number, x: number, y: number, z: number, reason: number][] = [];
    for (const word of wanted) {
      const cascade = word >> 17;
      const { first } = windows[cascade];
      const x = first[0] + ((word >> 2) % WINDOW);
      const y = first[1] + ((word >> 7) % WINDOW);
      const z = first[2] + ((word >> 12) % WINDOW);
      const cell = this.table.cellAt(cascade, x, y, z);
      if (this.table.grid[cell]) this.stamp(this.table.grid[cell] - 1, word & 3);
      else if (cell >= 0) lacking.push([cascade, x, y, z, word & 3]);
    }
    for (const [cascade, x, y, z, reason] of lacking.sort((a, b) => b[4] - a[4])) {
      const isFull = this.table.used === POOL;
      const slot = isFull ? (spare ??= this.spareSlots()).pop() : this.table.used;
      if (slot === undefined || (isFull && this.reasonFor(slot) >= reason)) break;
      this.table.put(slot, [cascade, x, y, z, 0, 0, 0, NEW]);
      this.light.forget(slot);
      this.needsSurvey[slot] = 1;
      this.turnAt[slot] = this.clock;
      this.seenAt[slot] = 0;
      this.stamp(slot, reason);
      this.touch(slot, false);
    }
  }

  /** Whether any probe that is not having a turn lacks one. */
  get owesTurns(): boolean {
    for (let slot = 0; slot < this.table.used; slot++) if (this.urgencyOf(slot)) return true;
    return false;
  }

  /** The most urgent turns, up to a cost and a number of rays. Hand them back to `finish`. */
  choose(mostCost: number, mostRays: number): Turns {
    const { ranks, light, epoch } = this;
    const { used } = this.table;
    const held = new Uint8Array(RANKS);
    this.clock++;
    for (let slot = 0; slot < used; slot++) {
      const urgency = this.urgencyOf(slot);
      held[(ranks[slot] = urgency && clamp(Math.floor(2 * Math.log2(urgency)) + 32, 1, RANKS - 1))] = 1;
    }
    const chosen: number[] = [];
    let [rays, cost] = [0, 0];
    const hasRoom = (): boolean => cost < mostCost && rays + FEWEST_RAYS <= mostRays;
    for (let rank = RANKS - 1; rank > 0; rank--) {
      for (let slot = -1; held[rank] && hasRoom() && (slot = ranks.indexOf(rank, slot + 1)) >= 0;) {
        const had = light.raysIn(slot, epoch);
        const lacks = light.raysNeeded(slot, this.goalOf(slot)) - had;
        const size = FEWEST_RAYS * Math.ceil(Math.min(had, lacks, MOST_RAYS) / FEWEST_RAYS);
        const count = clamp(size, FEWEST_RAYS, mostRays - rays - ((mostRays - rays) % FEWEST_RAYS));
        // Only its first turns ask for more probes, or rare rays would never stop finding some.
        chosen.push(
          slot,
          count,
          this.needsSurvey[slot],
          Number(had < 2 * FEWEST_RAYS && this.reasonFor(slot) === IN_VIEW),
        );
        rays += count;
        cost += count + SURVEY_COST * this.needsSurvey[slot];
        this.needsSurvey[slot] = 0;
        this.busy[slot] = 1;
        this.turnAt[slot] = this.clock;
      }
    }
    const count = chosen.length / job.TURN_LENGTH;
    const guides = new Float32Array(count * job.MAP_TEXELS);
    for (let i = 0; i < count; i++) light.guide(rowOf(guides, i, job.MAP_TEXELS), chosen[i * job.TURN_LENGTH]);
    return { turns: Int32Array.from(chosen), guides, rays, cost };
  }

  /** Takes in what turns found in an epoch. */
  finish(turns: Int32Array, epoch: number, { found, depths }: Result): void {
    const { light } = this;
    const { records } = this.table;
    const lit: [slot: number, found: Float32Array, rays: number][] = [];
    let [surprise, compared] = [0, 0];
    for (let i = 0; i < turns.length / job.TURN_LENGTH; i++) {
      const [slot, rays, surveyed] = rowOf(turns, i, job.TURN_LENGTH);
      const row = rowOf(found, i, job.FOUND_LENGTH);
      this.busy[slot] = 0;
      this.touch(slot, surveyed > 0);
      records[slot * RECORD_LENGTH + table.STATE] = row[job.FOUND_STATE];
      records[slot * RECORD_LENGTH + table.GLARED] = row[job.FOUND_GLARED];
      records.set(row.subarray(job.FOUND_SHIFT, job.FOUND_SHIFT + 3), slot * RECORD_LENGTH + table.SHIFT);
      if (row[job.FOUND_STATE] === DEAD) {
        light.forget(slot);
        continue;
      }
      if (surveyed) this.table.depths.set(rowOf(depths, i, DEPTH_BYTES), slot * DEPTH_BYTES);
      const own = light.add(slot, row, rays, epoch);
      // One wild ray must not make all its fellows believe in a change.
      if (own >= 0) [surprise, compared] = [surprise + Math.min(own, 16), compared + 1];
      lit.push([slot, row, rays]);
    }
    for (const [slot, row, rays] of lit) light.show(slot, row, rays, this.goalOf(slot), surprise / (compared + 4));
  }

  /** Hands back turns that were never taken. */
  cancel(turns: Int32Array): void {
    for (let at = 0; at < turns.length; at += job.TURN_LENGTH) {
      this.busy[turns[at]] = 0;
      this.needsSurvey[turns[at]] |= turns[at + job.SURVEYS];
    }
  }

  private goalOf(slot: number): Goal {
    return this.looks - this.seenAt[slot] < LOOKS ? VIEW_GOAL : this.thorough ? SAVED_GOAL : NEARBY_GOAL;
  }

  /** It goes by waiting time, and is 0 for a probe that needs no turn. */
  private urgencyOf(slot: number): number {
    const { light } = this;
    const state = this.table.stateOf(slot);
    if (this.busy[slot] || state === FREE) return 0;
    const had = light.raysIn(slot, this.epoch);
    const surveys = this.needsSurvey[slot];
    if (!surveys && (state !== LIVE || had >= light.raysNeeded(slot, this.goalOf(slot)))) return 0;
    const reason = this.reasonFor(slot);
    if (reason === IN_VIEW && state === NEW) return 2 ** 40 * this.precedenceOf(slot);
    const pace = reason === IN_VIEW ? VIEW_PACE : reason;
    return ((this.clock + 1 - this.turnAt[slot]) * pace * (1 + surveys)) / (had + FEWEST_RAYS);
  }

  /** Finer cascades go first, and before them one probe in four. Every face of a cell has one of those scouts. */
  private precedenceOf(slot: number): number {
    const { records } = this.table;
    const at = slot * RECORD_LENGTH + table.POINT;
    const isScout = ((records[at] ^ records[at + 1]) | (records[at] ^ records[at + 2])) % 2 === 0;
    return (isScout ? 64 : 1) / (1 << records[slot * RECORD_LENGTH + table.CASCADE]);
  }

  private stamp(slot: number, reason: number): void {
    this.wantedAt[slot] = this.looks;
    if (reason === IN_VIEW) this.seenAt[slot] = this.looks;
  }

  /** Those that could be given to other probes, the least missed last. */
  private spareSlots(): number[] {
    const keys = new Float64Array(POOL).map((_, slot) => {
      const reason = this.busy[slot] ? IN_VIEW : this.reasonFor(slot);
      return (reason * 2 ** 32 + this.wantedAt[slot]) * POOL + slot;
    });
    const spare = keys.filter((key) => key < IN_VIEW * 2 ** 32 * POOL);
    return Array.from(spare.sort().reverse(), (key) => key % POOL);
  }

  private touch(slot: number, surveyed: boolean): void {
    for (const { records, depths } of this.readers) {
      records.add(slot);
      if (surveyed) depths.add(slot);
    }
  }
}
