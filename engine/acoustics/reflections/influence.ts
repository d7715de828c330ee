// Whether a change matters to a probe. To first order, its decay and level change by the share of its sound's hits that
// fall on the changed body, times the change in what such a hit loses, over what a hit loses on average.
import { SPEED_OF_SOUND } from '../../core/bands.ts';
import type { Reverberation } from '../../core/reverberation.ts';
import { clamp, lerp } from '../../core/scalar.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import { createRayHit, type RayScene } from '../../rays/ray-scene.ts';
import type { BodyRecord } from '../mirror/record.ts';
import { ACOUSTIC } from '../ray-filter.ts';
import { WITNESSES } from './records.ts';
import { orientedBoxOf, type OrientedBox } from '../mirror/oriented-box.ts';

/** An influence is the witnesses, the mean free path, the farthest witness's distance, and the probe's own weight. */
const FREE_PATH = WITNESSES * 4;
const REACH = FREE_PATH + 1;
const OWN = REACH + 1;
export const INFLUENCE_FLOATS = OWN + 1;

/** The relative change that calls for a new measurement. */
const NOTICEABLE = 0.05;
/** A disturbance that cannot exceed this is not worked out. */
const NEGLIGIBLE = 0.02;
/** The share of the weight that the probe's own place has, since the level rests on the first hits. */
const OWN_WEIGHT = 0.15;
/** Its weight where the tail comes from another room: few hits fall on the opening, yet all depends on it. */
const OWN_WEIGHT_BY_OPENING = 5;
/** The share of its energy that a ray is taken to lose at a hit, where there is no reverberation to tell. */
const DRY_LOSS = 0.5;
/** What a hit counts for if its body only turns sound back, or no longer does. Losing all counts for 1 / loss. */
const OBSTRUCTION = 2;
/** In mean free paths. A body that moves less than this changes less, in proportion. */
const FAR_MOVE = 0.7;
/** A hit counts for this much if its body's scattering changes by a factor of e. */
const SCATTERING = 0.5;
const LEAST_SCATTERING = 0.05;
/** In mean free paths. An opening to a space this deep is as good as one to the open air. */
const DEEP = 5;
/** In metres. A surface this close before a body is flush with it, and does not hide it. */
const FLUSH = 0.01;

const hit = createRayHit();
const [place, direction, local, aim] = [0, 1, 2, 3].map((): Vec3 => [0.5, 0.5, 0.5]);

/** Packs what `disturbance` will need of a measurement. `room` is about the size of the probe's room, in metres. */
export function influenceOf(
  rays: RayScene,
  point: Vec3Like,
  witnesses: Float32Array,
  freePath: number,
  room: number,
): Float32Array {
  const influence = new Float32Array(INFLUENCE_FLOATS);
  influence.set(witnesses);
  let [total, elsewhere] = [0, 0];
  for (let at = 0; at < FREE_PATH; at += 4) total += witnesses[at + 3];
  for (let at = 0; at < FREE_PATH; at += 4) {
    if (total) influence[at + 3] *= (1 - OWN_WEIGHT) / total;
    const distance = vec3.length(vec3.set(direction, witnesses[at], witnesses[at + 1], witnesses[at + 2]));
    influence[REACH] = Math.max(influence[REACH], distance);
    if (distance > room && rays.anyHit(point, direction, 1, ACOUSTIC)) elsewhere += influence[at + 3];
  }
  influence[OWN] = lerp(OWN_WEIGHT, OWN_WEIGHT_BY_OPENING, clamp(4 * elsewhere - 1, 0, 1));
  influence[FREE_PATH] = freePath;
  return influence;
}

/** What a hit on a changed body counts for: `least`, rising to `most` where a deep space now lies beyond it. */
interface Effect {
  readonly least: number;
  readonly most: number;
}

/** About what share of all directions from `place` meet a box, times their effect, by one ray that `sample` picks. */
function exposure(
  rays: RayScene,
  { center, axes, half }: OrientedBox,
  sample: number,
  freePath: number,
  { least, most }: Effect,
): number {
  vec3.addScaled(direction, place, center, -1);
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) {
    local[axis] = vec3.dot(direction, axes[axis]);
    squared += Math.max(0, Math.abs(local[axis]) - half[axis]) ** 2;
  }
  // A witness stands for all the air around it, so it is chance if it lies beside a small body.
  const greatest = Math.min(1, (4 * (half[0] * half[1] + half[1] * half[2] + half[2] * half[0])) / freePath ** 2 || 0);
  if (!squared) return greatest * least;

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
  const openness = freePath ? clamp((2 * beyond) / (DEEP * freePath) - 1, 0, 1) : 0;
  return Math.min(area / (2 * area + 4 * Math.PI * squared), greatest) * lerp(least, Math.max(least, most), openness);
}

