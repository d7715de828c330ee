import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import { bounceOrigin } from '../../../rays/ray-hit.ts';
import { vector } from './color.ts';
import { coneDirection, reflect } from './directions.ts';
import { IN_VIEW, NEARBY, type Look } from './job.ts';
import type { ProbeReader } from './probe-reader.ts';
import { MOST_LAYERS, type Surface } from './surface.ts';
import { ALL_BODIES } from './traced-scene.ts';

/** The rays of one look: through the picture, and all round the camera. */
const [VIEW_RAYS, AROUND_RAYS] = [4096, 1024];
/** The picture is taken to be this much wider and higher, so that a turning camera finds its probes there. */
const MARGIN = 1.06;
/** Roberts's R2 sequence, which spreads evenly over a square however many points are taken. */
const STEPS = [0.7548776662466927, 0.5698402909980532];

const [origin, direction] = [vector(), vector()];

/** Asks for the probes of the surfaces that the camera sees. Returns the share of those in its picture that have none. */
export function lookAround(look: Look, surface: Surface, probes: ProbeReader): number {
  const { eye, center, right, up, parallel, near, far, index } = look;
  let [seen, unlit] = [0, 0];
  const follow = (from: Readonly<Vec3>, reach: number, reason: number): void => {
    let found = surface.first(from, direction, reach, ALL_BODIES);
    for (let layer = 0, mirrors = 0; found && layer < MOST_LAYERS; layer++) {
      const { hit, finish, solidity } = surface;
      const isDrawn = hit.front || finish.doubleSided;
      if (isDrawn && solidity + finish.transmission > 0 && !finish.unlit) {
        const isLit = probes.want(hit.point, hit.normal, reason);
        seen += Number(!mirrors);
        unlit += Number(!mirrors && !isLit);
      }
      if (!isDrawn || solidity < 1) found = surface.next(direction, reach, ALL_BODIES);
      // What a mirror shows of the captured reflection is in view too.
      else if (finish.mirroring > 0.5 && !mirrors++)
        found = surface.first(bounceOrigin(origin, hit), reflect(direction, hit.normal), reach, ALL_BODIES);
      else break;
    }
  };
  for (let i = index * VIEW_RAYS; i < (index + 1) * VIEW_RAYS; i++) {
    vec3.scale(origin, right, MARGIN * (2 * ((i * STEPS[0]) % 1) - 1));
    vec3.addScaled(origin, origin, up, MARGIN * (2 * ((i * STEPS[1]) % 1) - 1));
    vec3.addScaled(direction, center, origin, parallel ? 0 : 1);
    vec3.addScaled(origin, eye, origin, parallel ? 1 : 0);
    vec3.addScaled(origin, origin, direction, near);
    const length = vec3.length(direction);
    vec3.scale(direction, direction, 1 / length);
    follow(origin, (far - near) * length, IN_VIEW);
  }
  const share = seen && unlit / seen;
  for (let i = index * AROUND_RAYS; i < (index + 1) * AROUND_RAYS; i++) {
    coneDirection(direction, -1, (i * STEPS[0]) % 1, i * STEPS[1]);
    follow(eye, Infinity, NEARBY);
  }
  return share;
}
