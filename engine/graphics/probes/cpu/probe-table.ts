import type { Vec3 } from '../../../core/vec3.ts';
import type { Window } from '../clipmap.ts';
import { FADE_END, FADE_START, LATTICE_SHIFT, SHIFT_STEP, WINDOW } from '../lattice.ts';
import { DEPTH_SIDE, HARMONICS_LENGTH } from '../probe-set.ts';
import { MAX_CASCADES } from '../settings.ts';

/** The most probes that are held at once. */
export const POOL = 16384;

/** A cell is a lattice point of a window: its cascade, then five bits each of z, y and x from the window's corner. */
export const CELLS_A_CASCADE = WINDOW ** 3;

/**
 * Where each number of a probe's record is. Its harmonics are the mean of the rays that it has had in its epoch. It is
 * glared beside a source, where the light varies too much for it to stand for the surfaces around it.
 */
export const [CASCADE, POINT, SHIFT, STATE, EPOCH, GLARED, HARMONICS] = [0, 1, 4, 7, 8, 9, 10];
export const RECORD_LENGTH = HARMONICS + HARMONICS_LENGTH;

export const [FREE, NEW, LIVE, DEAD] = [0, 1, 2, 3];

/** A mean and a deviation for each texel, in 255ths of `FARTHEST`. */
export const DEPTH_BYTES = 2 * DEPTH_SIDE * DEPTH_SIDE;

/** What brings a copy of a table up to date. The slots in `surveyed` are those of `depths`. */
export interface TableUpdate {
  readonly slots: Uint16Array;
  readonly records: Float64Array;
  readonly surveyed: Uint16Array;
  readonly depths: Uint8Array;
}

/** How much of the light at a place a cascade gives, as `windowCoverage` of weights.wgsl has it. */
export function coverage({ middle, spacing }: Window, point: Readonly<Vec3>): number {
  const away = Math.max(Math.abs(point[0] - middle[0]), Math.abs(point[1] - middle[1]), Math.abs(point[2] - middle[2]));
  return Math.min(Math.max((FADE_END - away / spacing) / (FADE_END - FADE_START), 0), 1);
}

/** The probes as a path reads them. The page has the true table, and each worker a copy. */
export class ProbeTable {
  readonly records = new Float64Array(POOL * RECORD_LENGTH);
  readonly depths = new Uint8Array(POOL * DEPTH_BYTES);
  /** For each cell, one more than its probe's slot, or 0. A probe outside the windows waits for them to come back. */
  readonly grid = new Uint16Array(MAX_CASCADES * CELLS_A_CASCADE);
  windows: readonly Window[] = [];
  /** No slot from here on has been used. */
  used = 0;

  /** Returns whether the cells now stand for other lattice points. */
  moveTo(windows: readonly Window[]): boolean {
    const corners = (all: readonly Window[]): string => all.map(({ first }) => first).join();
    const moved = corners(windows) !== corners(this.windows);
    this.windows = windows;
    if (!moved) return false;
    this.grid.fill(0);
    for (let slot = 0; slot < this.used; slot++) this.enter(slot);
    return true;
  }

  clear(): void {
    this.records.fill(0, 0, this.used * RECORD_LENGTH);
    this.grid.fill(0);
    this.used = 0;
  }

  stateOf(slot: number): number {
    return this.records[slot * RECORD_LENGTH + STATE];
  }

  /** It is -1 outside the windows. */
  cellAt(cascade: number, x: number, y: number, z: number): number {
    if (cascade >= this.windows.length) return -1;
    const { first } = this.windows[cascade];
    const column = x - first[0];
    const row = y - first[1];
    const layer = z - first[2];
    if (Math.min(column, row, layer) < 0 || Math.max(column, row, layer) >= WINDOW) return -1;
    return (cascade << 15) | (layer << 10) | (row << 5) | column;
  }

  cellOf(slot: number): number {
    const { records } = this;
    const at = slot * RECORD_LENGTH;
    if (records[at + STATE] === FREE) return -1;
    return this.cellAt(records[at + CASCADE], records[at + POINT], records[at + POINT + 1], records[at + POINT + 2]);
  }

  /** Where a probe is in the world. Returns the spacing of its cascade, which must have a window. */
  positionOf(out: Vec3, slot: number): number {
    const { records } = this;
    const at = slot * RECORD_LENGTH;
    const { spacing } = this.windows[records[at + CASCADE]];
    for (let axis = 0; axis < 3; axis++)
      out[axis] = (records[at + POINT + axis] + LATTICE_SHIFT + records[at + SHIFT + axis] * SHIFT_STEP) * spacing;
    return spacing;
  }

  /** Gives a slot to the probe of this record, in place of any that it held. The numbers that it lacks are 0. */
  put(slot: number, record: ArrayLike<number>): void {
    const cell = this.cellOf(slot);
    if (cell >= 0 && this.grid[cell] === slot + 1) this.grid[cell] = 0;
    this.records.fill(0, slot * RECORD_LENGTH, (slot + 1) * RECORD_LENGTH).set(record, slot * RECORD_LENGTH);
    this.used = Math.max(this.used, slot + 1);
    this.enter(slot);
  }

  updateOf(changed: Iterable<number>, resurveyed: Iterable<number>): TableUpdate {
    const [slots, surveyed] = [Uint16Array.from(changed), Uint16Array.from(resurveyed)];
    const records = new Float64Array(slots.length * RECORD_LENGTH);
    const depths = new Uint8Array(surveyed.length * DEPTH_BYTES);
    slots.forEach((slot, i) => records.set(rowOf(this.records, slot, RECORD_LENGTH), i * RECORD_LENGTH));
    surveyed.forEach((slot, i) => depths.set(rowOf(this.depths, slot, DEPTH_BYTES), i * DEPTH_BYTES));
    return { slots, records, surveyed, depths };
  }

  apply({ slots, records, surveyed, depths }: TableUpdate): void {
    slots.forEach((slot, i) => this.put(slot, rowOf(records, i, RECORD_LENGTH)));
    surveyed.forEach((slot, i) => this.depths.set(rowOf(depths, i, DEPTH_BYTES), slot * DEPTH_BYTES));
  }

  private enter(slot: number): void {
    const cell = this.cellOf(slot);
    if (cell >= 0) this.grid[cell] = slot + 1;
  }
}

/** A view of one of an array's runs of `length` numbers. */
export const rowOf = <Rows extends { subarray(start: number, end: number): unknown }>(
  rows: Rows,
  index: number,
  length: number,
): Rows => rows.subarray(index * length, (index + 1) * length) as Rows;
