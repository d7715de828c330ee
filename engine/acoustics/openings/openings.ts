import { emptyBox, transformBox, type Box, type BoxLike } from '../../core/box.ts';
import { boxesMeet } from '../../core/box-queries.ts';
import { identityOf } from '../../core/identity.ts';
import type { Mat4 } from '../../core/mat4.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3Like } from '../../core/vec3.ts';
import type { Body } from '../../world/body.ts';
import { cap } from '../bake/doors/portal-seal.ts';
import { hasWalls, WALL_REACH } from '../bake/virtual-walls/has-walls.ts';
import { panelOn } from '../bake/virtual-walls/panel.ts';
import { isOpenAir } from '../bake/virtual-walls/virtual-walls.ts';
import type { Door } from './floor-plan.ts';
import { leavesOf } from './hung-leaves.ts';
import type { Measurements } from './measurements.ts';
import { hangDoors, type OpeningDoors } from './opening-doors.ts';
import type { Opening, Screen } from './opening.ts';
import { distanceToCrossing, OVERSHOOT, partsOf, type PortalParts, type Site } from './portal-openings.ts';
import { boxAt, DOOR_REACH, type Portal, type RoomGraph } from './room-graph.ts';
import type { RoomVolume } from './room-volume.ts';
import { transmissionThrough, WallProbe } from '../direct/wall-probe.ts';

/** What stands in an opening is looked for with this many rays along each side. */
const VEIL_RAYS = 5;
/** A body of a smaller radius than this, in metres, does not give a room walls by coming into it. */
const LEAST_WALL = 0.75;
/** In metres. A door is between two rooms rather than on the way out of one, unless that is this much nearer. */
const INNER_FIRST = 0.15;
/** In metres. A wall may be this much thicker than its rooms' overlap, on each side. */
const DEEPEST = 0.5;
const SLACK = 0.2;

/** Where a point is among the rooms. */
export interface Whereabouts {
  room: RoomVolume | null;
  /** The real opening that it stands in. */
  doorway: Opening | null;
  /** The metres that it can move with no change to either. */
  slack: number;
}

/** Of the portals near a door in a room within a room, which is all portal, the one whose crossing is nearest. */
function portalOf(graph: RoomGraph, door: Door, hungOn: Portal): Portal {
  if (door.rooms || !hungOn.nested) return hungOn;
  const middle = door.middle();
  const point = middle ?? door.node.worldPosition();
  const gapTo = (portal: Portal): number =>
    distanceToCrossing(portal, point) + (portal.nested ? (middle ? INNER_FIRST : 1e6) : 0);
  const near = middle ? graph.portalsNear(boxAt(middle), DOOR_REACH) : graph.portals;
  return near.reduce((best, portal) => (gapTo(portal) < gapTo(best) ? portal : best), hungOn);
}

/**
 * The openings of a scene's portals, each found when it is first asked for. It is made afresh when a room, a door or a
 * wall changes.
 */
export class Openings implements Site {
  private readonly doors = new Map<Portal, Door[]>();
  private readonly parts = new Map<Portal, PortalParts>();
  private readonly walled = new Map<RoomVolume, boolean>();
  private readonly hung: OpeningDoors[] = [];
  /** The portals that have a door with no leaves. */
  private readonly leafless = new Set<Portal>();
  /** By building, the rooms around it that it has doors onto. */
  private readonly exits = new Map<readonly RoomVolume[], RoomVolume[]>();
  private readonly screened = new Set<Opening>();
  private readonly veils: { opening: Opening; bounds: Box; met: number[] }[] = [];
  private movesRead: number;
  private panels: Screen[] | null = null;

  constructor(
    readonly graph: RoomGraph,
    readonly measurements: Measurements,
  ) {
    this.movesRead = measurements.moveCount;
    for (const hungOn of graph.portals) {
      for (const door of hungOn.doors) {
        const portal = portalOf(graph, door, hungOn);
        this.doors.set(portal, [...this.doorsOn(portal), door]);
        if (!leavesOf(door).length) this.leafless.add(portal);
        if (!portal.nested) continue;
        const building = graph.buildingOf(portal.smaller);
        this.exits.set(building, [...(this.exits.get(building) ?? []), portal.larger]);
      }
    }
  }

  /** The panels for every door whose leaves do not close its opening. */
  get screens(): readonly Screen[] {
    return (this.panels ??= [...this.doors.keys()]
      .filter((portal) => this.leafless.has(portal) || !this.hasWalls(portal.smaller))
      .flatMap((portal) => this.of(portal).openings.filter((opening) => this.screened.has(opening)))
      .flatMap((opening) => panelsOf(opening).map((matrix) => ({ matrix, transmission: opening.screen }))));
  }

  doorsOn(portal: Portal): readonly Door[] {
    return this.doors.get(portal) ?? [];
  }

  /** Whether a room within a room is in a building that has doors onto that room. Its sides are then not open. */
  isShutIn({ smaller, larger }: Portal): boolean {
    return this.exits.get(this.graph.buildingOf(smaller))?.includes(larger) ?? false;
  }

  isKnown(portal: Portal): boolean {
    return this.parts.has(portal);
  }

