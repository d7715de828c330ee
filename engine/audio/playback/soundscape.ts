import { AcousticEnvironment } from '../../acoustics/environment.ts';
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
  /** Makes the scene's acoustic simulation audible, once an acoustic tag has loaded it. */
  acoustics: Acoustics | null = null;
  /** The air, the listeners and the seed. */
  readonly environment: AcousticEnvironment;
  /** Emit it after changing any of the above. It is the environment's own, since either change mixes all voices anew. */
  readonly changed: Signal;
  /** Fires when a sound in it begins or ceases to wait for the browser's leave to play. */
  readonly blockedChanged = new Signal<[blocked: boolean]>();
  /** While a rendering runs, its time is what moves doors, and not the scene's frames. */
  rendering = false;
  /** Fires before each of a rendering's steps but the first, with the seconds since the last. */
  readonly stepped = new Signal<[dt: number]>();

  private constructor(readonly scene: Scene | null) {
    this.environment = scene?.system(AcousticEnvironment) ?? new AcousticEnvironment(null);
    this.changed = this.environment.changed;
  }
}
