import type { Batch } from '../gpu-scene/batches.ts';
import type { Technique } from './forward-pipelines.ts';

const blending = (srcFactor: GPUBlendFactor, dstFactor: GPUBlendFactor): GPUBlendState => ({
  color: { srcFactor, dstFactor },
  alpha: { srcFactor: 'zero', dstFactor },
});
const OVER = blending('one', 'one-minus-src-alpha');
const MULTIPLY = blending('zero', 'src');

/** How a see-through batch is drawn among others that are sorted. It shows its far side first. */
export function blendSorted({ style }: Batch, isShaded: boolean): Technique[] {
  if (style.coverage === 'glass' && !isShaded) return [{}];
  // Glass is tinted, then has its reflections added: one blend cannot do both.
  const steps: Technique[] = style.coverage === 'glass' ? [{ blend: MULTIPLY, constants: { TINTS: 1 } }] : [];
  const cullModes: GPUCullMode[] = style.doubleSided ? ['front', 'back'] : ['back'];
  return cullModes.flatMap((cullMode) => [...steps, { blend: OVER }].map((step) => ({ ...step, cullMode })));
}
