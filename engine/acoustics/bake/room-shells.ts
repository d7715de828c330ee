import { editedBetween, type Bodies } from '../mirror/record.ts';
import type { Slices } from './slices.ts';
import { sameNumbers } from './still-set.ts';
import type { RoomGraph } from '../openings/graph.ts';
import type { Room } from '../openings/floor-plan.ts';
import { hasWalls, WALL_REACH, type Crossings } from '../openings/shell-walls.ts';
import { canHaveShell, Shell } from '../openings/shell.ts';
import type { RoomVolume } from '../openings/volume.ts';
import type { Bands } from '../../core/bands.ts';
import { BoxTree } from '../../core/box-tree.ts';
import { identityOf } from '../../core/identity.ts';

/** What shells and lids are made from. */
export interface Site {
  readonly graph: RoomGraph;
  /** Those that keep still. */
  readonly rooms: ReadonlyMap<Room, RoomVolume>;
  readonly bodies: Bodies;
  readonly crossings: Crossings;
  readonly air: Readonly<Bands>;
}

interface Entry {
  /** The air, and the identities of the room's volume and its neighbours'. */
  readonly inputs: number[];
  readonly walled: boolean;
  readonly shell: Shell | null;
}

/** The shells of the rooms that have no walls. Only the rooms near an edit are looked at again. */
export class RoomShells {
  records: Bodies = new Map();

  private entries = new Map<Room, Entry>();
  private bodies: Bodies = new Map();

  hasWalls(room: Room): boolean {
    return this.entries.get(room)?.walled ?? false;
  }

  async update(site: Site, slices: Slices): Promise<void> {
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
        const shell = !walled && canHaveShell(volume, others('larger')) ? (entry?.shell ?? new Shell()) : null;
        shell?.update(volume, neighbours, air);
        entry = { inputs, walled, shell };
      }
      entries.set(room, entry);
      if (slices.due) await slices.next();
    }
    this.entries = entries;
    this.bodies = bodies;
    const records = [...entries.values()].flatMap(({ shell }) => shell?.records ?? []);
    this.records = new Map(records.map((record) => [record.id, record]));
  }
}
