import { LazyModule } from '../../../core/lazy-module.ts';
import type { LazyPart } from '../../lazy-parts.ts';
import type { PartialCode } from '../gpu-scene/batches.ts';

export const PARTIAL: LazyPart<PartialCode> = {
  purpose: 'sort its see-through surfaces or thin their shadows',
  code: new LazyModule(() => import('./partial/partial.ts')),
};
