import type { Bands } from '../core/bands.ts';
import * as vec3 from '../core/vec3.ts';
import type { Vec3, Vec3Like } from '../core/vec3.ts';
import { createRayHit, type RayHit, type RayScene } from '../rays/ray-scene.ts';
import type { WorldNode } from '../world/node.ts';
import { TOUCHING, throughWalls } from './walls.ts';

export interface TransmissionQuery {
  readonly source: Vec3Like;
  readonly ear: Vec3Like;
  readonly sourceRadius: number;
  /** The shapes and models that do not block this sound. */
  readonly ignore: readonly WorldNode[];
}

const SAMPLES = 24;
/** Evenly over the unit disc, no two in line: Vogel, "A better way to construct the sunflower head", 1979. */
const DISC = Float64Array.from({ length: SAMPLES * 2 }, (_, i) => {
  const index = i >> 1;
  return Math.sqrt((index + 0.5) / SAMPLES) * Math.cos(index * Math.PI * (3 - Math.sqrt(5)) - ((i & 1) * Math.PI) / 2);
});
/** A square around the disc: a straight edge covers one of its corners before it covers any sample. */
const CORNERS = Float64Array.of(1, 1, -1, 1, -1, -1, 1, -1);
/** In metres. A pillar or a window could hide between the corners of a larger source, which is always sampled. */
const SMALL_SOURCE = 0.15;
/** How much of the way to a surface a sample may go, so that it stays on the source's side. */
const CLEARANCE = 0.9;

const filter = { flag: 'acoustics' as const, ignore: [] as readonly WorldNode[] };
const NOTHING = filter.ignore;
const hits: RayHit[] = [];
const nearby = createRayHit();
const NO_BODY = nearby.body;
const center: Vec3 = [0, 0, 0];
const right: Vec3 = [0, 0, 0];
const up: Vec3 = [0, 0, 0];
const point: Vec3 = [0, 0, 0];
const direction: Vec3 = [0, 0, 0];
const sample: Bands = [0, 0, 0];

/** Along one line. A surface that either end lies on is not in the way. */
function alongLine(rays: RayScene, from: Vec3Like, ear: Vec3Like, out: Bands): Bands {
  const length = vec3.length(vec3.subtract(direction, ear, from));
  vec3.scale(direction, direction, 1 / length);
  return throughWalls(hits, rays.allHits(from, direction, length - TOUCHING, filter, hits), direction, out);
}

/** From a point of the source's disc. One that would lie behind a nearby surface is drawn back in front of it. */
function fromDisc(rays: RayScene, ear: Vec3Like, points: Float64Array, at: number): Bands {
  vec3.addScaled(direction, vec3.scale(direction, right, points[at]), up, points[at + 1]);
  let reach = vec3.length(direction);
  vec3.scale(direction, direction, 1 / reach);
  if (rays.closestHit(center, direction, reach / CLEARANCE, filter, nearby)) reach = nearby.distance * CLEARANCE;
  return alongLine(rays, vec3.addScaled(point, center, direction, reach), ear, sample);
}

/** Sets `right` and `up` to radii of the disc that faces along `direction`. They turn smoothly as the ear moves. */
function faceEar(radius: number): void {
  vec3.set(right, direction[2], 0, -direction[0]);
  if (vec3.length(right) === 0) right[0] = 1;
  vec3.scale(right, right, radius / vec3.length(right));
  vec3.cross(up, direction, right);
}

/** The energy by band that passes from a sound to an ear along straight lines, through walls if need be. */
export function transmissionBetween(rays: RayScene, query: TransmissionQuery, out: Bands): Bands {
  const { source, ear } = query;
  const distance = vec3.length(vec3.subtract(direction, ear, source));
  if (!(distance > 2 * TOUCHING && distance < Infinity)) return vec3.set(out, 1, 1, 1);
  vec3.scale(direction, direction, 1 / distance);
  // A sound that lies exactly on a surface is taken to be on the ear's side of it.
  vec3.addScaled(center, source, direction, TOUCHING);
  const radius = Math.min(query.sourceRadius, distance);
  faceEar(radius);

  filter.ignore = query.ignore;
  alongLine(rays, center, ear, out);
  let even = radius <= SMALL_SOURCE;
  for (let at = 0; even && radius > 0 && at < CORNERS.length; at += 2) {
    even = vec3.equals(out, fromDisc(rays, ear, CORNERS, at));
  }
  if (!even && radius > 0) {
    vec3.set(out, 0, 0, 0);
    for (let at = 0; at < DISC.length; at += 2) vec3.addScaled(out, out, fromDisc(rays, ear, DISC, at), 1);
    for (let band = 0; band < 3; band++) out[band] /= SAMPLES;
  }
  // Scratch space must not keep a removed scene alive.
  filter.ignore = NOTHING;
  nearby.body = NO_BODY;
  for (let i = 0; i < hits.length; i++) hits[i].body = NO_BODY;
  return out;
}
