import { boxCenter, boxRadius, isEmptyBox } from '../core/box.ts';
import { quatFromAngles } from '../core/quat.ts';
import { RADIANS_PER_DEGREE } from '../core/scalar.ts';
import * as vec3 from '../core/vec3.ts';
import type { Vec3 } from '../core/vec3.ts';
import { DEFAULT_LENS, type Camera, type Lens } from '../world/camera.ts';
import { Change } from '../world/change.ts';
import { WorldNode } from '../world/node.ts';
import type { ChangeList, World } from '../world/world.ts';

/** It looks from a little above and to the right, which shows three sides of a box. */
const VIEW_ANGLES: Vec3 = [-20, 25, 0];
const FOV = 40;
const MARGIN = 1.05;

/** From how far a sphere just fits in the picture. */
export const framingDistance = (radius: number, fov: number, aspect: number): number =>
  (MARGIN * radius) / Math.sin(Math.atan(Math.tan((fov * RADIANS_PER_DEGREE) / 2) * Math.min(aspect, 1)));

/** The view of a scene that has no camera. It frames anew when things come or go, but does not chase an animation. */
export class FramingCamera implements Camera {
  readonly node = new WorldNode();
  lens: Lens = { ...DEFAULT_LENS, fov: FOV };
  /** The middle of what it last framed, which orbit controls turn around. */
  pivot: Vec3 = [0, 0, 0];
  /** Controls clear this once the user has taken the camera. */
  automatic = true;

  #changes: ChangeList | null = null;
  #aspect = 0;

  constructor(private readonly world: World) {}

  update(aspect: number): void {
    if (!this.automatic) return this.rest();
    let stale = !this.#changes || aspect !== this.#aspect;
    this.#changes ??= this.world.watch();
    for (const [{ blinks }, change] of this.#changes.bodies)
      stale ||= (change & ~(Change.Moved | Change.Look | (blinks ? Change.Presence : 0))) !== 0;
    this.#changes.bodies.clear();
    this.#changes.lights.clear();
    this.#aspect = aspect;
    if (stale) this.#frame();
  }

  /** Stops following the world while another camera is in use. */
  rest(): void {
    if (this.#changes) this.world.unwatch(this.#changes);
    this.#changes = null;
  }

  #frame(): void {
    const bounds = this.world.visibleBounds();
    const empty = isEmptyBox(bounds);
    const radius = (!empty && boxRadius(bounds)) || 1;
    this.pivot = empty ? [0, 0, 0] : boxCenter(bounds);
    this.lens = { ...this.lens, near: Math.min(DEFAULT_LENS.near, radius / 100) };
    this.node.rotation = quatFromAngles(VIEW_ANGLES);
    const back = this.node.matrix.slice(8, 11);
    this.node.position = vec3.addScaled([0, 0, 0], this.pivot, back, framingDistance(radius, FOV, this.#aspect));
  }
}
