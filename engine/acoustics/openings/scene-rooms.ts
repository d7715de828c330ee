import { airAbsorption } from '../direct/air.ts';
import { Apertures } from './apertures.ts';
import { RoomGraph, type Portal } from './graph.ts';
import { FloorPlan, type Door } from './plan.ts';
import type { Box } from '../../core/box.ts';
import type { Reverberation } from '../../core/reverberation.ts';
import { Signal } from '../../core/signal.ts';
import type { Vec3Like } from '../../core/vec3.ts';
import { SceneAcoustics } from '../../audio/playback/hearing/scene-acoustics.ts';
import type { Scene } from '../../scene/scene.ts';
import { Soundscape } from '../../audio/playback/soundscape.ts';
import { RoomAdvice } from './advice.ts';
import { raysOf } from '../../rays/scene-rays.ts';

/** A scene's rooms, portals and doors, which its sound follows for as long as it has a room. */
export class SceneRooms {
  private static readonly ofScenes = new WeakMap<Scene, SceneRooms>();

  static of(scene: Scene): SceneRooms {
    const rooms = SceneRooms.ofScenes.get(scene) ?? new SceneRooms(scene);
    SceneRooms.ofScenes.set(scene, rooms);
    return rooms;
  }

  /** A room or a door has changed, other than by swinging. It fires at once, so a listener should only set a flag. */
  readonly changed = new Signal();
  /** Rises whenever the best chain between two rooms may have become another. */
  revision = 0;

  private readonly plan: FloorPlan;
  private readonly scape: Soundscape;
  private built: RoomGraph | null = null;
  private strays: Door[] | null = null;
  /** While it has rooms. */
  private inUse: { apertures: Apertures; advice: RoomAdvice } | null = null;
  private tidyQueued = false;

  private constructor(private readonly scene: Scene) {
    this.plan = FloorPlan.of(scene.world);
    this.scape = Soundscape.of(scene);
    this.plan.roomsChanged.listen(() => this.edited(null));
    this.plan.doorsChanged.listen(() => this.edited(this.built));
    this.plan.swung.listen(() => this.revise());
    this.edited(null);
  }

  get graph(): RoomGraph {
    this.built ??= new RoomGraph(this.plan.rooms);
    this.strays ??= this.built.hang(this.plan.doors);
    return this.built;
  }

  /** The doors that are on no portal. */
  get strayDoors(): readonly Door[] {
    return (this.graph && this.strays) ?? [];
  }

  /** The least energy that a chain lets through. */
  get floor(): number {
    return this.scape.minTransmission;
  }

  /** Sabine's estimate for the room at a point. */
  estimateAt(point: Vec3Like): Reverberation | null {
    return this.graph.roomAt(point)?.reverberation(airAbsorption(this.scape.air)) ?? null;
  }

  readonly apertureOf = (portal: Portal): Readonly<Box> =>
    this.inUse?.apertures.of(portal, raysOf(this.scene)) ?? portal.box;

  private edited(graph: RoomGraph | null): void {
    this.built = graph;
    this.strays = null;
    if (this.plan.rooms.size && !this.inUse) {
      this.inUse = { apertures: new Apertures(this.scene.world), advice: new RoomAdvice(this.scene, this) };
      SceneAcoustics.of(this.scene).setRooms(this);
    }
    // A room that is being moved leaves for an instant.
    if (!this.plan.rooms.size && !this.tidyQueued) queueMicrotask(() => this.tidy());
    this.tidyQueued ||= !this.plan.rooms.size;
    this.inUse?.apertures.clear();
    this.revise();
    this.changed.emit();
  }

  private revise(): void {
    this.revision++;
    if (this.inUse) SceneAcoustics.of(this.scene).changed.emit();
  }

  private tidy(): void {
    this.tidyQueued = false;
    if (this.plan.rooms.size || !this.inUse) return;
    this.inUse.apertures.dispose();
    this.inUse.advice.dispose();
    this.inUse = null;
    SceneAcoustics.of(this.scene).setRooms(null);
  }
}
