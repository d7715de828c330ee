import type { ProbeLayout } from '../../../acoustics/field/layout.ts';
import type { Mixture } from '../../../acoustics/paths/mixture.ts';
import type { Passage } from '../../../acoustics/paths/passage.ts';
import { PathFinder } from '../../../acoustics/paths/path-finder.ts';
import type { MixerLink } from '../../../audio/mixer-link.ts';
import type { Bands } from '../../../core/bands.ts';
import type { Reverberation } from '../../../core/reverberation.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import type { Surroundings, WayQuery, Ways } from '../../sound/acoustics.ts';
import type { Stage } from '../../sound/stage.ts';
import { Ringing } from './ringing.ts';
import type { SceneAcoustics } from './scene-acoustics.ts';
import { SolveThread } from './solve-thread.ts';
import { SoundWays, type WaysHost } from './ways.ts';

/** In metres. An ear that has lost sight of all probes keeps the last reverberation for this far. */
const MEMORY = 1;

/** A scene's acoustics as one stage hears them: its searches, its worker if it is live, and its reverb. */
export class StageSurroundings implements Surroundings, WaysHost {
  revision = 0;
  graphRevision = 0;
  time = 0;

  private readonly finder = new PathFinder();
  private readonly thread: SolveThread | null;
  private readonly ringing = new Ringing();
  private readonly stopListening: () => void;
  private layout: ProbeLayout | null;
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
      this.revise();
    });
  }

  get due(): number {
    return this.ringing.due;
  }

  createWays(): Ways {
    return new SoundWays(this);
  }

  solveHere(query: WayQuery, range: number): Passage {
    return this.finder.solve(this.acoustics.scene.rays, this.acoustics.graph, query, range);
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
    const audible = volume > 0 && (!live || scene.running);
    return this.ringing.update(link, this.reverberation, audible ? (field?.wet ?? 1) : 0, scape.seed ?? 0, sounding);
  }

  send(sends: Float64Array, { power, through }: Mixture, entering: Readonly<Bands>): boolean {
    return this.ringing.feed(sends.fill(0), entering, power, through.distance);
  }

  async settled(): Promise<void> {
    await this.thread?.settled();
  }

  dispose(): void {
    this.stopListening();
    this.thread?.dispose();
    this.ringing.release();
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
    const found = this.acoustics.field?.reverberationAt(ear.position, carrier ? [carrier] : []);
    if (found !== undefined) vec3.copy(this.foundAt, ear.position);
    if (found !== undefined || !(vec3.distance(ear.position, this.foundAt) < MEMORY))
      this.reverberation = found ?? null;
  }
}
