// How much a lamp matters to a picture, for a scene that has more lamps than can be drawn.
import { RADIANS_PER_DEGREE } from '../../core/scalar.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import { createRayHit, type RayHit, type RayScene } from '../../rays/ray-scene.ts';
import { touchesBox } from '../views/frustum.ts';
import type { Viewpoint } from '../views/viewpoint.ts';
import { strengthOf, type Light } from '../../world/light.ts';

/** The picture is sampled this many times across, and as many down. */
const GRID = 10;
const MOST_LAYERS = 6;
const MOST_SHADOW_RAYS = 6;
/** Each doubt that a lamp is seen at all costs it this factor. */
const DOUBT = 1e-6;
const FAR = 1e15;

const VISIBLE = { flag: 'visible', ignore: [] } as const;

function isSolid({ body, part }: RayHit): boolean {
  const { alphaMode, opacity, transmission } = body.materialOf(part);
  return transmission < 0.5 && (alphaMode !== 'blend' || opacity > 0.5);
}

const isDrawn = (hit: RayHit): boolean => isSolid(hit) && (hit.front || hit.body.materialOf(hit.part).doubleSided);
const castsShadow = (hit: RayHit): boolean => isSolid(hit) && hit.body.flags.shadows;

function firstHit(rays: RayScene, from: Vec3Like, to: Vec3Like, stops: (hit: RayHit) => boolean): RayHit | null {
  const origin = vec3.clone(from);
  const direction = vec3.subtract([0, 0, 0], to, from);
  let far = vec3.length(direction);
  vec3.scale(direction, direction, 1 / far);
  const hit = createRayHit();
  for (
    let layer = 0;
    layer < MOST_LAYERS && far > 0 && rays.closestHit(origin, direction, far, VISIBLE, hit);
    layer++
  ) {
    if (stops(hit)) return hit;
    vec3.addScaled(origin, hit.point, hit.normal, -hit.margin);
    far -= hit.distance;
  }
  return null;
}

/** The irradiance on a surface, shadows aside. `axis` is a spot's. */
function irradianceOn({ point, normal }: RayHit, lamp: Light, position: Vec3, axis: Vec3 | null): number {
  const { range, angle } = lamp.settings;
  const distance = vec3.distance(point, position);
  if (!(distance < range && distance > 0)) return 0;
  const toPoint = vec3.subtract([0, 0, 0], point, position);
  if (axis && vec3.dot(toPoint, axis) < distance * Math.cos(angle * RADIANS_PER_DEGREE)) return 0;
  return (strengthOf(lamp) * (1 - (distance / range) ** 4) * -vec3.dot(toPoint, normal)) / distance ** 3;
}

/**
 * Scores a lamp by the brightest patch that it makes on what is in view. Without `rays` it goes by ranges and
 * distances alone. `view` is relative to `origin`.
 */
export function lampScore(rays: RayScene | null, view: Viewpoint, origin: Vec3Like): (lamp: Light) => number {
  const { center, right, up, parallel, matrix } = view;
  const eye = vec3.addScaled([0, 0, 0], origin, view.eye, 1);
  /** The surface at a place in the picture, which runs from -1 to 1. */
  const seenAt = (x: number, y: number): RayHit[] => {
    if (!rays || !(Math.abs(x) <= 1 && Math.abs(y) <= 1)) return [];
    const sideways = vec3.addScaled([0, 0, 0], vec3.scale([0, 0, 0], right, x), up, y);
    const start = vec3.addScaled([0, 0, 0], eye, sideways, parallel ? 1 : 0);
    const sight = vec3.addScaled(sideways, center, sideways, parallel ? 0 : 1);
    const hit = firstHit(rays, start, vec3.addScaled(sight, start, sight, FAR), isDrawn);
    return hit ? [hit] : [];
  };
  const seenToward = (point: Vec3Like): RayHit[] => {
    const [x, y, z] = vec3.subtract([0, 0, 0], point, origin);
    const clip = (row: number): number =>
      matrix[row] * x + matrix[row + 4] * y + matrix[row + 8] * z + matrix[row + 12];
    return clip(3) > 0 ? seenAt(clip(0) / clip(3), clip(1) / clip(3)) : [];
  };
  const across = Array.from({ length: GRID }, (_, i) => (2 * i + 1) / GRID - 1);
  const grid = across.flatMap((y) => across.flatMap((x) => seenAt(x, y)));

  return (lamp) => {
    const position = lamp.node.worldPosition();
    const reach = Math.min(lamp.settings.range, FAR);
    const atEye = strengthOf(lamp) / (1 + vec3.distance(position, eye) ** 2);
    const box = [...vec3.subtract([0, 0, 0], position, origin), reach, reach, reach];
    if (!touchesBox(view.frustum, box, 0)) return atEye * DOUBT ** 3;
    if (!rays) return atEye;

    // A small pool of light may fall between the samples, so it also looks behind the lamp, and where it points.
    const axis = lamp.settings.type === 'spot' ? lamp.worldDirection() : null;
    const pool = firstHit(rays, position, vec3.addScaled([0, 0, 0], position, axis ?? [0, -1, 0], reach), castsShadow);
    const patches = [...grid, ...seenToward(position), ...(pool ? seenToward(pool.point) : [])]
      .map((hit) => ({ hit, irradiance: irradianceOn(hit, lamp, position, axis) }))
      .filter(({ irradiance }) => irradiance > 0)
      .sort((a, b) => b.irradiance - a.irradiance);
    if (!patches.length) return atEye * DOUBT ** 2;
    for (let i = 0; i < patches.length; i += Math.ceil(patches.length / MOST_SHADOW_RAYS)) {
      const { hit, irradiance } = patches[i];
      const start = vec3.addScaled([0, 0, 0], hit.point, hit.normal, hit.margin);
      if (!lamp.settings.shadows || !firstHit(rays, start, position, castsShadow)) return irradiance;
    }
    return patches[0].irradiance * DOUBT;
  };
}
