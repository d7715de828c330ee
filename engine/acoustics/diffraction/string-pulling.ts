// String pulling: draws a chain of probes tight around the edges that it passes, so that its length and its deviation
// no longer depend on where the probes happen to be. Every segment stays clear throughout.
import { lengthOf, shortestAlong } from '../polyline.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import type { LineOfSight } from './line-of-sight.ts';

const ROUNDS = 3;
/** A point is drawn to within this many metres of its edge. */
const PRECISION = 0.01;
/** A round that shortens the path by fewer metres than this is the last. */
const WORTHWHILE = 0.02;
const UP: Vec3Like = [0, 1, 0];

const trial: Vec3 = [0, 0, 0];

/** Drops each point whose neighbours see each other, but never the last one between the ends. */
function cutCorners(sight: LineOfSight, chain: Vec3[]): void {
  for (let i = 1; i < chain.length - 1 && chain.length > 3;) {
    if (!sight.clear(chain[i - 1], chain[i + 1])) i++;
    else i = Math.max(i - chain.splice(i, 1).length, 1);
  }
}

/** Moves a point towards one neighbour for as long as it sees the other. */
function slide(sight: LineOfSight, point: Vec3, towards: Vec3, seen: Vec3): void {
  let [good, bad] = [0, 1];
  for (let gap = vec3.distance(point, towards); gap > PRECISION; gap /= 2) {
    const middle = (good + bad) / 2;
    if (sight.clear(vec3.mix(trial, point, towards, middle), seen)) good = middle;
    else bad = middle;
  }
  vec3.mix(point, point, towards, good);
}

/** Moves a point along a line towards the shortest path, as far as its neighbours can see it. */
function slideAlong(sight: LineOfSight, before: Vec3, point: Vec3, after: Vec3, line: Vec3Like): void {
  const best = shortestAlong(before, point, after, line);
  for (let step = best; Math.abs(step) > Math.max(PRECISION, Math.abs(best) / 10); step /= 2) {
    vec3.addScaled(trial, point, line, step);
    if (sight.clear(before, trial) && sight.clear(trial, after)) return void vec3.copy(point, trial);
  }
}

/**
 * Slides a point along the diffracting edge that it is caught on, which is taken to be upright or level, as most are.
 */
function slideAlongEdge(sight: LineOfSight, before: Vec3, point: Vec3, after: Vec3): void {
  slideAlong(sight, before, point, after, UP);
  const inside = vec3.mix([0, 0, 0], point, vec3.mix(trial, before, after, 0.5), 0.2);
  const face = sight.obstacle(before, inside) ?? sight.obstacle(after, inside);
  if (!face) return;
  const level = vec3.cross([0, 0, 0], face.normal, UP);
  if (vec3.length(level) > 0.1) return slideAlong(sight, before, point, after, vec3.normalize(level, level));
  slideAlong(sight, before, point, after, [1, 0, 0]);
  slideAlong(sight, before, point, after, [0, 0, 1]);
}

const runBetween = (a: Vec3, b: Vec3): number => Math.sqrt((a[0] - b[0]) ** 2 + (a[2] - b[2]) ** 2);

/** Gives the whole chain one slope, if nothing forbids it. Point by point, that would take many rounds. */
function evenSlope(sight: LineOfSight, chain: Vec3[]): void {
  const last = chain.length - 1;
  let whole = 0;
  for (let i = 1; i <= last; i++) whole += runBetween(chain[i - 1], chain[i]);
  const slope = (chain[last][1] - chain[0][1]) / whole;
  if (!Number.isFinite(slope)) return;
  const even = [chain[0]];
  for (let i = 1; i <= last; i++) {
    const [before, point] = [even[i - 1], chain[i]];
    even.push(i < last ? [point[0], before[1] + slope * runBetween(before, point), point[2]] : point);
    if (!sight.clear(before, even[i])) return;
  }
  for (let i = 1; i < last; i++) chain[i] = even[i];
}

/** Shortens a chain in place. Its first and last points stay where they are. */
export function pullString(sight: LineOfSight, chain: Vec3[]): void {
  for (let round = 0, gained = Infinity; round < ROUNDS && gained > WORTHWHILE; round++) {
    const length = lengthOf(chain);
    evenSlope(sight, chain);
    cutCorners(sight, chain);
    for (let i = 1; i < chain.length - 1; i++) {
      const [before, point, after] = chain.slice(i - 1, i + 2);
      slide(sight, point, before, after);
      slide(sight, point, after, before);
      slideAlongEdge(sight, before, point, after);
    }
    gained = length - lengthOf(chain);
  }
  cutCorners(sight, chain);
  evenSlope(sight, chain);
}
