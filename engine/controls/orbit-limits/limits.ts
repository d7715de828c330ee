import { boxRadius, type BoxLike } from '../../core/box.ts';
import { clamp, RADIANS_PER_DEGREE } from '../../core/scalar.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import { isCulled } from '../../rays/drawn.ts';
import type { RayHit } from '../../rays/ray-hit.ts';
import type { Scene } from '../../scene/scene.ts';
import type { Camera } from '../../world/camera.ts';
import type { Arm } from '../orbit.ts';
import { Ground } from './ground.ts';
import { holds, isRoomy, Surroundings } from './surroundings.ts';

/** Pitches are degrees above the pivot. A `null` leaves that limit to what is in the scene. */
export interface LimitSettings {
  readonly minDistance: number | null;
  readonly maxDistance: number;
  readonly minPitch: number | null;
  readonly maxPitch: number;
}

export const NO_LIMITS: LimitSettings = { minDistance: null, maxDistance: Infinity, minPitch: null, maxPitch: 90 };

/** The camera keeps this many times its `near` from things, so that the corners of the picture do not cut into them. */
const NEARS = 3;
/** It keeps this share of an object's radius from its box, and this share of its first reach from a surface. */
const OBJECT_MARGIN = 0.1;
const SURFACE_MARGIN = 0.01;
/** It keeps this share of its reach above a ground, which it then sees from some two degrees above. */
const GROUND_MARGIN = 0.035;
/** Places that are closer than this share of the reach differ only by rounding. */
const ROUNDING = 1e-6;

const backOf = ({ pose }: Arm): Vec3 => pose.toWorld(0, 0, -1);
const placeOf = (arm: Arm, reach = arm.reach): Vec3 => vec3.addScaled([0, 0, 0], arm.pivot, backOf(arm), reach);

/** How far a ray goes from within a box, grown by a margin, before it leaves. */
function exitOf(box: BoxLike, margin: number, origin: Vec3Like, direction: Vec3): number {
  const exits = direction.map((step, axis) =>
    step ? ((step > 0 ? box[axis + 3] + margin : box[axis] - margin) - origin[axis]) / step : Infinity,
  );
  return Math.min(...exits);
}

/** The distance from a point to the furthest corner of a box. */
const furthestOf = (box: BoxLike, point: Vec3): number =>
  Math.hypot(...point.map((at, axis) => Math.max(at - box[axis], box[axis + 3] - at)));

/** Holds an arm to the limits that were written. Returns whether that changed it. Of two that cross, the upper counts. */
export function clampArm(arm: Arm, { minDistance, maxDistance, minPitch, maxPitch }: LimitSettings): boolean {
  const { reach, pose } = arm;
  arm.reach = clamp(reach, minDistance ?? 0, maxDistance);
  // A camera that is above its pivot looks down.
  const { pitch } = pose;
  const allowed = -clamp(-pitch / RADIANS_PER_DEGREE, minPitch ?? -90, maxPitch) * RADIANS_PER_DEGREE;
  if (Math.abs(allowed - pitch) > ROUNDING) pose.turn(0, allowed - pitch);
  return Math.abs(arm.reach - reach) > ROUNDING * reach || Math.abs(pose.pitch - pitch) > ROUNDING;
}

/** Keeps the moves of one orbit out of its subject and above its ground. */
export class OrbitLimits {
  readonly #ground = new Ground();
  /** Where the page last put the camera. What is around it there is a room, and not a subject. */
  #home = { place: [0, 0, 0], reach: 0 };
  /** Where the last move ended. */
  #last: Vec3 | null = null;
  /** Whether the camera has gone through a surface since it was at home. It must then be able to zoom back in through walls. */
  #hasLeft = false;

  /** `hasUnseenFloor` says whether there is a floor under everything that is drawn only as a shadow. */
  constructor(
    private readonly scene: Scene,
    private readonly camera: Camera,
    private readonly hasUnseenFloor: () => boolean,
  ) {}

