// Finds the room that the camera is in, for the reflection that shiny surfaces are given of it.
import type { Box } from '../../../core/box.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import { vector } from './color.ts';
import { spreadDirection } from './directions.ts';
import type { Room } from './job.ts';
import type { Surface } from './surface.ts';
import { ALL_BODIES } from './traced-scene.ts';

const RAYS = 384;
/** A camera is in no room if less than this share of its rays meet anything. */
const LEAST_ENCLOSED = 0.2;
/** A wall is where this share of the rays toward it have ended, so that furniture and doorways do not count. */
const WALL = 0.7;
/** An open side is this many times as far off as the farthest thing. */
const OPEN = 8;
/** The places that are tried on the way from the eye to the room's middle, and the rays that each is tried with. */
const [PLACES, FEELERS] = [5, 48];

const direction = vector();

/** `null` is for a camera that looks at things from outside. */
export function findRoom(eye: Readonly<Vec3>, surface: Surface): Room | null {
  const { hit } = surface;
  // How far each side of the box is, by the rays that go mostly toward it and those that meet a surface facing from it.
  const sides: number[][] = [[], [], [], [], [], []];
  const sideOf = (way: Readonly<Vec3>, sign: number): number => {
    const axis = way.map(Math.abs).indexOf(Math.max(...way.map(Math.abs)));
    return way[axis] * sign > 0 ? axis + 3 : axis;
  };
  let [hits, farthest] = [0, 0];
  for (let i = 0; i < RAYS; i++) {
    if (!surface.first(eye, spreadDirection(direction, i, RAYS), Infinity, ALL_BODIES))
      sides[sideOf(direction, 1)].push(Infinity);
    else if (!surface.isBack) {
      const side = sideOf(hit.normal, -1);
      sides[side].push(Math.abs(hit.point[side % 3] - eye[side % 3]));
      farthest = Math.max(farthest, hit.distance);
      hits++;
    }
  }
  if (hits < LEAST_ENCLOSED * RAYS) return null;
  const reaches = sides.map((all) => all.sort((a, b) => a - b || 0)[Math.floor(WALL * all.length)] ?? Infinity);
  const box = reaches.map(
    (reach, side) => eye[side % 3] + Math.min(reach, OPEN * farthest) * (side < 3 ? -1 : 1),
  ) as Box;

  // Whatever is near the point fills much of the picture from there, and would show far too large on the walls.
  const way = eye.map((_, axis) => (reaches[axis + 3] - reaches[axis]) / 2).map((to) => (Number.isFinite(to) ? to : 0));
  const length = vec3.length(way);
  const toMiddle = vec3.normalize(vector(), way);
  const free = length && surface.first(eye, toMiddle, length, ALL_BODIES) ? 0.8 * hit.distance : length;
  let [point, least] = [vec3.clone(eye), Infinity];
  for (let place = 0; place < PLACES; place++) {
    const tried = vec3.addScaled(vector(), eye, toMiddle, (free * place) / (PLACES - 1));
    let crowding = 0;
    for (let i = 0; i < FEELERS; i++)
      if (surface.first(tried, spreadDirection(direction, i, FEELERS), Infinity, ALL_BODIES))
        crowding += hit.distance ** -2;
    if (crowding < least) [point, least] = [tried, crowding];
  }
  return { point, box };
}
