// What the surroundings of a point say about it as a place for a probe.
import { PROBE_CLEARANCE } from '../layout.ts';
import type { BoxLike } from '../../../core/box.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import { isClosed } from '../../direct/closed-surface.ts';
import { TOUCHING } from '../../direct/walls.ts';
import { contains, isBroad } from './extent.ts';
import type { Visibility } from './visibility.ts';

/** In metres. Nothing further off matters to a point, except what is over or under it. */
export const REACH = 8;
/** Narrower gaps hold no probe. */
const MIN_WIDTH = 0.5;
/** The backs of two faces this close are the inside of a wall, or if their mesh is closed, of a solid. */
const WALL_WIDTH = 0.9;
const SOLID_WIDTH = 1.9;
/** Where two walls meet, their inside is this much wider, corner to corner. */
const JUNCTION = 1.5;
/** A probe moves away from surfaces that are nearer than this. */
const COMFORT = 1.2;
const MIN_LANES_WIDTH = 1.7;
const MAX_LANES_WIDTH = 4.6;
/** The cosine below which two walls face each other. */
const FACING = -0.7;
/** A ground at least this wide, with nothing under it, has no air beneath. */
const GROUND_WIDTH = 12;

/** They come in opposite pairs, beginning with up and down, and then the other axes. */
const DIRECTIONS = [
  [0, 1, 0],
  [1, 0, 0],
  [0, 0, 1],
  [1, 0, 1],
  [1, 0, -1],
  [1, 1, 0],
  [1, -1, 0],
  [0, 1, 1],
  [0, -1, 1],
].flatMap((axis) => [1, -1].map((sign) => vec3.scale([0, 0, 0], axis, sign / vec3.length(axis))));
export const [UP, DOWN] = DIRECTIONS;
const AXIS_DIRECTIONS = 6;
const LEVEL_DIRECTIONS = [2, 4, 6, 8];

export interface Survey {
  /** `clearance` is the metres to the nearest surface, and `height` to the one below. */
  readonly clearance: number;
  readonly height: number;
  /** The shortest line through the point, from surface to surface. */
  readonly width: number;
  /** The median of those lines, which is the size of the room even in its corners. */
  readonly span: number;
  /** The share of directions in which nothing is within reach. */
  readonly openness: number;
  /** It is false within a wall or a solid mesh. */
  readonly fit: boolean;
}

export const canStand = (survey: Survey | null): survey is Survey =>
  survey !== null && survey.fit && survey.width >= MIN_WIDTH && survey.clearance >= PROBE_CLEARANCE;

const distances = new Float64Array(DIRECTIONS.length);
const chords = new Float64Array(DIRECTIONS.length / 2);
/** For each direction, the width up to which the face there would be the inside of something. */
const hollows = new Float64Array(DIRECTIONS.length);

export class Surveyor {
  constructor(
    readonly sight: Visibility,
    private readonly bounds: BoxLike | null,
  ) {}

  /** Gives `null` out of bounds, under the ground and inside a shape. */
  survey(point: Vec3Like): Survey | null {
    if ((this.bounds && !contains(this.bounds, point)) || this.isBuried(point)) return null;
    let clearance = REACH;
    let escapes = 0;
    for (let i = 0; i < DIRECTIONS.length; i++) {
      const hit = this.sight.first(point, DIRECTIONS[i], REACH);
      distances[i] = hit ? hit.distance : REACH;
      hollows[i] = 0;
      if (!hit) {
        escapes++;
        continue;
      }
      const { geometry } = hit.body;
      if (!hit.front && geometry.kind === 'mesh') {
        hollows[i] = isClosed(geometry, hit.part) ? SOLID_WIDTH : WALL_WIDTH * (i < AXIS_DIRECTIONS ? 1 : JUNCTION);
      }
      let gap = -hit.distance * vec3.dot(hit.normal, DIRECTIONS[i]);
      // Beside a corner, the plane of a face is nearer than the face.
      if (gap < PROBE_CLEARANCE && clearance >= PROBE_CLEARANCE) {
        gap = this.sight.first(point, vec3.scale([0, 0, 0], hit.normal, -1), distances[i])?.distance ?? distances[i];
      }
      clearance = Math.min(clearance, gap);
    }
    let fit = true;
    for (let i = 0; i < DIRECTIONS.length; i += 2) {
      const chord = (chords[i / 2] = distances[i] + distances[i + 1]);
      const hollow = chord < Math.min(hollows[i], hollows[i + 1]);
      fit &&= !(hollow && this.isBack(point, i) && this.isBack(point, i + 1));
    }
    fit &&= !this.isInBlock(point);
    chords.sort();
    const [width, span] = [chords[0], chords[chords.length >> 1]];
    return { clearance, height: distances[1], width, span, openness: escapes / DIRECTIONS.length, fit };
  }

