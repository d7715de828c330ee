// Whether a change matters to a probe. To first order, its decay and level change by the share of its sound's hits that
// fall on the changed body, times the change in what such a hit loses, over what a hit loses on average.
import { SPEED_OF_SOUND } from '../../../core/bands.ts';
import type { Reverberation } from '../../../core/reverberation.ts';
import { clamp } from '../../../core/scalar.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import { createRayHit, type RayScene } from '../../../rays/ray-scene.ts';
import type { BodyRecord } from '../../mirror/record.ts';
import { ACOUSTIC } from './energy-scene.ts';
import { WITNESSES } from './layout.ts';
import { orientedBoxOf, type OrientedBox } from './oriented-box.ts';

/** An influence is the witnesses, then the mean free path and the distance of the farthest witness. */
const FREE_PATH = WITNESSES * 4;
const REACH = FREE_PATH + 1;
export const INFLUENCE_FLOATS = REACH + 1;

/** The relative change that calls for a new measurement. */
const NOTICEABLE = 0.05;
/** A disturbance that cannot exceed this is not worked out. */
const NEGLIGIBLE = 0.02;
/** The share of the weight that the probe's own place has, since the level rests on the first hits. */
const OWN_WEIGHT = 0.15;
/** The loss at a hit, where nothing rings. */
const DRY_LOSS = 0.5;
/** What a body does just by turning sound back, or by no longer doing so, as an absorption that would do as much. */
const OBSTRUCTION = 0.3;
/** The same for a change of scattering by 1. */
const SCATTERING = 0.5;
/** In mean free paths. An opening to a space this deep is as good as one to the open air. */
const DEEP = 4;
/** In metres. A surface this close before a body is flush with it, and does not hide it. */
const FLUSH = 0.01;

const hit = createRayHit();
const [place, direction, local, aim] = [0, 1, 2, 3].map((): Vec3 => [0.5, 0.5, 0.5]);

export function influenceOf(witnesses: Float32Array, freePath: number): Float32Array {
  const influence = new Float32Array(INFLUENCE_FLOATS);
  influence.set(witnesses);
  let total = 0;
  for (let at = 0; at < FREE_PATH; at += 4) total += witnesses[at + 3];
  for (let at = 0; at < FREE_PATH; at += 4) {
    if (total) influence[at + 3] *= (1 - OWN_WEIGHT) / total;
    influence[REACH] = Math.max(influence[REACH], Math.hypot(witnesses[at], witnesses[at + 1], witnesses[at + 2]));
  }
  influence[FREE_PATH] = freePath;
  return influence;
}

/**
 * About what share of all directions from `place` meet a box, by one ray to it, which `sample` picks. Each counts by
 * how far beyond the box it now ends: from `least` up to 1 at `depth`.
 */
function exposure(
  rays: RayScene,
  { center, axes, half }: OrientedBox,
  sample: number,
  least: number,
  depth: number,
): number {
  vec3.addScaled(direction, place, center, -1);
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) {
    local[axis] = vec3.dot(direction, axes[axis]);
    squared += Math.max(0, Math.abs(local[axis]) - half[axis]) ** 2;
  }
  if (!squared) return 1;

  // Most of what is seen of a large body lies around its nearest point.
  const spread = 2 * Math.sqrt(squared);
  let [area, entry] = [0, 0];
  direction.fill(0);
  for (let axis = 0; axis < 3; axis++) {
    const nearest = clamp(local[axis], -half[axis], half[axis]);
    const [low, high] = [Math.max(nearest - spread, -half[axis]), Math.min(nearest + spread, half[axis])];
    aim[axis] = low + (high - low) * (((sample + 0.5) * 0.8191725 ** (axis + 1)) % 1) - local[axis];
    vec3.addScaled(direction, direction, axes[axis], aim[axis]);
    if (nearest === local[axis]) continue;
    entry = Math.max(entry, (nearest - local[axis]) / aim[axis]);
    area += (4 * half[(axis + 1) % 3] * half[(axis + 2) % 3] * Math.abs(nearest - local[axis])) / Math.sqrt(squared);
  }
  const length = Math.hypot(direction[0], direction[1], direction[2]);
  const reached = rays.closestHit(place, direction, Infinity, ACOUSTIC, hit) ? hit.distance : Infinity;
  const beyond = (reached - entry) * length;
  if (beyond < -FLUSH) return 0;
  return (area / (2 * area + 4 * Math.PI * squared)) * (beyond >= depth ? 1 : Math.max(least, beyond / depth));
}

