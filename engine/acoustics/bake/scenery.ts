import type { BakeInput } from './baker.ts';
import { Screens } from './screens.ts';
import { Slices } from './slices.ts';
import type { Walls } from '../probes/blend.ts';
import { INSET } from '../openings/shell-panel.ts';
import type { Crossings } from '../openings/shell-walls.ts';
import type { Bands } from '../../core/bands.ts';
import { clampToBox } from '../../core/box.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3Like } from '../../core/vec3.ts';
import type { RayHit } from '../../rays/ray-hit.ts';
import type { Scene } from '../../scene/scene.ts';
import { DoorValves } from './door-valves.ts';
import { RoomShells, type Site } from './room-shells.ts';
import type { Stillness } from './stillness.ts';
import { raysOf } from '../../rays/scene-rays.ts';

const FILTER = { flag: 'acoustics', ignore: [] } as const;

/** All that a field is baked of: the still bodies, the shells of rooms without walls, and doors both open and shut. */
export class Scenery {
  private readonly shells = new RoomShells();
  private readonly valves = new DoorValves();
  private readonly hits: RayHit[] = [];
  private screens: Screens | null = null;
  private opennesses = '';
  private disposed = false;

  constructor(
    private readonly scene: Scene,
    private readonly still: Stillness,
  ) {}

  /** Of the scene as it is at the call. */
  async build(air: Readonly<Bands>): Promise<Omit<BakeInput, 'settings'>> {
    const { still, shells, valves, crossings } = this;
    const { doors } = still;
    const bodies = new Map(still.bodies.records);
    const site: Site = { graph: still.sceneRooms.graph, rooms: new Map(still.rooms.volumes), bodies, crossings, air };
    if (site.rooms.size && bodies.size) await raysOf(this.scene).prepare();
    const slices = new Slices();
    await shells.update(site, slices);
    await valves.update(doors, site, shells, slices);
    const { all } = valves;
    if ((shells.records.size || all.length) && !this.disposed) this.screens ??= new Screens();
    await this.screens?.show(shells.records, all, slices);
    this.swung();
    return { bodies: shells.records.size ? new Map([...bodies, ...shells.records]) : bodies, valves: all };
  }

  /** Whether a door with `variants` has moved since the last call. */
  swung(): boolean {
    return this.opennesses !== (this.opennesses = String(this.still.doors.map(({ openness }) => openness)));
  }

  screensFrom(point: Vec3Like): Walls['screens'] {
    const { screens } = this;
    if (!screens) return undefined;
    const { opennessOf } = this.valves;
    const from = this.withinShell(point);
    return { opennessOf, share: (probe) => screens.share(from, probe, opennessOf) };
  }

  dispose(): void {
    this.disposed = true;
    this.screens?.dispose();
  }

  private readonly crossings: Crossings = (from, to) => {
    if (this.disposed) return [];
    const count = raysOf(this.scene).allHits(from, vec3.subtract([0, 0, 0], to, from), 1, FILTER, this.hits);
    return this.hits.slice(0, count).filter(({ body }) => this.still.bodies.has(body));
  };

  /** A point on a room's floor is in the room, though under its shell. */
  private withinShell(point: Vec3Like): Vec3Like {
    const room = this.still.sceneRooms.graph.roomAt(point);
    if (!room) return point;
    const inner = room.box.map((value) => value - 3 * INSET * Math.sign(value));
    return room.toWorld(clampToBox([0, 0, 0], room.toLocal(point), inner));
  }
}