/** The share of the probe's hits that fall on a body, times their effect. */
function shareOfHits(
  rays: RayScene,
  point: Vec3Like,
  influence: Float32Array,
  body: BodyRecord,
  effect: Effect,
): number {
  const box = orientedBoxOf(body);
  const alone = !influence[FREE_PATH];
  let share = 0;
  for (let sample = 0; sample < (alone ? 8 : WITNESSES + 4); sample++) {
    const witness = !alone && sample < WITNESSES;
    const weight = witness ? influence[sample * 4 + 3] : alone ? 1 / 8 : influence[OWN] / 4;
    for (let axis = 0; axis < 3; axis++) place[axis] = point[axis] + (witness ? influence[sample * 4 + axis] : 0);
    if (weight) share += weight * exposure(rays, box, sample, influence[FREE_PATH], effect);
  }
  return share;
}

/** An upper bound on `shareOfHits` that casts no ray. */
function greatestShare(point: Vec3Like, influence: Float32Array, { bounds }: BodyRecord): number {
  let [squared, area] = [0, 0];
  for (let axis = 0; axis < 3; axis++) {
    const next = (axis + 1) % 3;
    squared += Math.max(0, bounds[axis] - point[axis], point[axis] - bounds[axis + 3]) ** 2;
    area += (bounds[axis + 3] - bounds[axis]) * (bounds[next + 3] - bounds[next]);
  }
  const gap = Math.sqrt(squared) - influence[REACH];
  return (1 + influence[OWN]) * (gap > 0 ? area / (4 * Math.PI * gap * gap) : 1);
}

/** The effect of a body's change of place or shape. */
function obstruction(before: BodyRecord | null, after: BodyRecord | null, freePath: number): number {
  if (!before || !after) return OBSTRUCTION;
  const { geometry } = before;
  const alike = geometry.kind === 'mesh' ? geometry === after.geometry : geometry.kind === after.geometry.kind;
  if (!alike) return OBSTRUCTION;
  // How far it can have moved: its faces by a change of size, and its corners by turning too.
  const [from, to] = [orientedBoxOf(before), orientedBoxOf(after)];
  let moved = vec3.distance(from.center, to.center);
  for (let axis = 0; axis < 3; axis++) {
    moved +=
      Math.abs(from.half[axis] - to.half[axis]) + from.half[axis] * vec3.distance(from.axes[axis], to.axes[axis]);
  }
  return moved && OBSTRUCTION * Math.min(1, moved / (FAR_MOVE * freePath));
}

/** The greatest effect of a change of material. What is missing on either side absorbs nothing. */
function materialChange(before: BodyRecord | null, after: BodyRecord | null, losses: readonly number[]): number {
  let change = 0;
  for (let part = 0; before?.materials[part] || after?.materials[part]; part++) {
    const [from, to] = [before?.materials[part], after?.materials[part]];
    for (let band = 0; band < 3; band++) {
      change = Math.max(change, Math.abs((from?.absorption[band] ?? 0) - (to?.absorption[band] ?? 0)) / losses[band]);
    }
    if (!from || !to) continue;
    const ratio = (from.scattering + LEAST_SCATTERING) / (to.scattering + LEAST_SCATTERING);
    change = Math.max(change, SCATTERING * Math.abs(Math.log(ratio)));
  }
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
  const freePath = influence[FREE_PATH];
  const lossIn = (rt60: number): number =>
    Math.min((Math.log(1e6) * freePath) / (SPEED_OF_SOUND * rt60) || 1, DRY_LOSS);
  const losses = (reverberation?.rt60 ?? [0, 0, 0]).map(lossIn);
  const most = 1 / Math.min(...losses);
  const near = [after, before].filter(
    (body): body is BodyRecord => !!body && (greatestShare(point, influence, body) * most) / NOTICEABLE > NEGLIGIBLE,
  );
  if (!near.length) return 0;

  const moved = obstruction(before, after, freePath);
  const least = Math.max(moved, materialChange(before, after, losses));
  if (!moved)
    return least && (least * shareOfHits(rays, point, influence, near[0], { least: 1, most: 1 })) / NOTICEABLE;
  return near.reduce((sum, body) => sum + shareOfHits(rays, point, influence, body, { least, most }), 0) / NOTICEABLE;
}
