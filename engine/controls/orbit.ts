import { boxCenter, boxRadius, isEmptyBox } from '../core/box.ts';
import { clamp, RADIANS_PER_DEGREE } from '../core/scalar.ts';
import * as vec3 from '../core/vec3.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { Scene } from '../scene/scene.ts';
import type { Camera } from '../world/camera.ts';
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

/** Turns the camera about a pivot: its `lookAt`, or else the point ahead that is nearest the middle of the scene. */
export class Orbit implements Steering {
  readonly firstPerson = false;

  #pivot: Vec3 | null = null;

  constructor(
    private readonly camera: Camera,
    private readonly settings: ControlSettings,
    private readonly scene: Scene,
  ) {}

  look(x: number, y: number): void {
    this.#steer((pose, reach, speed) => {
      pose.turn(-x * TURN_RATE * speed, -y * TURN_RATE * speed);
      return reach;
    });
  }

  zoom(amount: number): void {
    const nearest = 2 * this.camera.lens.near;
    this.#steer((_, reach, speed) => clamp(reach * Math.exp(-amount * speed), Math.min(nearest, reach), MAX_REACH));
  }

  pan(x: number, y: number): void {
    this.#steer((pose, reach) => {
      // What is as deep as the pivot stays under the pointer.
      const height = 2 * reach * Math.tan((this.camera.lens.fov * RADIANS_PER_DEGREE) / 2);
      vec3.addScaled(this.#pivot!, this.#pivot!, pose.toWorld(-x, y, 0), height);
      pose.writeHeading();
      return reach;
    });
  }

  update({ move, turn, advance, tilt, fast }: Intent, dt: number): void {
    const drag = KEY_RATE * dt;
    if (turn || advance) this[fast ? 'pan' : 'look'](-turn * drag, advance * drag);
    if (move[0] || move[1]) this.pan(-move[0] * drag, move[1] * drag);
    if (move[2] || tilt) this.zoom((move[2] + tilt) * dt);
  }

  /** `change` may turn the pose or move the pivot, and returns the new distance between them. */
  #steer(change: (pose: Pose, reach: number, speed: number) => number): void {
    const { node } = this.camera;
    const pose = new Pose(node);
    const pivot = (this.#pivot = this.#findPivot(pose));
    const reach = change(pose, vec3.distance(pose.position, pivot), this.settings.speed ?? 1);
    vec3.addScaled(pose.position, pivot, pose.toWorld(0, 0, -1), reach);
    if (!node.lookAt) pose.writeHeading();
    pose.writePosition();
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
