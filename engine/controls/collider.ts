import * as vec3 from '../core/vec3.ts';
import type { Vec3 } from '../core/vec3.ts';
import { createRayHit, type RayFilter, type RayHit, type RayScene } from '../rays/ray-scene.ts';

/** These are fractions of the eye's height, so that a mouse and a giant both fit their worlds: 0.2 m and 0.4 m for 1.6 m. */
const RADIUS = 1 / 8;
const STEP = 1 / 4;
const HEAD = 1.05;
/** Rays go out from the body's axis in this many directions, at this many heights. */
const SPOKES = 16;
const LEVELS = 6;
/** The cosine between a wall's normal and the spoke most square to it is at least this. */
const SQUARE = Math.cos((1.1 * Math.PI) / SPOKES);
/** This many pushes are enough to settle into a corner. */
const PUSHES = 4;
/** Something may reach this share of the radius into the body, so that a gap that is a little too narrow lets it by. */
const SQUEEZE = 0.25;

const UP: Vec3 = [0, 1, 0];
const DOWN: Vec3 = [0, -1, 0];
const DIRECTIONS = Array.from({ length: SPOKES }, (_, i): Vec3 => {
  const angle = (2 * Math.PI * i) / SPOKES;
  return [Math.cos(angle), 0, Math.sin(angle)];
});

const origin: Vec3 = [0, 0, 0];

/** An upright cylinder that is felt out with rays. It starts a step above the feet, so steps pass beneath it. */
export class Collider {
  readonly radius: number;
  readonly step: number;

  readonly #hit = createRayHit();

  constructor(
    private readonly rays: RayScene,
    private readonly filter: RayFilter,
    private readonly eyeHeight: number,
  ) {
    this.radius = eyeHeight * RADIUS;
    this.step = eyeHeight * STEP;
  }

  /** Finds the first surface below the eyes, however far down. Over a crack, it finds the edge instead. */
  findGround(feet: Vec3, out: RayHit): boolean {
    const { rays, filter, eyeHeight, step } = this;
    const eye = vec3.addScaled([0, 0, 0], feet, UP, eyeHeight);
    const found = rays.closestHit(eye, DOWN, Infinity, filter, out);
    if (found && out.distance <= eyeHeight + step) return true;
    for (let spoke = 0; spoke < SPOKES; spoke += 2) {
      vec3.addScaled(origin, feet, DIRECTIONS[spoke], this.radius / 2)[1] += step;
      if (rays.closestHit(origin, DOWN, 2 * step, filter, out)) return true;
    }
    return found;
  }

  /** Moves the feet by a level offset of at most half the radius, sliding along what is in the way. */
  slide(feet: Vec3, offset: Vec3): void {
    const target = vec3.addScaled([0, 0, 0], feet, offset, 1);
    const push: Vec3 = [0, 0, 0];
    let depth = this.#deepest(target, push);
    for (let i = 0; i < PUSHES && depth > 1e-6; i++) {
      vec3.addScaled(target, target, push, 1);
      depth = this.#deepest(target, push);
    }
    // A walker who was put down in a tight spot may still leave it.
    if (depth > this.radius * SQUEEZE && depth > this.#deepest(feet, push)) return;
    this.#avoidLedges(feet, target);
    if (this.#isClear(feet, target)) vec3.copy(feet, target);
  }

  #heightOf(level: number): number {
    // The lowest rays pass just over a step, so that one of exactly that height can be climbed.
    return this.eyeHeight * (STEP * 1.01 + ((HEAD - STEP) * level) / (LEVELS - 1));
  }

  /** Returns how far the nearest surface reaches into the body, and sets the level move that would clear it. */
  #deepest(feet: Vec3, push: Vec3): number {
    const hit = this.#hit;
    let nearest = this.radius;
    for (let level = 0; level < LEVELS; level++) {
      vec3.addScaled(origin, feet, UP, this.#heightOf(level));
      for (const direction of DIRECTIONS) {
        if (!this.rays.closestHit(origin, direction, nearest, this.filter, hit)) continue;
        nearest = hit.distance;
        vec3.normalize(push, vec3.set(push, hit.normal[0], 0, hit.normal[2]));
        const facing = -vec3.dot(push, direction);
        // Were it a flat wall, a spoke more square to it would be nearer. So it is an edge, which the body rolls around.
        if (facing < SQUARE) vec3.scale(push, direction, nearest - this.radius);
        else vec3.scale(push, push, (this.radius - nearest) * facing);
      }
    }
    return this.radius - nearest;
  }

  /** A table top or a rail can lie between two levels. Upright rays find it, and the move towards it is dropped. */
  #avoidLedges(feet: Vec3, target: Vec3): void {
    const offset = vec3.subtract([0, 0, 0], target, feet);
    const bottom = this.#heightOf(0);
    const height = this.#heightOf(LEVELS - 1) - bottom;
    const towards: Vec3 = [0, 0, 0];
    for (const direction of DIRECTIONS) {
      vec3.addScaled(origin, target, direction, this.radius * (1 - SQUEEZE))[1] += bottom;
      if (this.rays.anyHit(origin, UP, height, this.filter)) vec3.addScaled(towards, towards, direction, 1);
    }
    const approach = vec3.dot(vec3.normalize(towards, towards), offset);
    if (approach > 0) vec3.addScaled(target, target, towards, -approach);
  }

  #isClear(from: Vec3, to: Vec3): boolean {
    const direction = vec3.subtract([0, 0, 0], to, from);
    const length = vec3.length(direction);
    vec3.normalize(direction, direction);
    for (let level = 0; level < LEVELS; level++) {
      vec3.addScaled(origin, from, UP, this.#heightOf(level));
      if (this.rays.anyHit(origin, direction, length, this.filter)) return false;
    }
    return true;
  }
}
