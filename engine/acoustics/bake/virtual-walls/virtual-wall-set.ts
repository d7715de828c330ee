import { editedBetween, type Bodies } from '../../mirror/record.ts';
import type { TimeSlices } from '../../../core/time-slices.ts';
import { sameNumbers } from '../geometry/static-bodies.ts';
import type { RoomGraph } from '../../openings/room-graph.ts';
import type { Room } from '../../openings/floor-plan.ts';
import { hasWalls, WALL_REACH, type Crossings } from './has-walls.ts';
import { canHaveVirtualWalls, VirtualWalls } from './virtual-walls.ts';
import type { RoomVolume } from '../../openings/room-volume.ts';
import type { Bands } from '../../../core/bands.ts';
import { BoxTree } from '../../../core/box-tree.ts';
import { identityOf } from '../../../core/identity.ts';

/** A snapshot of all that virtual walls and portal seals are made from. */
export interface BakeSite {
  readonly graph: RoomGraph;
  /** Only the static rooms are here. */
  readonly rooms: ReadonlyMap<Room, RoomVolume>;
  readonly bodies: Bodies;
  readonly crossings: Crossings;
  readonly air: Readonly<Bands>;
}

interface Entry {
  /** What the entry was made from: the air, and the identities of the room's volume and its neighbours'. */
  readonly inputs: number[];
  readonly walled: boolean;
  readonly walls: VirtualWalls | null;
}

/** Keeps the virtual walls of all the rooms that have no real ones. Only the rooms near an edit are looked at again. */
export class VirtualWallSet {
  records: Bodies = new Map();

  private entries = new Map<Room, Entry>();
  private bodies: Bodies = new Map();

  hasWalls(room: Room): boolean {
    return this.entries.get(room)?.walled ?? false;
  }

  async update(site: BakeSite, slices: TimeSlices): Promise<void> {
    const { graph, rooms, bodies, crossings, air } = site;
    const edited = this.entries.size ? editedBetween(this.bodies, bodies) : [];
    const edits = new BoxTree(edited.flatMap((id) => [this.bodies, bodies].flatMap((all) => all.get(id) ?? [])));
    const entries = new Map<Room, Entry>();
    for (const [room, volume] of rooms) {
      const portals = graph.portalsOf(volume);
      const others = (side: 'smaller' | 'larger'): RoomVolume[] =>
        portals.flatMap((portal) => (portal[side].room === room ? [] : (rooms.get(portal[side].room) ?? [])));
      const neighbours = [...others('smaller'), ...others('larger')];
      const inputs = [...air, ...[volume, ...neighbours].map(identityOf)];
      let entry = this.entries.get(room);
      if (!entry || !sameNumbers(entry.inputs, inputs) || edits.near(volume.bounds, WALL_REACH).length) {
        const walled = bodies.size > 0 && hasWalls(volume, neighbours, crossings);
        const walls =
          !walled && canHaveVirtualWalls(volume, others('larger')) ? (entry?.walls ?? new VirtualWalls()) : null;
        walls?.update(volume, neighbours, air);
        entry = { inputs, walled, walls };
      }
      entries.set(room, entry);
      if (slices.due) await slices.next();
    }
    this.entries = entries;
    this.bodies = bodies;
    const records = [...entries.values()].flatMap(({ walls }) => walls?.records ?? []);
    this.records = new Map(records.map((record) => [record.id, record]));
  }
}
