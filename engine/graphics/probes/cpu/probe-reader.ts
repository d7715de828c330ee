import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import { FARTHEST, LATTICE_SHIFT, SHIFT_STEP } from '../lattice.ts';
import { DEPTH_SIDE } from '../probe-set.ts';
import { vector } from './color.ts';
import { lobeLight } from './harmonics.ts';
import { mapTexel } from './octahedral.ts';
import {
  coverage,
  DEAD,
  DEPTH_BYTES,
  EPOCH,
  GLARED,
  HARMONICS,
  LIVE,
  RECORD_LENGTH,
  SHIFT,
  type ProbeTable,
} from './probe-table.ts';
import { random } from './random.ts';

/** In spacings. A surface is read this far off itself, where the shader's bias puts it on average. */
const LIFT = 0.08;
/** A lattice point that is farther behind a surface cannot be moved in front of it. */
const DEEPEST_WANTED = -0.42;

const [within, fromProbe] = [vector(), vector()];

const cornerCell = (cell: number, corner: number): number =>
  cell + (corner & 1) + ((corner & 2) << 4) + ((corner & 4) << 8);

/** Finds the probes around the surfaces that a tracer's rays meet. */
export class ProbeReader {
  epoch = 0;

  private readonly reasons: Uint8Array;
  private wanted: number[] = [];

  constructor(private readonly table: ProbeTable) {
    this.reasons = new Uint8Array(table.grid.length);
  }

  /**
   * The light on a surface from one of the probes in front of it, drawn by nearness. Returns false if that probe is out
   * of date or may not see the surface. The path then goes on, so doubt costs only time.
   */
  read(out: Vec3, point: Readonly<Vec3>, normal: Readonly<Vec3>): boolean {
    const { windows } = this.table;
    let cascade = 0;
    while (cascade < windows.length && coverage(windows[cascade], point) === 0) cascade++;
    if (cascade === windows.length) return false;
    const cell = this.locate(cascade, point, normal);
    let corner = 0;
    let steepest = 0;
    for (let axis = 0; axis < 3; axis++) {
      if (random() < within[axis]) corner |= 1 << axis;
      if (Math.abs(normal[axis]) > Math.abs(normal[steepest])) steepest = axis;
    }
    let slot = this.seeing(cell, corner, normal);
    // About half of them are behind the surface, and each has a fellow in front.
    if (slot < 0) slot = this.seeing(cell, corner ^ (1 << steepest), normal);
    if (slot >= 0) lobeLight(out, this.table.records, slot * RECORD_LENGTH + HARMONICS, normal);
    return slot >= 0;
  }

  /** Asks for the probes that would light a surface. Returns false if it has none of them, alive or dead. */
  want(point: Readonly<Vec3>, normal: Readonly<Vec3>, reason: number): boolean {
    const { table, reasons } = this;
    let [lacks, has] = [false, false];
    for (let cascade = 0, covered = 0; covered < 1 && cascade < table.windows.length; cascade++) {
      covered = coverage(table.windows[cascade], point);
      if (covered === 0) continue;
      const first = this.locate(cascade, point, normal);
      for (let corner = 0; corner < 8; corner++) {
        let height = LIFT;
        for (let axis = 0; axis < 3; axis++) height += (((corner >> axis) & 1) - within[axis]) * normal[axis];
        if (height < DEEPEST_WANTED) continue;
        const cell = cornerCell(first, corner);
        const state = table.grid[cell] && table.stateOf(table.grid[cell] - 1);
        if (state === LIVE || state === DEAD) has = true;
        else lacks = true;
        if (!reasons[cell]) this.wanted.push(cell);
        if (reasons[cell] < reason) reasons[cell] = reason;
      }
    }
    return has || !lacks;
  }

  /** The cells that have been asked for since the last call, as a `Result` has them. */
  takeWanted(): Int32Array {
    const { wanted, reasons } = this;
    const taken = Int32Array.from(wanted, (cell) => 4 * cell + reasons[cell]);
    for (const cell of wanted) reasons[cell] = 0;
    this.wanted = [];
    return taken;
  }

  /** Returns the first of the eight cells around a surface, and leaves its place among them in `within`. */
  private locate(cascade: number, point: Readonly<Vec3>, normal: Readonly<Vec3>): number {
    const { spacing, first } = this.table.windows[cascade];
    let cell = cascade << 15;
    for (let axis = 0; axis < 3; axis++) {
      const place = point[axis] / spacing - LATTICE_SHIFT - first[axis] + normal[axis] * LIFT;
      within[axis] = place - (place | 0);
      cell |= place << (5 * axis);
    }
    return cell;
  }

  /** The slot of the probe at a corner, if it is up to date and surely sees the surface. Else it is -1. */
  private seeing(cell: number, corner: number, normal: Readonly<Vec3>): number {
    const { grid, records, depths } = this.table;
    const slot = grid[cornerCell(cell, corner)] - 1;
    const at = slot * RECORD_LENGTH;
    if (slot < 0 || records[at + EPOCH] !== this.epoch || records[at + GLARED]) return -1;
    for (let axis = 0; axis < 3; axis++)
      fromProbe[axis] = within[axis] - ((corner >> axis) & 1) - records[at + SHIFT + axis] * SHIFT_STEP;
    if (vec3.dot(fromProbe, normal) > LIFT) return -1;
    const texel = slot * DEPTH_BYTES + 2 * mapTexel(fromProbe, DEPTH_SIDE);
    return vec3.length(fromProbe) > ((depths[texel] - depths[texel + 1]) * FARTHEST) / 255 ? -1 : slot;
  }
}
