import { LazyModule } from '../../../../core/lazy-module.ts';
import type { LazyPart } from '../../../lazy-parts.ts';
import type { drawMarkers } from './markers.ts';

export const MARKERS: LazyPart<typeof drawMarkers> = {
  purpose: 'show its probes',
  code: new LazyModule(async () => (await import('./markers.ts')).drawMarkers),
};
