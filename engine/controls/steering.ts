import type { Vec3 } from '../core/vec3.ts';
import type { RayHit } from '../rays/ray-scene.ts';
import type { Scene } from '../scene/scene.ts';
import type { Camera } from '../world/camera.ts';

export const CONTROL_MODES = ['orbit', 'walk', 'fly', 'none'] as const;
export type ControlMode = (typeof CONTROL_MODES)[number];

/** These are read each time that they are used, so they may change. */
export interface ControlSettings {
  /** Metres a second when walking or flying, and a multiplier when orbiting; `null` for the default. */
  readonly speed: number | null;
  readonly eyeHeight: number;
  readonly pointerLock: boolean;
  onFootstep?(ground: RayHit): void;
}

/** What the held keys ask for, each from -1 to 1. */
export interface Intent {
  /** Rightwards, upwards and forwards. */
  readonly move: Vec3;
  /** The left and right arrows, the up and down arrows, and Page Up and Page Down. */
  turn: number;
  advance: number;
  tilt: number;
  fast: boolean;
}

/** One way of moving a camera. Drags are in heights of the picture, rightwards and downwards. */
export interface Steering {
  look(x: number, y: number): void;
  pan(x: number, y: number): void;
  /** `amount` is the logarithm of how much larger things should look. */
  zoom(amount: number): void;
  /** Returns true while it needs another frame although no key is held. */
  update(intent: Intent, dt: number): boolean | void;
  /** Resolves when its work in other threads is done. */
  settled?(): Promise<unknown>;
}

export type SteeringType = new (camera: Camera, settings: ControlSettings, scene: Scene) => Steering;
