import type { Vec3Like } from '../../../core/vec3.ts';
import { ProbeTree } from '../probe-tree.ts';
import { isInOpen } from './coverage-probes.ts';
import type { Roadmap } from './roadmap.ts';

/** A probe tries to join its `TRIED` nearest, and stops once it has `ENOUGH` edges. */
const TRIED = 24;
const ENOUGH = 10;
/** How many of the other probes in the open one of them considers. */
const TRIED_IN_OPEN = 64;

/** Joins the probes from `first` on to the nearest that they see. */
export function joinNeighbours(map: Roadmap, first = 0): void {
  const tree = map.tree();
  for (let probe = first; probe < map.count; probe++) {
    tree.search(map.points[probe]);
    for (let tried = 0, joined = 0, other; tried <= TRIED && joined < ENOUGH && (other = tree.next()) >= 0; tried++) {
      if (map.join(probe, other)) joined++;
    }
  }
}

/** Joins one new probe to the nearest that it sees, without building a tree. */
export function joinNear(map: Roadmap, probe: number, spacing: number): void {
  for (const other of map.near(map.points[probe], 3 * spacing).slice(0, TRIED)) map.join(probe, other);
}

/** Which of the four quarters of the compass `to` lies in. */
const quarterOf = (from: Vec3Like, to: Vec3Like): number =>
  Number(to[0] - from[0] > to[2] - from[2]) + 2 * Number(to[0] - from[0] > from[2] - to[2]);

/**
 * Joins each probe in the open to the nearest such that it sees in each quarter, to span the gaps between buildings.
 */
export function joinOpenAir(map: Roadmap, roomSpacing: number): void {
  const open = [...map.points.keys()].filter((probe) => isInOpen(map.spacings[probe], roomSpacing));
  const tree = new ProbeTree(Float64Array.from(open.flatMap((probe) => map.points[probe])));
  for (const probe of open) {
    tree.search(map.points[probe]);
    for (
      let tried = 0, joined = 0, other;
      tried < TRIED_IN_OPEN && joined !== 0b1111 && (other = tree.next()) >= 0;
      tried++
    ) {
      const quarter = 1 << quarterOf(map.points[probe], map.points[open[other]]);
      if (!(joined & quarter) && map.join(probe, open[other])) joined |= quarter;
    }
  }
}
