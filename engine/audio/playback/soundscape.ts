import { AcousticEnvironment } from '../../acoustics/environment.ts';
import type { ParameterValue } from '../events/description.ts';
import { Signal } from '../../core/signal.ts';
import type { Scene } from '../../scene/scene.ts';
import type { SceneHearing } from './hearing/hearing.ts';

/** The system that holds a scene's sound settings. The page outside any scene has one too. It loads nothing. */
export class Soundscape {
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
    return scene?.system(Soundscape) ?? Soundscape.page;
  }

  volume = 1;
  /** How many positioned loops may sound at once. */
  voices = 64;
  /** Makes the scene's acoustic simulation audible, once an acoustic tag has loaded it. */
  hearing: SceneHearing | null = null;
  /** The air, the listeners and the seed. */
  readonly environment: AcousticEnvironment;
  /** Emit it after changing any of the above. It is the environment's own, since either change mixes all voices anew. */
  readonly changed: Signal;
  /** Fires when a sound in it begins or ceases to wait for the gesture that the browser asks for. */
  readonly blockedChanged = new Signal<[blocked: boolean]>();
  /** While a rendering runs, its time is what moves doors, and not the scene's frames. */
  rendering = false;
  /** Fires before each of a rendering's steps but the first, with the seconds since the last. */
  readonly stepped = new Signal<[dt: number]>();

  constructor(readonly scene: Scene | null) {
    this.environment = scene?.system(AcousticEnvironment) ?? new AcousticEnvironment(null);
    this.changed = this.environment.changed;
  }
}
