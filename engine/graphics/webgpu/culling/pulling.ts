import { createLayout } from '../device/bindings.ts';
import { perDevice } from '../device/per-device.ts';
import type { Batch, VertexPulling } from '../gpu-scene/batches.ts';
import forwardCode from './forward.wgsl';
import gBufferCode from './gbuffer.wgsl';

/** The group of pull.wgsl. */
export const PULLED_GROUP = 3;

export const pulledLayout = perDevice((device) =>
  createLayout(device, Array(5).fill({ visibility: GPUShaderStage.VERTEX, buffer: { type: 'read-only-storage' } })),
);

/** It fills the place before `PULLED_GROUP` in a pass that has no use for it. */
export const emptyGroup = perDevice((device) => {
  const layout = createLayout(device, []);
  return { layout, group: device.createBindGroup({ layout, entries: [] }) };
});

export const pulling = perDevice((device): VertexPulling => ({
  forwardCode,
  gBufferCode,
  layouts: ([frame, maps, third = emptyGroup(device).layout]) => [frame, maps, third, pulledLayout(device)],
}));

const pulledBatches = new WeakMap<Batch, Batch>();

/** A batch as it is drawn by clusters. It inherits the rest, so it has whatever code arrives for the batch later. */
export function pulledBatch(device: GPUDevice, batch: Batch): Batch {
  if (!pulledBatches.has(batch)) {
    const own = { styleKey: `${batch.styleKey} pulled`, pulling: pulling(device) };
    pulledBatches.set(batch, Object.assign(Object.create(batch) as Batch, own));
  }
  return pulledBatches.get(batch) as Batch;
}
