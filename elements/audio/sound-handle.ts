import type { ParameterValue } from '../../engine/audio/events/description.ts';
import { STOP_FADE } from '../../engine/audio/playback/settings.ts';
import { messageOf } from '../../engine/core/errors.ts';
import { time, volume, type Converter } from '../base/converters.ts';
import { quote } from '../base/problems.ts';
import type { OneShot, OneShotRequest } from './one-shot.ts';
import { soundEngine, type SoundEngine } from './sound-engine.ts';
import { parameter } from './sound-values.ts';

export type SoundRequest = Omit<OneShotRequest, 'onFinished'>;

/** Parses an argument, or tells why it cannot. */
export function argument<T>(
  { from, tell }: Pick<SoundRequest, 'from' | 'tell'>,
  name: string,
  converter: Converter<T>,
  value: unknown,
): T | undefined {
  const parsed = converter.parse(value, { element: from, attribute: name });
  if (parsed === undefined) tell('error', `${quote(name, value)}: expected ${converter.expected}.`);
  return parsed;
}

/** A sound that has been set off. It works the same while the engine is still loading. */
export class SoundHandle {
  /** Resolves to true if it runs out, and to false if it is stopped, stolen, refused or fails. */
  readonly ended: Promise<boolean>;

  private shot: OneShot | null = null;
  private starting: Promise<void> | null = null;

  /** @internal With `refused`, it has ended already. */
  constructor(
    private readonly request: SoundRequest,
    refused = false,
  ) {
    this.ended = new Promise((onFinished) => {
      const start = (engine: SoundEngine): void => {
        this.shot = engine.startOneShot({ ...request, onFinished });
        this.starting = null;
      };
      if (refused) onFinished(false);
      else if (soundEngine.current) start(soundEngine.current);
      else {
        this.starting = soundEngine.load().then(start, (error: unknown) => {
          request.tell('error', `could not load the sound engine: ${messageOf(error)}.`);
          onFinished(false);
        });
      }
    });
  }

  /** Fades out over `fade` seconds. */
  stop({ fade = STOP_FADE }: { fade?: number } = {}): void {
    const seconds = argument(this.request, 'stop() fade', time, fade) ?? STOP_FADE;
    this.use((shot) => shot.stop(seconds));
  }

  /** Takes a factor on its volume from where it is now to a new value. */
  fadeTo(factor: number, seconds = STOP_FADE): void {
    const to = argument(this.request, 'fadeTo() factor', volume, factor);
    const over = argument(this.request, 'fadeTo() seconds', time, seconds);
    if (to !== undefined && over !== undefined) this.use((shot) => shot.fadeTo(to, over));
  }

  /** Sets a parameter for this sound alone. `null` goes back to the page's value. */
  setParameter(name: string, value: ParameterValue | null): void {
    const parsed = argument(this.request, `setParameter() ${name}`, parameter, value);
    if (parsed !== undefined) this.use((shot) => shot.setParameter(name, parsed));
  }

  /** @internal */
  use(action: (shot: OneShot) => void): void {
    if (this.shot) action(this.shot);
    else void this.starting?.then(() => this.shot && action(this.shot));
  }
}
