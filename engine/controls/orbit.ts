import { boxCenter, boxRadius, isEmptyBox } from '../core/box.ts';
import { clamp } from '../core/scalar.ts';
import * as vec3 from '../core/vec3.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { Scene } from '../scene/scene.ts';
import { halfHeightAt, type Camera } from '../world/camera.ts';
import { WorldNode } from '../world/node.ts';
import { Pose } from './pose.ts';
import type { ControlSettings, Intent, Steering } from './steering.ts';

/** Radians for a drag as long as the picture is high. */
const TURN_RATE = Math.PI;
/** The heights of the picture that a held key drags in a second. */
const KEY_RATE = 0.5;
/** Metres to the pivot in an empty scene. */
const DEFAULT_REACH = 5;
/** In metres: far enough to see anything whole, and near enough to find the way back. */
const MAX_REACH = 1e9;

/** Where an orbit stands: its camera's pose, its pivot, and the metres between them. */
export interface Arm {
  readonly pose: Pose;
  readonly pivot: Vec3;
  reach: number;
}

/** Turns the camera about a pivot: its `lookAt`, or else the point ahead that is nearest the middle of the scene. */
export class Orbit implements Steering {
  /** Corrects each move that the user makes. Its code is fetched at the first, so until then `start` is kept for it. */
  limit?: (from: Arm, to: Arm) => void;
  start?: Arm;

  #pivot: Vec3 | null = null;

  constructor(
    readonly camera: Camera,
    private readonly settings: ControlSettings,
    private readonly scene: Scene,
  ) {}

  /** As it is now, and free to be changed. */
  get arm(): Arm {
    const pose = new Pose(this.camera.node);
    const pivot = vec3.clone((this.#pivot = this.#findPivot(pose)));
    return { pose, pivot, reach: vec3.distance(pose.position, pivot) };
  }
  set arm({ pose, pivot, reach }: Arm) {
    vec3.addScaled(pose.position, (this.#pivot = pivot), pose.toWorld(0, 0, -1), reach);
    if (!this.camera.node.lookAt) pose.writeHeading();
    pose.writePosition();
  }

  look(x: number, y: number): void {
    this.#steer(({ pose }, speed) => pose.turn(-x * TURN_RATE * speed, -y * TURN_RATE * speed));
  }

  zoom(amount: number): void {
    this.#steer((arm, speed) => {
      const { near, magnify } = this.camera.lens;
      const factor = Math.exp(amount * speed);
      if (magnify) magnify(factor);
      else arm.reach = clamp(arm.reach / factor, Math.min(2 * near, arm.reach), MAX_REACH);
    });
  }

  pan(x: number, y: number): void {
    this.#steer(({ pose, pivot, reach }) => {
      // What is as deep as the pivot stays under the pointer.
      vec3.addScaled(pivot, pivot, pose.toWorld(-x, y, 0), 2 * halfHeightAt(this.camera.lens, reach));
      this.camera.node.lookAt = null;
    });
  }

  update({ move, turn, advance, tilt, fast }: Intent, dt: number): void {
    const drag = KEY_RATE * dt;
    if (turn || advance) this[fast ? 'pan' : 'look'](-turn * drag, advance * drag);
    if (move[0] || move[1]) this.pan(-move[0] * drag, move[1] * drag);
    if (move[2] || tilt) this.zoom((move[2] + tilt) * dt);
  }

  #steer(change: (arm: Arm, speed: number) => void): void {
    const [from, to] = [this.arm, this.arm];
    this.start ??= from;
    change(to, this.settings.speed ?? 1);
    this.limit?.(from, to);
    this.arm = to;
  }

  #findPivot(pose: Pose): Vec3 {
    const { lookAt } = this.camera.node;
    if (lookAt) return lookAt instanceof WorldNode ? lookAt.worldPosition() : vec3.clone(lookAt);
    const forward = pose.toWorld(0, 0, 1);
    const depthOf = (point: Vec3): number => vec3.dot(vec3.subtract([0, 0, 0], point, pose.position), forward);
    // The last pivot serves until a script has moved the view off it.
    const pivot = this.#pivot;
    if (pivot && depthOf(pivot) > vec3.distance(pivot, pose.position) * (1 - 1e-9)) return pivot;

    const bounds = this.scene.world.visibleBounds();
    const depth = isEmptyBox(bounds) ? DEFAULT_REACH : depthOf(boxCenter(bounds));
    const reach = depth > this.camera.lens.near ? depth : Math.min(boxRadius(bounds) / 2, DEFAULT_REACH);
    return vec3.addScaled([0, 0, 0], pose.position, forward, reach || DEFAULT_REACH);
  }
}
