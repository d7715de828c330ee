import { LazyModule } from '../../../../core/lazy-module.ts';
import type { LazyPart } from '../../../lazy-parts.ts';
import type { Pass } from '../pass.ts';

/** Only a device that has to draw a smaller picture fetches it. */
export const UPSCALING: LazyPart<Pass> = {
  purpose: 'upscale its picture',
  code: new LazyModule(async () => (await import('./upscaling.ts')).upscalingPass),
};
