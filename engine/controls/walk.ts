import * as vec3 from '../core/vec3.ts';
import type { Vec3 } from '../core/vec3.ts';
import { createRayHit } from '../rays/ray-scene.ts';
import type { WorldNode } from '../world/node.ts';
import { Collider } from './collider.ts';
import { FirstPerson } from './first-person.ts';
import type { Pose } from './pose.ts';
import { raysOf } from '../rays/scene-rays.ts';

/** In metres a second, and metres a second squared. */
const DEFAULT_SPEED = 2;
const GRAVITY = 9.81;
/** The distance between footsteps, as a share of the eye's height. */
const STRIDE = 0.47;
/** The seconds in which the eye follows the feet most of the way up or down a step. */
const STEP_EASING = 0.06;
/** In metres. An eye this near its height is at rest. */
const AT_REST = 1e-4;
/** Past this many moves in a frame the walker slows down, so that no speed can stall the page. */
const MAX_MOVES = 200;

/** Travels over the ground, under gravity, up steps and along walls. Where nothing lies below, it keeps its height. */
export class Walk extends FirstPerson {
  readonly #ground = createRayHit();
  /** Where the last frame left the camera. If it is found anywhere else, a script has moved it. */
  readonly #lastPosition: Vec3 = [NaN, NaN, NaN];
  #hasLanded = false;
  #fallSpeed = 0;
  /** How far the eye still is above where it would rest. */
  #eyeLag = 0;
  #sinceFootstep = 0;
  #waiting = false;

  settled(): Promise<void> {
    return raysOf(this.scene).prepare();
  }

  protected travel(pose: Pose, [right, , forward]: Vec3, dt: number): boolean {
    const { node } = this.camera;
    const rays = raysOf(this.scene);
    const { loading } = this.scene;
    if (!rays.prepared) return this.#resumeAfter(rays.prepare());
    if (!vec3.equals(node.position, this.#lastPosition)) {
      this.#hasLanded = false;
      this.#fallSpeed = this.#eyeLag = 0;
    }
    // The floor that it was put on may not have arrived yet.
    const held = loading.busy && !this.#hasLanded;
    if (held) this.#resumeAfter(loading.idle());

    const { eyeHeight, speed } = this.settings;
    const collider = new Collider(rays, { flag: 'collision', ignore: carriedBy(node) }, eyeHeight);
    const feet = vec3.clone(pose.position);
    feet[1] -= eyeHeight + this.#eyeLag;
    const heading = pose.toWorld(right, 0, forward, 0);
    const distance = vec3.length(heading) * (speed ?? DEFAULT_SPEED);
    const moves = Math.max(1, Math.ceil(distance / (collider.radius / 2)));
    const offset = vec3.scale(heading, vec3.normalize(heading, heading), distance / moves);
    let grounded = false;
    for (let move = 0; move < Math.min(moves, MAX_MOVES); move++) {
      const before = vec3.clone(feet);
      if (distance) collider.slide(feet, offset);
      const travelled = vec3.distance(before, feet);
      grounded = !held && this.#followGround(collider, feet, dt / Math.min(moves, MAX_MOVES));
      if (grounded) this.#sinceFootstep += travelled;
    }

    this.#eyeLag *= Math.abs(this.#eyeLag) < AT_REST ? 0 : Math.exp(-dt / STEP_EASING);
    feet[1] += eyeHeight + this.#eyeLag;
    // Writing the same place again would ask for frames without end.
    if (vec3.distance(feet, pose.position) > AT_REST / 100) {
      vec3.copy(pose.position, feet);
      pose.writePosition();
    }
    vec3.copy(this.#lastPosition, node.position);
    if (grounded && this.#sinceFootstep >= STRIDE * eyeHeight) {
      this.#sinceFootstep %= STRIDE * eyeHeight;
      this.settings.onFootstep?.(this.#ground);
    }
    return this.#fallSpeed > 0 || this.#eyeLag !== 0;
  }

  /** Steps or falls. Returns true when the feet are on the ground. */
  #followGround(collider: Collider, feet: Vec3, dt: number): boolean {
    if (!collider.findGround(feet, this.#ground)) {
      this.#fallSpeed = 0;
      return false;
    }
    const drop = feet[1] - this.#ground.point[1];
    if (this.#fallSpeed || drop > collider.step) {
      const fall = (this.#fallSpeed + (GRAVITY * dt) / 2) * dt;
      this.#fallSpeed += GRAVITY * dt;
      feet[1] -= Math.min(fall, drop);
      if (fall < drop) return false;
    } else {
      feet[1] -= drop;
      this.#eyeLag += drop;
    }
    this.#fallSpeed = 0;
    return (this.#hasLanded = true);
  }

  #resumeAfter(work: Promise<void>): false {
    if (!this.#waiting) {
      this.#waiting = true;
      void work.finally(() => {
        this.#waiting = false;
        this.scene.requestFrame();
      });
    }
    return false;
  }
}

/** What the camera holds moves with it, and must not stand in its way. */
const carriedBy = (node: WorldNode): WorldNode[] => [...node.children].flatMap((child) => [child, ...carriedBy(child)]);
