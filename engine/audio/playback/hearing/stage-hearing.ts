import type { AcousticEnvironment } from '../../../acoustics/environment.ts';
import { ListenerSimulation } from '../../../acoustics/simulation/listener-simulation.ts';
import type { SceneAcoustics } from '../../../acoustics/simulation/scene-acoustics.ts';
import type { SourcePaths } from '../../../acoustics/simulation/source-paths.ts';
import { SourceSimulation } from '../../../acoustics/simulation/source-simulation.ts';
import type { Bands } from '../../../core/bands.ts';
import type { MixerLink } from '../../mixer/mixer-link.ts';
import type { HearingHost, SourceHearing, StageHearing } from './hearing.ts';
import { HeldReverb, type SendList } from './held-reverb.ts';
import { PortalReverbs, type PortalSound } from './portal-reverbs.ts';
import { SimulatedSourceHearing, type SourceHost } from './source-hearing.ts';

/** A scene's acoustics as one stage hears them: its listener's simulation, and its reverbs. */
export class SimulatedStageHearing implements StageHearing, SourceHost {
  revision = 0;
  time = 0;
  readonly portalSounds = new Set<PortalSound>();

  private readonly simulation: ListenerSimulation;
  /** The reverb of the space that the listener is in. */
  private readonly localReverb = new HeldReverb();
  private readonly portalReverbs: PortalReverbs;
  private readonly stopListening: () => void;

  constructor(
    private readonly acoustics: SceneAcoustics,
    private readonly environment: AcousticEnvironment,
    private readonly stage: HearingHost,
  ) {
    this.portalReverbs = new PortalReverbs({
      reverberationAt: (point) => acoustics.reverberationAt(point),
      tailGainFrom: (point) => this.simulation.tailGainFrom(point),
    });
    this.stopListening = acoustics.changed.listen(() => this.portalReverbs.invalidate());
    this.simulation = new ListenerSimulation(acoustics, {
      medium: stage.medium,
      position: stage.listener.position,
      useWorker: stage.live,
      onRevised: () => {
        this.revision++;
        stage.wake();
      },
    });
  }

  get due(): number {
    return Math.min(this.localReverb.due, this.portalReverbs.due);
  }

  createSource(): SourceHearing {
    return new SimulatedSourceHearing(this, new SourceSimulation(this.simulation), this.stage.listener);
  }

  prepare(link: MixerLink, sounding: boolean): boolean {
    const { scene, field } = this.acoustics;
    const { live, volume } = this.stage;
    this.time = link.time;
    const reverberation = this.simulation.currentReverberation();
    const wet = volume > 0 && (!live || scene.running) ? (field?.wet ?? 1) : 0;
    const seed = this.environment.seed ?? 0;
    // The listener's own space goes first, so that it gets a reverb when they are scarce.
    const changed = this.localReverb.update(link, reverberation, wet, seed, sounding);
    return this.portalReverbs.update(link, this.portalSounds, wet, seed) || changed;
  }

  addSends(sends: SendList, { power, direct, portalPath }: SourcePaths, reverbInput: Readonly<Bands>): void {
    this.localReverb.addSend(sends, reverbInput, power, direct.distance);
    if (portalPath) this.portalReverbs.addSend(sends, portalPath, power);
  }

  settled(): Promise<void> {
    return this.simulation.settled();
  }

  dispose(): void {
    this.stopListening();
    this.simulation.dispose();
    this.localReverb.release();
    this.portalReverbs.dispose();
  }
}
