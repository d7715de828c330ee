import { LazyModule } from '../../../core/lazy-module.ts';
import type { LazyPart } from '../../lazy-parts.ts';
import type { Lamps } from './lamps/lamps.ts';

/** A scene that is lit by its sky and its suns alone never fetches the code of point and spot lights. */
export const LAMPS: LazyPart<typeof Lamps> = {
  purpose: 'draw its point and spot lights',
  code: new LazyModule(async () => (await import('./lamps/lamps.ts')).Lamps),
};
