import { LazyModule } from '../../engine/core/lazy-module.ts';

export type SoundEngine = typeof import('./lazy.ts');

/** The mixer and the acoustics, which a page fetches only once it has a use for them. */
export const soundEngine = new LazyModule(() => import('./lazy.ts'));

/** The time of the step that a rendering last began, in seconds. */
export const renderingClock = { time: 0 };
