import type { ProbeLayout } from '../../../acoustics/probes/layout.ts';
import type { Mixture } from '../../../acoustics/diffraction/mixture.ts';
import type { Passage } from '../../../acoustics/diffraction/passage.ts';
import { PathFinder } from '../../../acoustics/diffraction/path-finder.ts';
import { RouteFinder } from '../../../acoustics/openings/route-finder.ts';
import type { Route } from '../../../acoustics/openings/route.ts';
import type { MixerLink } from '../../mixer/mixer-link.ts';
import type { Bands } from '../../../core/bands.ts';
import type { Reverberation } from '../../../core/reverberation.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import type { Surroundings, WayQuery, Ways } from './acoustics.ts';
import type { Stage } from '../stage.ts';
import { FarRooms, reachOf, type FarRoomsHost, type FarSound } from './far-rooms.ts';
import { Ringing } from './ringing.ts';
import type { SceneAcoustics } from './scene-acoustics.ts';
import { SolveThread } from '../../../acoustics/diffraction/solve-thread.ts';
import { SoundWays, type WaysHost } from './ways.ts';
import { raysOf } from '../../../rays/scene-rays.ts';

/** In metres. An ear that has lost sight of all probes keeps the last reverberation for this far. */
const MEMORY = 1;

/** A scene's acoustics as one stage hears them: its searches, its worker if it is live, and its reverb. */
export class StageSurroundings implements Surroundings, WaysHost, FarRoomsHost {
  revision = 0;
  graphRevision = 0;
  time = 0;
  readonly farSounds = new Set<FarSound>();

  private readonly finder = new PathFinder();
  private readonly routes = new RouteFinder();
  private readonly farRooms = new FarRooms(this);
  private readonly thread: SolveThread | null;
  private readonly ringing = new Ringing();
  private readonly stopListening: () => void;
  private layout: ProbeLayout | null;
  private measured: Reverberation | null = null;
  private reverberation: Reverberation | null = null;
  private stale = true;
  private readonly lookedFrom: Vec3 = [NaN, NaN, NaN];
  private readonly foundAt: Vec3 = [NaN, NaN, NaN];

  constructor(
    private readonly acoustics: SceneAcoustics,
    private readonly stage: Stage,
  ) {
    const layoutNow = (): ProbeLayout | null => acoustics.graph?.layout ?? null;
    this.layout = layoutNow();
    this.thread = stage.live ? new SolveThread(acoustics.scene.world, layoutNow, () => this.revise()) : null;
    this.stopListening = acoustics.changed.listen(() => {
      if (this.layout !== (this.layout = layoutNow())) this.graphRevision++;
      this.stale = true;
      this.farRooms.forget();
      this.revise();
    });
  }

  get due(): number {
    return Math.min(this.ringing.due, this.farRooms.due);
  }

  createWays(): Ways {
    return new SoundWays(this);
  }

  routeFrom(source: Vec3Like): Route | null {
    const { rooms } = this.acoustics;
    return rooms && this.routes.between(rooms, source, this.stage.ear.position);
  }

  airFrom(source: Vec3Like): number {
    return this.acoustics.airBetween(source, this.stage.ear.position);
  }

  reachFrom(point: Vec3Like): number {
    const route = this.routeFrom(point);
    if (route) return reachOf(route);
    const graph = this.acoustics.rooms?.graph;
    const room = graph?.roomAt(point);
    return room && room === graph?.roomAt(this.stage.ear.position) ? 1 : 0;
  }

  reverberationAt(point: Vec3Like): Reverberation | null {
    const { field, rooms } = this.acoustics;
    return field?.reverberationAt(point, []) ?? rooms?.estimateAt(point) ?? null;
  }

  solveHere(query: WayQuery, range: number): Passage {
    return this.finder.solve(raysOf(this.acoustics.scene), this.acoustics.graph, query, range);
  }

  askElsewhere(ways: SoundWays): boolean {
    if (this.thread?.available) this.thread.ask(ways);
    return this.thread?.available ?? false;
  }

  prepare(link: MixerLink, sounding: boolean): boolean {
    const { scene, field } = this.acoustics;
    const { scape, live, volume } = this.stage;
    this.time = link.time;
    this.findReverberation();
    const wet = volume > 0 && (!live || scene.running) ? (field?.wet ?? 1) : 0;
    const seed = scape.seed ?? 0;
    // The listener's own place has first call on the pool.
    const changed = this.ringing.update(link, this.reverberation, wet, seed, sounding);
    return this.farRooms.update(link, this.farSounds, wet, seed) || changed;
  }

  send(sends: Float64Array, { power, through, route }: Mixture, entering: Readonly<Bands>): boolean {
    const here = this.ringing.feed(sends.fill(0), entering, power, through.distance);
    return (route !== null && this.farRooms.feed(sends, route, power)) || here;
  }

  async settled(): Promise<void> {
    await this.thread?.settled();
  }

  dispose(): void {
    this.stopListening();
    this.thread?.dispose();
    this.ringing.release();
    this.farRooms.dispose();
  }

  private revise(): void {
    this.revision++;
    this.stage.wake();
  }

  private findReverberation(): void {
    const { ear, medium } = this.stage;
    if ((!this.stale && vec3.equals(ear.position, this.lookedFrom)) || !medium.prepared) return;
    this.stale = false;
    vec3.copy(this.lookedFrom, ear.position);
    const carrier = medium.carrierOf(medium.ear);
    const { field, rooms } = this.acoustics;
    const found = field ? field.reverberationAt(ear.position, carrier ? [carrier] : []) : null;
    if (found !== undefined) vec3.copy(this.foundAt, ear.position);
    if (found !== undefined || !(vec3.distance(ear.position, this.foundAt) < MEMORY)) this.measured = found ?? null;
    this.reverberation = this.measured ?? rooms?.estimateAt(ear.position) ?? null;
  }
}