  /** Changes `to`. */
  apply(from: Arm, to: Arm, settings: LimitSettings): void {
    const place = placeOf(from);
    if (!this.#last || vec3.distance(place, this.#last) > ROUNDING * from.reach) {
      this.#home = { place, reach: from.reach };
      this.#hasLeft = false;
    }
    const around = new Surroundings(this.scene, this.camera.node);
    const avoidsGround = settings.minPitch === null;
    clampArm(to, settings);
    if (avoidsGround) this.#stayAbove(from, to, around);
    if (settings.minDistance === null) {
      this.#stayOutside(from, to, around);
      // A longer arm that points down is lower.
      if (avoidsGround) this.#stayAbove(from, to, around);
    }
    clampArm(to, settings);
    this.#last = placeOf(to);
  }

  #margin(share: number, length: number): number {
    return Math.max(NEARS * this.camera.lens.near, share * length);
  }

  #stayAbove(from: Arm, to: Arm, around: Surroundings): void {
    const height = placeOf(from)[1];
    const margin = this.#margin(GROUND_MARGIN, to.reach);
    const stayAbove = (level: number | null): void => {
      // A camera that the page has put under a ground may stay there.
      if (level === null || height < level - ROUNDING * from.reach) return;
      const least = Math.max(level, Math.min(level + margin, height));
      const lack = least - placeOf(to)[1];
      if (!(lack > 0)) return;
      const rise = least - to.pivot[1];
      // The move is cut short in the way that it went: a pan, a zoom in or a turn.
      if (vec3.distance(from.pivot, to.pivot) > ROUNDING * to.reach) to.pivot[1] += lack;
      else if (to.reach < from.reach && rise < backOf(to)[1] * from.reach) to.reach = rise / backOf(to)[1];
      else to.pose.turn(0, -Math.asin(clamp(rise / to.reach, -1, 1)) - to.pose.pitch);
    };
    stayAbove(this.#ground.level(around, placeOf(to)[1] - margin));
    if (this.hasUnseenFloor() && around.bodies.length) stayAbove(around.bounds[1]);
    const [x, y, z] = placeOf(to);
    stayAbove(this.#ground.under(around, [x, height, z], height - y + margin, this.#home.place));
  }

  /** An object is gone around by its box. What is larger may have rooms to zoom into, so there its surfaces count. */
  #stayOutside(from: Arm, to: Arm, around: Surroundings): void {
    const back = backOf(to);
    const margin = this.#margin(SURFACE_MARGIN, this.#home.reach);
    const zoomsIn = to.reach < from.reach * (1 - ROUNDING);
    const largeSubjects = new Map<unknown, number>();
    for (const [owner, box] of around.owners) {
      const padding = this.#margin(OBJECT_MARGIN, boxRadius(box));
      if (!holds(box, to.pivot, padding) || holds(box, this.#home.place)) continue;
      const exit = exitOf(box, padding, to.pivot, back);
      if (isRoomy(box)) largeSubjects.set(owner, exit);
      else to.reach = Math.max(to.reach, zoomsIn ? Math.min(exit, from.reach) : exit);
    }

    const isOnSubject = ({ body }: RayHit): boolean => largeSubjects.has(body.owner);
    if (zoomsIn) {
      const start = Math.min(from.reach, this.#home.reach);
      const hits = around.hits(placeOf(to, start), vec3.scale([0, 0, 0], back, -1), start - to.reach + margin);
      const isCircled = ({ body }: RayHit): boolean => furthestOf(body.bounds, to.pivot) < this.#home.reach;
      const hit = hits.find((each) => !isCulled(each) && (!this.#hasLeft || isOnSubject(each) || isCircled(each)));
      if (hit) to.reach = Math.min(from.reach, start - hit.distance + margin);
      return;
    }
    const [start, end] = [placeOf(from), placeOf(to)];
    const passed = around.hits(start, vec3.towards([0, 0, 0], start, end), vec3.distance(start, end));
    this.#hasLeft ||= !passed.every(isOnSubject);
    // A turn into a corner of the subject takes the camera out over that corner, which it then sees from behind.
    const inner = Math.max(to.reach - margin, 0);
    const far = passed.some(isOnSubject) ? Math.max(...largeSubjects.values()) - inner : largeSubjects.size && margin;
    const way = around.hits(placeOf(to, inner), back, far).find(isOnSubject);
    if (way && !way.front) to.reach = Math.max(to.reach, inner + way.distance + margin);
  }
}
