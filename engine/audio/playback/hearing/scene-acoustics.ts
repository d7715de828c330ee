import { Mixture } from '../../../acoustics/diffraction/mixture.ts';
import { PathFinder, type Graph } from '../../../acoustics/diffraction/path-finder.ts';
import type { Path } from '../../../acoustics/direct/propagation.ts';
import { RouteFinder, type RoutedRooms } from '../../../acoustics/openings/route-finder.ts';
import type { Reverberation } from '../../../core/reverberation.ts';
import { Signal } from '../../../core/signal.ts';
import type { Vec3Like } from '../../../core/vec3.ts';
import type { Scene } from '../../../scene/scene.ts';
import type { Acoustics, Surroundings, WayQuery } from './acoustics.ts';
import { Soundscape } from '../soundscape.ts';
import type { Stage } from '../stage.ts';
import type { HeardField } from '../../../acoustics/bake/attach.ts';
import { StageSurroundings } from './surroundings.ts';
import { raysOf } from '../../../rays/scene-rays.ts';

export interface HeardRooms extends RoutedRooms {
  /** Sabine's estimate for the room at a point. */
  estimateAt(point: Vec3Like): Reverberation | null;
}

/** All that a scene's acoustic tags add to its sound. It is in the soundscape only while there is such a tag. */
export class SceneAcoustics implements Acoustics {
  private static readonly ofScenes = new WeakMap<Scene, SceneAcoustics>();

  static of(scene: Scene): SceneAcoustics {
    const acoustics = SceneAcoustics.ofScenes.get(scene) ?? new SceneAcoustics(scene);
    SceneAcoustics.ofScenes.set(scene, acoustics);
    return acoustics;
  }

  field: HeardField | null = null;
  rooms: HeardRooms | null = null;
  /** Either of those has changed, or the air, or a door's openness. */
  readonly changed = new Signal();

  /** Questions have searches of their own, since their ears are seldom the listener's. */
  private paths = new PathFinder();
  private routes = new RouteFinder();
  private stopListening = (): void => {};

  private constructor(readonly scene: Scene) {
    const scape = Soundscape.of(scene);
    let { air } = scape;
    scape.stepped.listen((dt) => this.field?.advance(dt));
    scape.changed.listen(() => air !== (air = scape.air) && this.changed.emit());
  }

  /** What paths are found in, if they are wanted. */
  get graph(): Graph | null {
    return this.field?.pathing && this.field.layout.count ? this.field : null;
  }

  setField(field: HeardField | null): void {
    this.stopListening();
    this.field = field;
    if (field) this.stopListening = field.changed.listen(() => this.changed.emit());
    this.restart();
  }

  setRooms(rooms: HeardRooms | null): void {
    this.rooms = rooms;
    this.restart();
  }

  /** The factor on the air between two points that no chain of portals joins. */
  airBetween(source: Vec3Like, ear: Vec3Like): number {
    const room = this.rooms?.graph.roomAt(ear);
    return room?.contains(source) ? room.preset.air : 1;
  }

  solve(query: WayQuery, out: Path): void {
    this.mixtureOf(query).sum(out);
  }

  mixtureOf(query: WayQuery): Mixture {
    const { source, ear } = query;
    const route = this.rooms && this.routes.between(this.rooms, source, ear);
    if (route) return new Mixture().ofRoute(route, query);
    const passage = this.paths.solve(raysOf(this.scene), this.graph, query, Infinity);
    return new Mixture().ofPassage(passage, query, this.airBetween(source, ear));
  }

  surround(stage: Stage): Surroundings {
    return new StageSurroundings(this, stage);
  }

  sync(): void {
    this.field?.sync();
  }

  private restart(): void {
    this.paths = new PathFinder();
    this.routes = new RouteFinder();
    const scape = Soundscape.of(this.scene);
    scape.acoustics = this.field || this.rooms ? this : null;
    scape.changed.emit();
    this.changed.emit();
  }
}