  /** Finds a point nearby that is further from the surfaces, without crossing any. */
  relax(point: Vec3Like, comfort = COMFORT): Vec3 {
    const moved = vec3.clone(point);
    const next: Vec3 = [0, 0, 0];
    for (const i of [2, 4, 0, 6, 8]) {
      const ahead = this.distance(moved, i, 2 * comfort);
      const behind = this.distance(moved, i + 1, 2 * comfort);
      const wanted = Math.min(comfort, (ahead + behind) / 2);
      vec3.addScaled(next, moved, DIRECTIONS[i], Math.max(0, wanted - behind) - Math.max(0, wanted - ahead));
      if (!this.bounds || contains(this.bounds, next)) vec3.copy(moved, next);
    }
    return moved;
  }

  /** The points a quarter and three quarters of the way across a corridor or a small room, or else none. */
  lanes(point: Vec3Like): Vec3[] {
    let lanes: Vec3[] = [];
    let narrowest = MAX_LANES_WIDTH;
    for (const i of LEVEL_DIRECTIONS) {
      const hit = this.sight.first(point, DIRECTIONS[i], narrowest);
      if (!hit) continue;
      const [ahead, normal] = [hit.distance, vec3.clone(hit.normal)];
      const opposite = this.sight.first(point, DIRECTIONS[i + 1], narrowest - ahead);
      if (!opposite || vec3.dot(normal, opposite.normal) > FACING) continue;
      const behind = opposite.distance;
      narrowest = ahead + behind;
      lanes = [0.25, 0.75].map((share) => vec3.addScaled([0, 0, 0], point, DIRECTIONS[i], share * narrowest - behind));
    }
    return narrowest < MIN_LANES_WIDTH ? [] : lanes;
  }

  /** Points around one, as far as its patch of air may go. */
  around(point: Vec3Like): Vec3[] {
    return LEVEL_DIRECTIONS.flatMap((i) => [i, i + 1]).map((i) =>
      vec3.addScaled([0, 0, 0], point, DIRECTIONS[i], 0.9 * this.distance(point, i, COMFORT)),
    );
  }

  private distance(point: Vec3Like, direction: number, far: number): number {
    return this.sight.first(point, DIRECTIONS[direction], far)?.distance ?? far;
  }

  private isBuried(point: Vec3Like): boolean {
    const { sight } = this;
    const { hits } = sight;
    const count = sight.cross(point, UP, Infinity);
    for (let i = 0; i < count; i++) {
      const { body, front } = hits[i];
      const { geometry } = body;
      if (front || geometry.kind === 'plane' || (geometry.kind === 'mesh' && !geometry.closed)) continue;
      // A ray that leaves a solid without having entered began in it. A shape is convex, so any entry will do.
      const before = geometry.kind === 'mesh' ? i : count;
      if (!hits.some((other, j) => j < before && other.front && other.body === body)) return true;
    }
    const covered = hits.some((hit, i) => i < count && isBroad(hit.body.bounds, GROUND_WIDTH));
    return covered && !sight.first(point, DOWN, Infinity);
  }

  /** False for a sheet that is doubled so as to face both ways. */
  private isBack(point: Vec3Like, direction: number): boolean {
    const { hits } = this.sight;
    const count = this.sight.cross(point, DIRECTIONS[direction], distances[direction] + TOUCHING);
    return !hits.some((hit, i) => i < count && hit.front && hit.body.owner === hits[0].body.owner);
  }

  /** A large closed mesh that faces out is taken for a room, unless it stands inside one. */
  private isInBlock(point: Vec3Like): boolean {
    const { hits } = this.sight;
    for (let i = 0; i < AXIS_DIRECTIONS; i++) if (hollows[i] !== SOLID_WIDTH && i !== 1) return false;
    for (let i = 0; i < AXIS_DIRECTIONS; i++) {
      if (i === 1) continue;
      const count = this.sight.cross(point, DIRECTIONS[i], REACH);
      if (!hits.some((hit, j) => j < count && hit.body !== hits[0].body) || !this.isBack(point, i)) return false;
    }
    return true;
  }
}
