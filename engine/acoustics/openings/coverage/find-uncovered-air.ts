import { ACOUSTIC } from '../../ray-filter.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import type { RayScene } from '../../../rays/ray-scene.ts';
import type { ProbeLayout } from '../../probes/layout.ts';
import { Coverage, type RoomBox } from './coverage.ts';
import { enclosureAt, volumeAround } from './enclosure.ts';

/**
 * Air is enclosed where the first share of rays hits something. The second is enough to join it up, as by a hall's
 * windows.
 */
const ENCLOSED = 0.92;
const SHELTERED = 0.7;

/** In metres. Air this near a room is that room's, though only the nearer margin parts one body of air from another. */
const BULGE = 1;
const SLACK = 0.3;

/** Fewer cubic metres than this are a cupboard, which needs no room. */
const LEAST_VOLUME = 8;

/** An edge between probes is tested for rooms at points this many metres apart. */
const STEP = 0.5;

/** A point may be this many probe spacings from the probes of its body of air. */
const SIGHT = 10;

/**
 * A point in each separate body of enclosed air that no room covers, going by the probes that stand in it. A body that
 * holds one of the `known` points gives that one.
 */
export function findUncoveredAir(
  rays: RayScene,
  layout: ProbeLayout,
  rooms: readonly RoomBox[],
  known: readonly Vec3[],
): Vec3[] {
  const { count, positions, spacings, offsets, targets } = layout;
  const coverage = new Coverage(rooms);
  const covered = (point: Vec3Like): boolean => coverage.holds(point, SLACK);
  const points = Array.from({ length: count }, (_, probe) => vec3.clone(positions.subarray(3 * probe)));
  const enclosures = points.map((point) => (covered(point) ? 0 : enclosureAt(rays, point)));

  const avoidsRooms = (from: Vec3, to: Vec3): boolean => {
    const steps = Math.ceil(vec3.distance(from, to) / STEP) || 1;
    for (let step = 0; step < steps; step++) if (covered(vec3.mix([0, 0, 0], from, to, step / steps))) return false;
    return true;
  };
  const adjoins = (from: Vec3, to: Vec3): boolean =>
    !rays.anyHit(from, vec3.subtract([0, 0, 0], to, from), 1, ACOUSTIC) && avoidsRooms(from, to);
  const isTelling = (probe: number): boolean =>
    enclosures[probe] >= ENCLOSED &&
    !coverage.holds(points[probe], BULGE) &&
    volumeAround(rays, points[probe], covered) >= LEAST_VOLUME;

  const found: Vec3[] = [];
  const unvisited = new Set([...points.keys()].filter((probe) => enclosures[probe] >= SHELTERED));
  for (const first of unvisited) {
    const body = [first];
    unvisited.delete(first);
    for (const probe of body) {
      for (const next of targets.subarray(offsets[probe], offsets[probe + 1])) {
        if (!unvisited.has(next) || !avoidsRooms(points[probe], points[next])) continue;
        unvisited.delete(next);
        body.push(next);
      }
    }
    const middle = body.reduce<Vec3>(
      (sum, probe) => vec3.addScaled(sum, sum, points[probe], 1 / body.length),
      [0, 0, 0],
    );
    const telling = body
      .sort((a, b) => vec3.distance(points[a], middle) - vec3.distance(points[b], middle))
      .find(isTelling);
    const inIt = (point: Vec3): boolean =>
      body.some(
        (probe) => vec3.distance(point, points[probe]) < SIGHT * spacings[probe] && adjoins(point, points[probe]),
      );
    // The graph joins only near probes, so a sparse hall may have come in parts.
    if (telling !== undefined && !found.some(inIt)) found.push(known.find(inIt) ?? points[telling]);
  }
  return found;
}
