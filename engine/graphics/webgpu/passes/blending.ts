import type { Batch } from '../gpu-scene/batches.ts';
import type { Technique } from './forward-pipelines.ts';

const OVER: GPUBlendState = {
  color: { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' },
  alpha: { srcFactor: 'zero', dstFactor: 'one-minus-src-alpha' },
};

/** Takes these steps for the far side of a batch, if that is drawn, and then for its near side. */
export const farSideFirst = ({ style }: Batch, steps: readonly Technique[] = [{ blend: OVER }]): Technique[] =>
  (style.doubleSided ? (['front', 'back'] as const) : (['back'] as const)).flatMap((cullMode) =>
    steps.map((step) => ({ ...step, cullMode })),
  );