  of(portal: Portal): PortalParts {
    let parts = this.parts.get(portal);
    if (parts) return parts;
    this.parts.set(portal, (parts = partsOf(this, portal)));
    for (const doors of hangDoors(this.doorsOn(portal), parts.openings, this.measurements.rays)) {
      doors.update();
      this.hung.push(doors);
      if (doors.screens.length) this.screened.add(doors.opening);
    }
    for (const opening of parts.openings.filter(({ frame }) => frame === 'real')) {
      const { axis, space } = opening;
      const box = opening.box.map((value, i) => (i % 3 === axis ? value + (i < 3 ? -1 : 1) * OVERSHOOT : value));
      const bounds = transformBox(emptyBox(), space.matrix, box);
      this.veils.push({ opening, bounds, met: this.measureVeil(opening) });
    }
    return parts;
  }

  hasWalls(room: RoomVolume): boolean {
    const { graph, measurements, walled } = this;
    if (!walled.has(room)) {
      // A room that lies around it is no neighbour, or its walls would not be looked for.
      const beside = graph.portalsOf(room).filter(({ nested }) => !nested);
      const neighbours = beside.map((portal) => portal.beyond(room));
      const bounds = room.bounds.map((value, i) => value + (i < 3 ? -1 : 1) * WALL_REACH) as Box;
      const look = ({ crossings }: WallProbe): boolean => hasWalls(room, neighbours, crossings);
      walled.set(room, measurements.hasBodies && measurements.get(String(identityOf(room)), bounds, LEAST_WALL, look));
    }
    return walled.get(room) as boolean;
  }

  /** Whether a room is taken to have walls at its faces, for want of real ones. */
  impliesWalls(room: RoomVolume | null): boolean {
    return !!room && !isOpenAir(room) && !this.hasWalls(room);
  }

  /** The real openings near a box that have a door with no leaves. */
  screenedNear(box: BoxLike, margin: number): Opening[] {
    if (!this.leafless.size || !this.measurements.hasBodies) return [];
    return this.graph
      .portalsNear(box, margin)
      .flatMap((portal) => (this.leafless.has(portal) ? this.of(portal).openings : []))
      .filter((opening) => this.isScreened(opening));
  }

  isScreened(opening: Opening): boolean {
    return opening.frame === 'real' && this.screened.has(opening);
  }

  /** Where rooms overlap, a point is in the smaller, unless a real wall puts it on the other side. */
  locate(point: Vec3Like, out: Whereabouts): Whereabouts {
    const { graph } = this;
    const room = (out.room = graph.roomAt(point));
    out.doorway = null;
    const near = graph.portalsNear(boxAt(point), DEEPEST + SLACK);
    out.slack = !near.length && room?.contains(point, -SLACK) ? SLACK : 0;
    if (!room || !this.measurements.hasBodies) return out;
    for (const portal of near) {
      const { smaller, larger } = portal;
      if (room !== smaller && room !== larger) continue;
      const { openings, walls } = this.of(portal);
      out.doorway ??= openings.find((opening) => opening.frame === 'real' && !opening.distanceTo(point)) ?? null;
      if (portal.nested || !walls.length) continue;
      const { axis } = portal;
      const { box } = walls[0];
      const outward = portal.box[axis] + portal.box[axis + 3];
      const side = (smaller.toLocal(point)[axis] - (box[axis] + box[axis + 3]) / 2) * outward > 0 ? larger : smaller;
      if (side.contains(point)) out.room = side;
    }
    return out;
  }

  followDoors(): void {
    for (const doors of this.hung) doors.update();
  }

  /** Measures again the openings that bodies have moved in or out of. Returns whether what passes any has changed. */
  followBodies(): boolean {
    const { measurements, movesRead } = this;
    if (movesRead === measurements.moveCount) return false;
    this.movesRead = measurements.moveCount;
    let changed = false;
    for (const veil of this.veils) {
      const { opening, bounds, met } = veil;
      let stirred = false;
      for (let i = movesRead; i < measurements.moveCount && !stirred; i++) {
        const move = measurements.moveAt(i);
        stirred = !move || (!move.leaf && (met.includes(move.body) || boxesMeet(move.bounds, bounds)));
      }
      if (!stirred) continue;
      const before = vec3.clone(opening.veil);
      veil.met = this.measureVeil(opening);
      changed ||= !vec3.equals(before, opening.veil);
    }
    return changed;
  }

  /** Returns the identities of the bodies that stand in it. */
  private measureVeil({ space, box, axis, veil }: Opening): number[] {
    const { measurements } = this;
    const met = new Set<Body>();
    const probe = new WallProbe(measurements.rays(), (body) => !measurements.isLeaf(body), met);
    veil.fill(0);
    for (let ray = 0; ray < VEIL_RAYS ** 2; ray++) {
      const steps = [0, ray % VEIL_RAYS, Math.floor(ray / VEIL_RAYS)];
      const point = [0, 1, 2].map(
        (side) => box[side] + ((box[side + 3] - box[side]) * (steps[(side + 3 - axis) % 3] + 0.5)) / VEIL_RAYS,
      );
      const [from, to] = [box[axis] - OVERSHOOT, box[axis + 3] + OVERSHOOT].map((depth) =>
        space.toWorld(point.with(axis, depth)),
      );
      vec3.addScaled(veil, veil, transmissionThrough(probe.crossings(from, to), from, to), 1);
    }
    vec3.scale(veil, veil, 1 / VEIL_RAYS ** 2);
    return Array.from(met, identityOf);
  }
}

function panelsOf({ portal, frame, space, box, axis }: Opening): Mat4[] {
  if (frame !== 'real' && (!portal.nested || axis < 0)) return cap(portal);
  return [panelOn(space, box.with(axis, (box[axis] + box[axis + 3]) / 2) as Box, 2 * axis)];
}
