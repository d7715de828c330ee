import * as vec3 from '../core/vec3.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { Scene } from '../scene/scene.ts';
import type { Camera } from '../world/camera.ts';
import { FirstPersonGestures } from './first-person-gestures.ts';
import { Pose } from './pose.ts';
import type { ControlSettings, Intent, Steering } from './steering.ts';

/** Radians for a drag as long as the picture is high, and for a second of a held key. */
const TURN_RATE = 1.8;
/** The seconds of travel that a drag across the picture, or a pinch to e times the size, is worth. */
const GESTURE_SECONDS = 1.5;
const FAST = 2;

/** What walking and flying share: the camera turns on the spot, and keys and gestures ask it to travel. */
export abstract class FirstPerson implements Steering {
  static readonly Gestures = FirstPersonGestures;

  /** Rightwards, upwards and forwards, in seconds of travel. */
  readonly #gestured: Vec3 = [0, 0, 0];

  constructor(
    protected readonly camera: Camera,
    protected readonly settings: ControlSettings,
    protected readonly scene: Scene,
  ) {}

  /** `seconds` is how long to travel for along each of the view's axes. Returns true to ask for another frame. */
  protected abstract travel(pose: Pose, seconds: Vec3, dt: number): boolean | void;

  look(x: number, y: number): void {
    const pose = new Pose(this.camera.node);
    pose.turn(-x * TURN_RATE, -y * TURN_RATE);
    pose.writeHeading();
  }

  pan(x: number, y: number): void {
    vec3.addScaled(this.#gestured, this.#gestured, [-x, y, 0], GESTURE_SECONDS);
  }

  zoom(amount: number): void {
    this.#gestured[2] += amount * GESTURE_SECONDS;
  }

  update({ move, turn, advance, tilt, fast }: Intent, dt: number): boolean | void {
    const { node } = this.camera;
    // `lookAt` only gives the first aim.
    if (node.lookAt) new Pose(node).writeHeading();
    if (turn || tilt) this.look(turn * dt, -tilt * dt);
    const seconds = vec3.normalize([0, 0, 0], [move[0], move[1], Math.sign(move[2] + advance)]);
    vec3.addScaled(seconds, this.#gestured, seconds, fast ? FAST * dt : dt);
    this.#gestured.fill(0);
    return this.travel(new Pose(node), seconds, dt);
  }
}
