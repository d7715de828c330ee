// Works out the openings of one portal, from its rooms, its doors and the geometry that stands in it.
import { emptyBox, transformBox, type Box } from '../../core/box.ts';
import { clampToBox } from '../../core/box-queries.ts';
import { identityOf } from '../../core/identity.ts';
import { clamp } from '../../core/scalar.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import { WALL_REACH } from '../bake/virtual-walls/has-walls.ts';
import type { Door } from './floor-plan.ts';
import type { Measurements } from './measurements.ts';
import { Opening, type Frame } from './opening.ts';
import { surfaceOf } from './presets.ts';
import type { Portal, RoomGraph } from './room-graph.ts';
import type { RoomVolume } from './room-volume.ts';
import { survey, type Slab, type Survey } from './survey.ts';

/** A wall is looked for this many metres to each side of a portal, since it may stand beside the rooms' overlap. */
export const OVERSHOOT = 0.2;
/** In metres. What lies this far outside a face of a room is what that face opens on. */
const OUTSIDE = 0.35;
/** Between rooms without walls, geometry that fills less than this share of a portal is only furniture. */
const FURNITURE = 0.25;
/** A doorway that is known only by its door is taken to have this width and height, in metres. */
const DOORWAY = [0.9, 2];

/** What is known of the place that a portal is in. */
export interface Site {
  readonly graph: RoomGraph;
  readonly measurements: Measurements;
  hasWalls(room: RoomVolume): boolean;
  doorsOn(portal: Portal): readonly Door[];
  isShutIn(portal: Portal): boolean;
}

export interface PortalParts {
  /** Whether geometry decides what passes. */
  readonly real: boolean;
  readonly openings: Opening[];
  /** Its real walls, each as an opening that is veiled by the wall's mean transmission. */
  readonly walls: Opening[];
}

const areaOf = (box: Readonly<Box>, axis: number): number =>
  [1, 2].reduce((area, side) => area * (box[((axis + side) % 3) + 3] - box[(axis + side) % 3]), 1);

const between = (box: Readonly<Box>, axis: number, a: number, b: number): Box =>
  box.with(axis, Math.min(a, b)).with(axis + 3, Math.max(a, b)) as Box;

const wholeOf = (portal: Portal, frame: Frame, box: Readonly<Box>, axis: number): Opening =>
  new Opening(portal, frame, box, axis, areaOf(box, axis));

/** The faces of a room within a room, each as a flat box. Its floor is left out. */
function facesOf({ smaller, box }: Portal): { box: Box; axis: number; outward: number }[] {
  const down = smaller.matrix[4 * smaller.upright + 1] > 0 ? -1 : 1;
  return [0, 1, 2, 3, 4, 5].flatMap((index) => {
    const [axis, outward] = [index % 3, index < 3 ? -1 : 1];
    if (axis === smaller.upright && outward === down) return [];
    return { box: between(box, axis, smaller.box[index], smaller.box[index]), axis, outward };
  });
}

/** How far a point is from where sound crosses a portal. */
export const distanceToCrossing = (portal: Portal, point: Vec3Like): number =>
  portal.nested
    ? Math.min(...facesOf(portal).map(({ box }) => portal.smaller.distanceFrom(box, point)))
    : portal.distanceTo(point);

function surveyOf({ measurements, graph }: Site, slab: Slab): Survey | null {
  if (!measurements.hasBodies) return null;
  const { space, box, leadsOn } = slab;
  // The key names no room, so that a survey outlasts an edit to the others.
  const key = String([space.matrix, box, slab.axis, leadsOn && identityOf(graph)]);
  return measurements.get(key, transformBox(emptyBox(), space.matrix, box), 0, (probe) => survey(slab, probe));
}

function addSurvey({ openings, walls }: PortalParts, portal: Portal, slab: Slab, found: Survey): void {
  const { axis } = slab;
  for (const { box, area } of found.holes) openings.push(new Opening(portal, 'real', box, axis, area));
  if (!found.solid) return;
  const wall = new Opening(portal, 'real', found.wall, axis, found.solid);
  vec3.scale(wall.veil, found.leak, 1 / found.solid);
  walls.push(wall);
}

