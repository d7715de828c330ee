import { LazyModule } from '../../../core/lazy-module.ts';
import type { LazyPart } from '../../lazy-parts.ts';
import type { GpuLamps } from './lamps.ts';

/** A scene that is lit by its sky and its suns alone never fetches the code of point and spot lights. */
export const LAMPS: LazyPart<typeof GpuLamps> = {
  purpose: 'draw its point and spot lights',
  code: new LazyModule(async () => (await import('./lamps.ts')).GpuLamps),
};
