import { ACOUSTIC } from '../ray-filter.ts';
import { boxesMeet, clampToBox, emptyBox, growBox, isEmptyBox, type Box } from '../../core/box.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3 } from '../../core/vec3.ts';
import type { RayHit, RayScene } from '../../rays/ray-scene.ts';
import type { Body } from '../../world/body.ts';
import { Change } from '../../world/change.ts';
import type { ChangeList, World } from '../../world/world.ts';
import { TOUCHING } from '../direct/walls.ts';
import type { Portal } from './room-graph.ts';

/**
 * The rays that look through a portal are this many metres apart, or further where a side would take over `MAX_RAYS`.
 */
const PITCH = 0.2;
const MAX_RAYS = 40;
/** The rays reach this many metres past the portal, since the wall may be thicker than the rooms' overlap. */
const OVERSHOOT = 0.15;
/** In metres, to each side. A ray that meets nothing may lie wholly within a wall, whose faces are this near. */
const HALF_THICKEST = 2;
/** A doorway that is known only by its door is taken to have this half size, in metres. */
const HALF_DOORWAY: Readonly<Vec3> = [0.45, 1, 0.45];

/** The axis of the smaller room along which sound crosses a portal, or -1 when all of that room is in the other. */
export function crossingAxis({ smaller, box }: Portal): number {
  const shares = smaller.size.map((length, axis) => (box[axis + 3] - box[axis] + TOUCHING) / length);
  const least = Math.min(...shares);
  return least < 1 ? shares.indexOf(least) : -1;
}

/**
 * Finds the part of each portal that is really open, since rooms often overlap along a whole wall with one doorway in
 * it. A portal's aperture is looked for when a path first goes through it.
 */
export class Apertures {
  private readonly found = new Map<Portal, { box: Readonly<Box>; walls: Set<Body> }>();
  private readonly changes: ChangeList;
  private readonly stopListening: () => void;

  constructor(private readonly world: World) {
    this.changes = world.watch();
    this.readChanges();
    // Read even while all is silent, or the list would keep every body that has left.
    let queued = false;
    this.stopListening = world.changed.listen(() => {
      if (queued) return;
      queued = true;
      queueMicrotask(() => {
        queued = false;
        this.readChanges();
      });
    });
  }

  /** Gives a portal's aperture, in the space of its smaller room. */
  of(portal: Portal, rays: RayScene): Readonly<Box> {
    this.readChanges();
    let aperture = this.found.get(portal);
    if (!aperture) {
      const walls = new Set<Body>();
      aperture = { box: lookThrough(portal, rays, walls) ?? aroundDoor(portal) ?? portal.box, walls };
      this.found.set(portal, aperture);
    }
    return aperture.box;
  }

  clear(): void {
    this.found.clear();
  }

  dispose(): void {
    this.stopListening();
    this.world.unwatch(this.changes);
  }

  private readChanges(): void {
    const { bodies, lights } = this.changes;
    for (const [body, change] of bodies) if (change & ~(Change.Look | Change.Acoustics)) this.reconsider(body);
    bodies.clear();
    lights.clear();
  }

  private reconsider(body: Body): void {
    for (const [portal, { walls }] of this.found) {
      const inIt = !body.flags.dynamic && boxesMeet(body.bounds, portal.bounds, OVERSHOOT);
      if (walls.has(body) || (inIt && !isLeaf(portal, body))) this.found.delete(portal);
    }
  }
}

const isLeaf = ({ doors }: Portal, body: Body): boolean => doors.some((door) => [...door.leaves()].includes(body));

function lookThrough(portal: Portal, rays: RayScene, walls: Set<Body>): Box | null {
  const { smaller, box } = portal;
  const axis = crossingAxis(portal);
  if (axis < 0) return null;
  const leaves = new Set(portal.doors.flatMap((door) => [...door.leaves()]));
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  const [columns, rows] = [u, v].map((side) => Math.min(Math.ceil((box[side + 3] - box[side]) / PITCH), MAX_RAYS));
  const hits: RayHit[] = [];
  const firstWall = (from: Vec3, to: Vec3): Pick<RayHit, 'body' | 'front'> | undefined => {
    const count = rays.allHits(from, vec3.subtract([0, 0, 0], to, from), 1, ACOUSTIC, hits);
    const hit = hits.slice(0, count).find(({ body }) => !body.flags.dynamic && !leaves.has(body));
    return hit && { body: hit.body, front: hit.front };
  };
  const wallAround = (point: Vec3, [behind, ahead]: readonly Vec3[]): Body | undefined => {
    const exit = firstWall(point, behind);
    return exit?.front === false && firstWall(point, ahead)?.front === false ? exit.body : undefined;
  };
  const open = emptyBox();
  for (let index = 0; index < columns * rows; index++) {
    const cell: Box = [...box];
    const narrow = (side: number, at: number, count: number): void => {
      const width = (box[side + 3] - box[side]) / count;
      cell[side + 3] = (cell[side] = box[side] + at * width) + width;
    };
    narrow(u, index % columns, columns);
    narrow(v, Math.floor(index / columns), rows);
    const middle = [0, 1, 2].map((side) => (cell[side] + cell[side + 3]) / 2);
    const beyond = (metres: number): Vec3[] =>
      [box[axis] - metres, box[axis + 3] + metres].map((along) => smaller.toWorld(middle.with(axis, along)));
    const [from, to] = beyond(OVERSHOOT);
    const wall = firstWall(from, to)?.body ?? wallAround(from, beyond(HALF_THICKEST));
    if (wall) walls.add(wall);
    else growBox(open, cell);
  }
  return isEmptyBox(open) ? null : open;
}

function aroundDoor({ doors, smaller, box }: Portal): Box | null {
  const middle = doors[0]?.middle();
  if (!middle) return null;
  const local = smaller.toLocal(middle);
  const [low, high] = [-1, 1].map((side) =>
    clampToBox([0, 0, 0], vec3.addScaled([0, 0, 0], local, HALF_DOORWAY, side), box),
  );
  return [...low, ...high];
}