function sideBySide(site: Site, portal: Portal): PortalParts {
  const { smaller, larger, box, axis } = portal;
  const slab = { space: smaller, axis, box: between(box, axis, box[axis] - OVERSHOOT, box[axis + 3] + OVERSHOOT) };
  const found = surveyOf(site, slab);
  const real = site.hasWalls(smaller) || site.hasWalls(larger) || (found?.solid ?? 0) > FURNITURE * areaOf(box, axis);
  const parts: PortalParts = { real, openings: [], walls: [] };
  if (real && found?.solid) addSurvey(parts, portal, slab, found);
  else parts.openings.push(wholeOf(portal, real ? 'real' : 'implied', box, axis));
  return parts;
}

function walledWithin(site: Site, portal: Portal): PortalParts {
  const { smaller: space, larger } = portal;
  const parts: PortalParts = { real: true, openings: [], walls: [] };
  const middles = site.doorsOn(portal).map((door) => door.middle() ?? door.node.worldPosition());
  for (const { box, axis, outward } of facesOf(portal)) {
    const depth = box[axis];
    const leadsOn = (point: Vec3Like): boolean =>
      site.graph.roomAt(space.toWorld(space.toLocal(point).with(axis, depth + outward * OUTSIDE))) === larger;
    // A wall is most often at the face. Looking further at once would take furniture for a part of it.
    const slabs = [
      [OVERSHOOT, OUTSIDE],
      [space.size[axis] / 4, WALL_REACH],
    ].map(([inside, outside]) => ({
      space,
      axis,
      leadsOn,
      box: between(box, axis, depth - outward * inside, depth + outward * outside),
    }));
    const slab = slabs.find((each) => (surveyOf(site, each)?.solid ?? 0) > FURNITURE * areaOf(box, axis));
    if (slab) {
      addSurvey(parts, portal, slab, surveyOf(site, slab) as Survey);
      continue;
    }
    const hasDoor = middles.some((middle) => space.distanceFrom(box, middle) < OUTSIDE);
    const face = wholeOf(portal, hasDoor ? 'real' : 'side', box, axis);
    if (leadsOn(face.middle) && (hasDoor || !site.isShutIn(portal))) parts.openings.push(face);
  }
  return parts;
}

/** A doorway in the face of a room that is nearest to a point. */
function doorwayAt(portal: Portal, point: Vec3Like): Opening {
  const { smaller } = portal;
  const [{ box, axis }] = facesOf(portal).sort(
    (a, b) => smaller.distanceFrom(a.box, point) - smaller.distanceFrom(b.box, point),
  );
  const middle: Vec3 = clampToBox([0, 0, 0], smaller.toLocal(point), box);
  for (const side of [(axis + 1) % 3, (axis + 2) % 3]) {
    const size = Math.min(DOORWAY[Number(side === smaller.upright)], box[side + 3] - box[side]);
    box[side] = clamp(middle[side] - size / 2, box[side], box[side + 3] - size);
    box[side + 3] = box[side] + size;
  }
  return wholeOf(portal, 'implied', box, axis);
}

function bareWithin(site: Site, portal: Portal): PortalParts {
  const { smaller, box } = portal;
  const middles = site.doorsOn(portal).map((door) => door.middle());
  const allRound = (frame: Frame): Opening[] => [new Opening(portal, frame, box, -1, surfaceOf(smaller.size))];
  let openings: Opening[] = [];
  if (middles.includes(null)) openings = allRound('implied');
  else if (middles.length) openings = middles.map((middle) => doorwayAt(portal, middle as Vec3));
  else if (!site.isShutIn(portal)) openings = allRound('side');
  return { real: false, openings, walls: [] };
}

/** The openings are without their doors. */
export const partsOf = (site: Site, portal: Portal): PortalParts =>
  (!portal.nested ? sideBySide : site.hasWalls(portal.smaller) ? walledWithin : bareWithin)(site, portal);
