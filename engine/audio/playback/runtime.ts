import { LiveStage } from './live-stage.ts';
import { Medium } from '../../acoustics/simulation/medium.ts';
import type { OfflineStage } from './offline-stage.ts';
import type { Scene } from '../../scene/scene.ts';
import { Soundscape } from './soundscape.ts';

/** What a rendering needs of each sound in the scene. */
export interface RenderedPlayer {
  /** Takes part in a rendering from its start, or with `null`, leaves it. */
  join(stage: OfflineStage | null): void;
}

/** The system that plays a scene's sounds. The page outside any scene has one too. */
export class SoundRuntime {
  /** The one whose rendering is in the middle of a step. */
  static rendering: SoundRuntime | null = null;

  private static page: SoundRuntime | null = null;

  static of(scene: Scene | null): SoundRuntime {
    return scene?.system(SoundRuntime) ?? (SoundRuntime.page ??= new SoundRuntime(null));
  }

  readonly scape: Soundscape;
  readonly medium: Medium;
  readonly live: LiveStage;
  readonly emitters = new Set<RenderedPlayer>();
  /** The rendering in progress. */
  offline: OfflineStage | null = null;
  /** Renderings take turns, since each moves the same nodes. */
  lastRendering: Promise<unknown> = Promise.resolve();

  private stepping = false;

  constructor(scene: Scene | null) {
    const scape = (this.scape = Soundscape.of(scene));
    this.medium = new Medium(scape.environment);
    this.live = new LiveStage(scape, this.medium);
  }

  /** The code now running belongs to a step of the rendering, so what it plays and stops is heard only there. */
  get simulating(): boolean {
    return this.stepping;
  }
  set simulating(value: boolean) {
    this.stepping = value;
    if (value || SoundRuntime.rendering === this) SoundRuntime.rendering = value ? this : null;
  }

  /** It counts a rendering's voices during its steps, and the live ones at all other times. */
  get voices(): { live: number; dormant: number } {
    if (this.simulating && this.offline) return this.offline.voices;
    this.live.flush();
    return this.live.voices;
  }
}