/** The share of the probe's hits that fall on a body. */
function shareOfHits(
  rays: RayScene,
  point: Vec3Like,
  influence: Float32Array,
  body: BodyRecord,
  least: number,
): number {
  const box = orientedBoxOf(body);
  const depth = DEEP * influence[FREE_PATH];
  const alone = !influence[FREE_PATH];
  let share = 0;
  for (let sample = 0; sample < (alone ? 8 : WITNESSES + 4); sample++) {
    const witness = !alone && sample < WITNESSES;
    const weight = witness ? influence[sample * 4 + 3] : alone ? 1 / 8 : OWN_WEIGHT / 4;
    for (let axis = 0; axis < 3; axis++) place[axis] = point[axis] + (witness ? influence[sample * 4 + axis] : 0);
    if (weight) share += weight * exposure(rays, box, sample, least, alone ? -Infinity : depth);
  }
  return share;
}

/** No less than `shareOfHits`, without casting a ray. */
function greatestShare(point: Vec3Like, influence: Float32Array, { bounds }: BodyRecord): number {
  let [squared, area] = [0, 0];
  for (let axis = 0; axis < 3; axis++) {
    const next = (axis + 1) % 3;
    squared += Math.max(0, bounds[axis] - point[axis], point[axis] - bounds[axis + 3]) ** 2;
    area += (bounds[axis + 3] - bounds[axis]) * (bounds[next + 3] - bounds[next]);
  }
  const gap = Math.sqrt(squared) - influence[REACH];
  return gap > 0 ? area / (4 * Math.PI * gap * gap) : 1;
}

const isSameForm = (a: BodyRecord, b: BodyRecord): boolean =>
  a.matrix.every((value, i) => value === b.matrix[i]) &&
  (a.geometry === b.geometry ||
    (a.geometry.kind !== 'mesh' &&
      a.geometry.kind === b.geometry.kind &&
      a.bounds.every((value, i) => value === b.bounds[i])));

/** The greatest difference between the materials of two bodies, as an absorption. With no other, from a hard mirror. */
function materialChange({ materials }: BodyRecord, other: BodyRecord | null): number {
  let change = 0;
  materials.forEach(({ absorption, scattering }, part) => {
    const old = other?.materials[part];
    for (let band = 0; band < 3; band++) {
      change = Math.max(change, Math.abs(absorption[band] - (old?.absorption[band] ?? 0)));
    }
    if (old) change = Math.max(change, SCATTERING * Math.abs(scattering - old.scattering));
  });
  return change;
}

/**
 * How much a change matters to a probe that was measured before it. Where the sum over changes reaches 1, the probe
 * should be measured again. `rays` shows the world after the change.
 */
export function disturbance(
  rays: RayScene,
  point: Vec3Like,
  { reverberation, influence }: { reverberation: Reverberation | null; influence: Float32Array },
  before: BodyRecord | null,
  after: BodyRecord | null,
): number {
  const longest = reverberation ? Math.max(...reverberation.rt60) : 0;
  const loss = longest ? (Math.log(1e6) * influence[FREE_PATH]) / (SPEED_OF_SOUND * longest) : DRY_LOSS;
  const scale = 1 / (Math.min(loss, DRY_LOSS) * NOTICEABLE);
  const isNear = (body: BodyRecord | null): body is BodyRecord =>
    !!body && greatestShare(point, influence, body) * scale > NEGLIGIBLE;

  if (before && after && isSameForm(before, after)) {
    const change = isNear(after) ? materialChange(after, before) : 0;
    return change && change * scale * shareOfHits(rays, point, influence, after, 1);
  }
  let share = 0;
  for (const body of [before, after]) {
    if (!isNear(body)) continue;
    share += shareOfHits(rays, point, influence, body, Math.max(OBSTRUCTION, materialChange(body, null)));
  }
  return share * scale;
}
