import { Signal } from '../../engine/core/signal.ts';

export type SoundEngine = typeof import('../../engine/runtime/sound/index.ts');

/** The mixer and the acoustics, which a page fetches only once it has a use for them. */
export const soundEngine = {
  /** Null until it has loaded. */
  current: null as SoundEngine | null,
  loaded: new Signal<[SoundEngine]>(),

  async load(): Promise<SoundEngine> {
    const engine = this.current ?? (await import('../../engine/runtime/sound/index.ts'));
    if (!this.current) this.loaded.emit((this.current = engine));
    return engine;
  },
};
