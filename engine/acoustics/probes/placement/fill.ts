import type { Box } from '../../../core/box.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import { contains } from './extent.ts';
import { forEachIn } from './lattice.ts';
import type { Roadmap } from './roadmap.ts';
import { canStand, type Surveyor } from './survey.ts';

/** The lattice is offset by `PHASE`, and keeps `CLOSEST` away from other probes. Both are in spacings. */
const PHASE = [0.4871, 0.5113, 0.5237];
const CLOSEST = 0.7;

/** Fills regions with a lattice of probes, around those that are there. */
export function fill(map: Roadmap, surveyor: Surveyor, regions: readonly Readonly<Box>[], spacing: number): void {
  const first = map.count;
  const tree = map.tree();
  const isCovered = (point: Vec3): boolean => {
    tree.search(point);
    for (let probe; (probe = tree.next()) >= 0 && tree.distance < CLOSEST * spacing;) {
      if (map.sight.sees(point, map.points[probe])) return true;
    }
    return false;
  };
  for (const region of regions) {
    const span = region.map((value, i) => (i < 3 ? Math.ceil : Math.floor)(value / spacing - PHASE[i % 3]));
    if (!span.every(Number.isSafeInteger)) continue;
    forEachIn(span, (index) => {
      const point = index.map((at, axis) => (at + PHASE[axis]) * spacing) as Vec3;
      if (!isCovered(point) && canStand(surveyor.survey(point))) map.add(point, spacing);
    });
  }
  for (let probe = 0; probe < first; probe++) {
    if (regions.some((region) => contains(region, map.points[probe]))) map.spacings[probe] = spacing;
  }
}
