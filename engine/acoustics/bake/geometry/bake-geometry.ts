import { ACOUSTIC } from '../../ray-filter.ts';
import type { BakeInput } from '../baker.ts';
import { ProbeOccluders } from './probe-occluders.ts';
import { TimeSlices } from '../../../core/time-slices.ts';
import type { ProbeVisibility } from '../probe-blend.ts';
import { INSET } from '../virtual-walls/panel.ts';
import type { Crossings } from '../virtual-walls/has-walls.ts';
import type { Bands } from '../../../core/bands.ts';
import { clampToBox } from '../../../core/box-queries.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3Like } from '../../../core/vec3.ts';
import type { RayHit } from '../../../rays/ray-hit.ts';
import type { Scene } from '../../../scene/scene.ts';
import { SceneRooms } from '../../openings/scene-rooms.ts';
import { BakedDoors } from '../doors/baked-doors.ts';
import { VirtualWallSet, type BakeSite } from '../virtual-walls/virtual-wall-set.ts';
import type { StaticGeometry } from './static-geometry.ts';
import { raysOf } from '../../../rays/scene-rays.ts';

/**
 * Gathers what is baked: the static bodies, the virtual walls of rooms that have no real ones, and doors open and shut.
 * Only a scene with a room or a door fetches it.
 */
export class BakeGeometry {
  private readonly virtualWalls = new VirtualWallSet();
  private readonly bakedDoors = new BakedDoors();
  private readonly sceneRooms: SceneRooms;
  private readonly hits: RayHit[] = [];
  private occluders: ProbeOccluders | null = null;
  private opennesses = '';
  private disposed = false;

  constructor(
    private readonly scene: Scene,
    private readonly staticGeometry: StaticGeometry,
  ) {
    this.sceneRooms = scene.system(SceneRooms);
    staticGeometry.followRooms(this.sceneRooms);
  }

  /** Takes a snapshot of the scene as it is at the call. */
  async build(air: Readonly<Bands>): Promise<Omit<BakeInput, 'settings'>> {
    const { staticGeometry, virtualWalls, bakedDoors, crossings } = this;
    const { doors } = staticGeometry;
    const bodies = new Map(staticGeometry.bodies.records);
    const site: BakeSite = {
      graph: this.sceneRooms.graph,
      rooms: new Map(staticGeometry.rooms.volumes),
      bodies,
      crossings,
      air,
    };
    if (site.rooms.size && bodies.size) await raysOf(this.scene).prepare();
    const slices = new TimeSlices();
    await virtualWalls.update(site, slices);
    await bakedDoors.update(doors, site, virtualWalls, slices);
    const { all } = bakedDoors;
    if ((virtualWalls.records.size || all.length) && !this.disposed) this.occluders ??= new ProbeOccluders();
    await this.occluders?.show(virtualWalls.records, all, slices);
    this.swung();
    return { bodies: virtualWalls.records.size ? new Map([...bodies, ...virtualWalls.records]) : bodies, doors: all };
  }

  /** Whether a door with `variants` has moved since the last call. */
  swung(): boolean {
    return this.opennesses !== (this.opennesses = String(this.staticGeometry.doors.map(({ openness }) => openness)));
  }

  occludersFrom(point: Vec3Like): ProbeVisibility['occluders'] {
    const { occluders } = this;
    if (!occluders) return undefined;
    const { opennessOf } = this.bakedDoors;
    const from = this.withinVirtualWalls(point);
    return { opennessOf, share: (probe) => occluders.share(from, probe, opennessOf) };
  }

  dispose(): void {
    this.disposed = true;
    this.occluders?.dispose();
  }

  private readonly crossings: Crossings = (from, to) => {
    if (this.disposed) return [];
    const count = raysOf(this.scene).allHits(from, vec3.subtract([0, 0, 0], to, from), 1, ACOUSTIC, this.hits);
    return this.hits.slice(0, count).filter(({ body }) => this.staticGeometry.bodies.has(body));
  };

  /** Moves a point inside its room's virtual walls. One on the floor is in the room, but just under them. */
  private withinVirtualWalls(point: Vec3Like): Vec3Like {
    const room = this.sceneRooms.graph.roomAt(point);
    if (!room) return point;
    const inner = room.box.map((value) => value - 3 * INSET * Math.sign(value));
    return room.toWorld(clampToBox([0, 0, 0], room.toLocal(point), inner));
  }
}
