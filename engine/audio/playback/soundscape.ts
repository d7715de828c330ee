import type { Air } from '../../acoustics/direct/air.ts';
import type { Standpoint } from '../../acoustics/direct/obstacles.ts';
import type { ParameterValue } from '../events/description.ts';
import { Signal } from '../../core/signal.ts';
import type { Scene } from '../../scene/scene.ts';
import type { Acoustics } from './hearing/acoustics.ts';

/** What a scene, or the page outside any, says about its sound. It is plain data, and loads nothing. */
export class Soundscape {
  private static readonly ofScenes = new WeakMap<Scene, Soundscape>();
  static readonly page = new Soundscape(null);

  /** Every sound reads these, unless it has its own of the same name. Write them with `setParameter`. */
  static readonly parameters = new Map<string, ParameterValue>();
  static readonly parameterChanged = new Signal();

  /** `null` unsets it. */
  static setParameter(name: string, value: ParameterValue | null): void {
    if (value === null) Soundscape.parameters.delete(name);
    else Soundscape.parameters.set(name, value);
    Soundscape.parameterChanged.emit();
  }

  static of(scene: Scene | null): Soundscape {
    if (!scene) return Soundscape.page;
    const scape = Soundscape.ofScenes.get(scene) ?? new Soundscape(scene);
    Soundscape.ofScenes.set(scene, scape);
    return scape;
  }

  volume = 1;
  /** How many positioned loops may sound at once. */
  voices = 64;
  /** With one, chance falls the same way in live play too. Renderings always repeat. */
  seed: number | null = null;
  air: Air | null = { temperature: 20, humidity: 50 };
  /** With none, sound takes the straight line and nothing rings. */
  acoustics: Acoustics | null = null;
  /** The least energy that a chain of doors lets through. */
  minTransmission = 0.001;
  /** The last one that is not hidden is the ear. With none, the camera is. */
  readonly listeners = new Set<Standpoint>();
  /** Emit it after changing any of the above. */
  readonly changed = new Signal();
  /** Fires when a sound in it begins or ceases to wait for the browser's leave to play. */
  readonly blockedChanged = new Signal<[blocked: boolean]>();
  /** While a rendering runs, its time is what moves doors, and not the scene's frames. */
  rendering = false;
  /** Fires before each of a rendering's steps but the first, with the seconds since the last. */
  readonly stepped = new Signal<[dt: number]>();

  private constructor(readonly scene: Scene | null) {}
}
