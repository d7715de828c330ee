import type { Vec3Like } from '../../../core/vec3.ts';
import type { RayScene } from '../../../rays/ray-scene.ts';
import { disturbance } from '../../reflections/influence.ts';
import type { Bodies, BodyRecord } from '../../mirror/record.ts';
import type { Measured } from '../jobs.ts';
import { crowds, type BakedDoorIds } from './baked-door.ts';
import { MAX_DOORS } from './variants.ts';

/**
 * A door counts for a probe from this share of the disturbance that calls for tracing again. It is under 1 because a
 * change is easier to notice while one listens to the door move.
 */
const LEAST_EFFECT = 0.5;

const holes = new WeakMap<BodyRecord, BodyRecord>();

/** What goes through a doorway may never come back, so it is weighed as a surface that absorbs all. */
function holeOf(part: BodyRecord): BodyRecord {
  let hole = holes.get(part);
  if (!hole) holes.set(part, (hole = { ...part, materials: [{ ...part.materials[0], absorption: [1, 1, 1] }] }));
  return hole;
}

/** Finds the doors that make a difference to a probe, the greatest first. `rays` must show them all open. */
export function doorsAffecting(
  rays: RayScene,
  records: Bodies,
  point: Vec3Like,
  measured: Measured,
  doors: readonly BakedDoorIds[],
): BakedDoorIds[] {
  const effectOf = ({ shut }: BakedDoorIds): number => {
    const parts = shut.map((id) => records.get(id) as BodyRecord);
    if (parts.some((part) => crowds(part, point))) return 0;
    return parts.reduce((sum, part) => sum + disturbance(rays, point, measured, holeOf(part), null), 0);
  };
  return doors
    .map((door) => ({ door, effect: effectOf(door) }))
    .filter(({ effect }) => effect >= LEAST_EFFECT)
    .sort((a, b) => b.effect - a.effect)
    .slice(0, MAX_DOORS)
    .map(({ door }) => door);
}
