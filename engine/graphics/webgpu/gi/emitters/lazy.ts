import { LazyModule } from '../../../../core/lazy-module.ts';
import type { LazyPart } from '../../../lazy-parts.ts';
import type { Emitters } from './emitters.ts';

/** Only a scene in which something glows fetches it. */
export const EMITTERS: LazyPart<typeof Emitters> = {
  purpose: 'sample its emissive surfaces as lights',
  code: new LazyModule(async () => (await import('./emitters.ts')).Emitters),
};
