import { LazyModule } from '../../core/lazy-module.ts';
import type { LazyPart, LazyParts } from '../lazy-parts.ts';
import { EXTENSIONS } from '../materials/extensions/extensions.ts';
import { isSeeThrough } from '../raster/scene/batches.ts';
import type { Batch } from './gpu-scene/batches.ts';
import type { extendMaterial } from './passes/extended/extended-material.ts';
import { PARTIAL } from './passes/lazy-partial.ts';
import { SEE_THROUGH } from './passes/lazy-see-through.ts';

const EXTENDING: LazyPart<typeof extendMaterial> = {
  purpose: 'draw the extensions of its materials',
  code: new LazyModule(async () => (await import('./passes/extended/extended-material.ts')).extendMaterial),
};

/** Asks for all the code that draws a batch, and returns whether it is here. Until then the batch is drawn plainer. */
export function completeBatch(batch: Batch, parts: LazyParts, device: GPUDevice): boolean {
  const extensions = batch.style.extensions.map((name) => parts.get(EXTENSIONS[name]));
  const extend = extensions.length > 0 && parts.get(EXTENDING);
  if (extend && !extensions.includes(null)) batch.extended ??= extend(device, batch);
  const has = [
    batch.style.coverage === 'opaque' || (batch.partial = parts.get(PARTIAL)),
    !isSeeThrough(batch) || parts.get(SEE_THROUGH),
    !extensions.length || batch.extended,
  ];
  return has.every(Boolean);
}
