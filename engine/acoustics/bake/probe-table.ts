import type { Vec3 } from '../../core/vec3.ts';
import type { ProbeLayout } from '../probes/layout.ts';
import { ProbeTree } from '../probes/probe-tree.ts';
import type { Measured } from './jobs.ts';
import { TimeSlices } from '../../core/time-slices.ts';

/** All that a bake has found. */
export interface Probes {
  readonly layout: ProbeLayout;
  /** What each probe has measured, or `undefined` until it is first traced. */
  readonly measured: (Measured | undefined)[];
  /** How much edits have disturbed each probe since it was traced. At 1 it is due to be traced again. */
  readonly drift: Float32Array;
}

/** Hashes a position to a number, which is far quicker than a string. A collision only costs a second tracing. */
const keyOf = (positions: Float64Array, at: number): number =>
  positions[at] * Math.PI + positions[at + 1] * 1009 * Math.E + positions[at + 2] * 101 * Math.SQRT2;

/** The probes of one layout, and what each has measured. */
export class ProbeTable implements Probes {
  readonly tree: ProbeTree;

  constructor(
    readonly layout: ProbeLayout,
    readonly measured: (Measured | undefined)[] = new Array(layout.count).fill(undefined),
    readonly drift: Float32Array = new Float32Array(layout.count).fill(1),
  ) {
    this.tree = new ProbeTree(layout.positions);
  }

  pointOf(probe: number): Vec3 {
    const { positions } = this.layout;
    return [positions[3 * probe], positions[3 * probe + 1], positions[3 * probe + 2]];
  }

  /** The probes that are due to be traced, or those that are not. */
  select(due: boolean): number[] {
    const probes: number[] = [];
    for (let probe = 0; probe < this.layout.count; probe++) if (this.drift[probe] < 1 !== due) probes.push(probe);
    return probes;
  }

  /** A table for another layout, in which the probes that have kept their place keep what they measured. */
  async movedTo(layout: ProbeLayout): Promise<ProbeTable> {
    const slices = new TimeSlices();
    const table = new ProbeTable(layout);
    if (slices.due) await slices.next();
    const { positions: before, count } = this.layout;
    const byPlace = new Map<number, number>();
    for (let probe = 0; probe < count; probe++) byPlace.set(keyOf(before, 3 * probe), probe);
    for (let probe = 0; probe < layout.count; probe++) {
      const old = byPlace.get(keyOf(layout.positions, 3 * probe)) ?? -1;
      let kept = old >= 0;
      for (let axis = 0; axis < 3; axis++) kept &&= before[3 * old + axis] === layout.positions[3 * probe + axis];
      if (!kept) continue;
      table.measured[probe] = this.measured[old];
      table.drift[probe] = this.drift[old];
    }
    return table;
  }
}
