import * as vec3 from '../core/vec3.ts';
import type { Vec3 } from '../core/vec3.ts';
import { FirstPerson } from './first-person.ts';
import type { Pose } from './pose.ts';

/** In metres a second. */
const DEFAULT_SPEED = 4;

/** Travels where it looks, through anything. */
export class Fly extends FirstPerson {
  protected travel(pose: Pose, [right, up, forward]: Vec3): void {
    if (!right && !up && !forward) return;
    const offset = pose.toWorld(right, 0, forward);
    offset[1] += up;
    pose.move(vec3.scale(offset, offset, this.settings.speed ?? DEFAULT_SPEED));
    pose.writePosition();
  }
}
