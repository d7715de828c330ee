import { Signal } from '../../engine/core/signal.ts';

export type SoundEngine = typeof import('./lazy.ts');

/** The mixer and the acoustics, which a page fetches only once it has a use for them. */
export const soundEngine = {
  /** Null until it has loaded. */
  current: null as SoundEngine | null,
  loaded: new Signal<[SoundEngine]>(),

  async load(): Promise<SoundEngine> {
    const engine = this.current ?? (await import('./lazy.ts'));
    if (!this.current) this.loaded.emit((this.current = engine));
    return engine;
  },
};

/** The time of the step that a rendering last began, in seconds. */
export const renderingClock = { time: 0 };
