import { ListenerSimulation } from '../../../acoustics/simulation/listener-simulation.ts';
import type { SceneAcoustics } from '../../../acoustics/simulation/scene-acoustics.ts';
import type { SourcePaths } from '../../../acoustics/simulation/source-paths.ts';
import { SourceSimulation } from '../../../acoustics/simulation/source-simulation.ts';
import type { Bands } from '../../../core/bands.ts';
import type { MixerLink } from '../../mixer/mixer-link.ts';
import type { Stage } from '../stage.ts';
import type { Surroundings, Ways } from './acoustics.ts';
import { FarRooms, type FarSound } from './far-rooms.ts';
import { Ringing } from './ringing.ts';
import { SoundWays, type WaysHost } from './ways.ts';

/** A scene's acoustics as one stage hears them: its listener's simulation, and its reverbs. */
export class StageSurroundings implements Surroundings, WaysHost {
  revision = 0;
  time = 0;
  readonly farSounds = new Set<FarSound>();

  private readonly simulation: ListenerSimulation;
  private readonly farRooms: FarRooms;
  private readonly ringing = new Ringing();
  private readonly stopListening: () => void;

  constructor(
    private readonly acoustics: SceneAcoustics,
    private readonly stage: Stage,
  ) {
    this.farRooms = new FarRooms({
      reverberationAt: (point) => acoustics.reverberationAt(point),
      tailGainFrom: (point) => this.simulation.tailGainFrom(point),
    });
    this.stopListening = acoustics.changed.listen(() => this.farRooms.forget());
    this.simulation = new ListenerSimulation(acoustics, {
      medium: stage.medium,
      position: stage.ear.position,
      useWorker: stage.live,
      onRevised: () => {
        this.revision++;
        stage.wake();
      },
    });
  }

  get due(): number {
    return Math.min(this.ringing.due, this.farRooms.due);
  }

  createWays(): Ways {
    return new SoundWays(this, new SourceSimulation(this.simulation));
  }

  prepare(link: MixerLink, sounding: boolean): boolean {
    const { scene, field } = this.acoustics;
    const { scape, live, volume } = this.stage;
    this.time = link.time;
    const reverberation = this.simulation.currentReverberation();
    const wet = volume > 0 && (!live || scene.running) ? (field?.wet ?? 1) : 0;
    const seed = scape.environment.seed ?? 0;
    // The listener's own place has first call on the pool.
    const changed = this.ringing.update(link, reverberation, wet, seed, sounding);
    return this.farRooms.update(link, this.farSounds, wet, seed) || changed;
  }

  send(sends: Float64Array, { power, direct, portalPath }: SourcePaths, entering: Readonly<Bands>): boolean {
    const here = this.ringing.feed(sends.fill(0), entering, power, direct.distance);
    return (portalPath !== null && this.farRooms.feed(sends, portalPath, power)) || here;
  }

  settled(): Promise<void> {
    return this.simulation.settled();
  }

  dispose(): void {
    this.stopListening();
    this.simulation.dispose();
    this.ringing.release();
    this.farRooms.dispose();
  }
}
