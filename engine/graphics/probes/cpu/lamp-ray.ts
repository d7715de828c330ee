import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import { bounceOrigin } from '../../../rays/ray-hit.ts';
import { brightness, tint, vector } from './color.ts';
import { coneDirection, reflect } from './directions.ts';
import type { Lights } from './lights.ts';
import { MOST_LAYERS, Surface } from './surface.ts';
import { ALL_BODIES, type TracedScene } from './traced-scene.ts';

/** As with shadow maps, what is this many metres from a lamp does not shade it. */
export const LAMP_CLEARANCE = 0.005;

const [outward, carried, point, toLight] = [vector(), vector(), vector(), vector()];

/**
 * A ray from a lamp, as in bidirectional path tracing. A lamp's light may all fall on a patch that paths seldom find:
 * its shade, a wall beside it, or under a spot.
 */
export class LampRay {
  /** The last place where it landed: the unit direction to that, how far it is, its radiance, and its density by solid angle. */
  readonly direction = vector();
  distance = 0.5;
  readonly radiance = vector();
  density = 0.5;

  private readonly landing: Surface;
  private index = 0;
  private layer = 0;

  constructor(
    scene: TracedScene,
    private readonly lamps: Lights,
  ) {
    this.landing = new Surface(scene);
  }

  aim(first: number, second: number): void {
    const { picker, all } = this.lamps;
    const { edge, forward, intensity } = all[(this.index = picker.draw(first))];
    // This mirror takes +Z to the lamp's axis.
    const mirror = vec3.normalize(point, vec3.set(point, -forward[0], -forward[1], 1 - forward[2]));
    reflect(coneDirection(outward, edge, picker.rest, second), mirror);
    vec3.copy(carried, intensity);
    this.layer = 0;
  }

  /** Goes on to the next surface that it lights, and that faces `from`. Returns false once there is none. */
  land(from: Readonly<Vec3>): boolean {
    const { landing, direction, index } = this;
    const { hit } = landing;
    const lamp = this.lamps.all[index];
    while (this.layer < MOST_LAYERS && brightness(carried) > 0) {
      const found = this.layer++
        ? landing.next(outward, Infinity, ALL_BODIES)
        : landing.first(vec3.addScaled(point, lamp.position, outward, LAMP_CLEARANCE), outward, Infinity, ALL_BODIES);
      if (!found) break;
      const { visible: bounces, collision: shades } = landing.body.flags;
      const cosine = -vec3.dot(outward, hit.normal);
      tint(vec3.copy(this.radiance, carried), landing.albedo, (lamp.arrival(toLight, hit.point) * cosine) / Math.PI);
      if (lamp.shadows && shades) tint(carried, landing.passed, 1);
      this.distance = vec3.distance(from, bounceOrigin(point, hit));
      const facing = -vec3.dot(vec3.towards(direction, from, point), hit.normal);
      if (!(bounces && facing > 0 && brightness(this.radiance) > 0) || landing.isBack) continue;
      this.density = this.densityOf(index, hit.point, cosine, this.distance, facing);
      return true;
    }
    return false;
  }

  /** The density by solid angle with which it lands at a place, for one who sees that from a distance and at a cosine. */
  densityOf(index: number, place: Readonly<Vec3>, cosine: number, distance: number, facing: number): number {
    const { position, edge } = this.lamps.all[index];
    const perArea =
      (this.lamps.picker.chanceOf(index) * cosine) / (2 * Math.PI * (1 - edge) * vec3.distance(position, place) ** 2);
    return (perArea * distance * distance) / facing;
  }
}
