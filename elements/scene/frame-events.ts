import type { Scene } from '../../engine/scene/scene.ts';
import { FrameEvent } from './events.ts';

type Listener = EventListenerOrEventListenerObject;
type Options = boolean | AddEventListenerOptions | undefined;

const captures = (options: Options): boolean => Boolean(typeof options === 'object' ? options?.capture : options);

/** Fires `meep-frame`, and keeps frames coming in a still scene for as long as anything listens to it. */
export class FrameEvents {
  #listeners: { listener: Listener; capture: boolean; once?: boolean; signal?: AbortSignal }[] = [];

  /** With `unseenListeners`, the element may have been given some before it upgraded, so frames never stop. */
  constructor(
    host: HTMLElement,
    private readonly scene: Scene,
    unseenListeners: boolean,
  ) {
    scene.addFrameHook('script', {
      update: (time, dt) => {
        this.#listeners = this.#listeners.filter(({ once, signal }) => !once && !signal?.aborted);
        host.dispatchEvent(new FrameEvent(time, dt));
        return unseenListeners || this.#listeners.length > 0;
      },
    });
  }

  added(listener: Listener, options: Options): void {
    const { once, signal } = (typeof options === 'object' && options) || {};
    this.#listeners.push({ listener, capture: captures(options), once, signal });
    this.scene.requestFrame();
  }

  removed(listener: Listener, options: Options): void {
    this.#listeners = this.#listeners.filter(
      (each) => each.listener !== listener || each.capture !== captures(options),
    );
  }
}
