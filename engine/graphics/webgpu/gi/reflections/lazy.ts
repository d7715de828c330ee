import { LazyModule } from '../../../../core/lazy-module.ts';
import type { LazyPart } from '../../../lazy-parts.ts';
import type { Reflections } from './reflections.ts';

/** Only a scene with a smooth surface fetches it. */
export const REFLECTIONS: LazyPart<typeof Reflections> = {
  purpose: 'trace reflections',
  code: new LazyModule(async () => (await import('./reflections.ts')).Reflections),
};
