import { LazyModule } from '../../../core/lazy-module.ts';
import type { LazyPart } from '../../lazy-parts.ts';
import type { SeeThrough } from './see-through/see-through.ts';

/** Until it arrives, glass and blended surfaces are only sorted and blended. */
export const SEE_THROUGH: LazyPart<typeof SeeThrough> = {
  purpose: 'draw its glass and blended surfaces rightly',
  code: new LazyModule(async () => (await import('./see-through/see-through.ts')).SeeThrough),
};
