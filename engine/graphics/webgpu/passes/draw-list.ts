import { CulledList } from '../../raster/scene/culled-list.ts';
import { GrowingBuffer, type GpuMemory } from '../device/memory.ts';
import type { Batch, Draw, GpuResources } from '../gpu-scene/batches.ts';
import type { GpuScene } from '../gpu-scene/gpu-scene.ts';

export type { Draw };

/** What one view can see. */
export interface VisibleDraws {
  /** The list that encodes them. */
  readonly list: Pick<DrawList, 'slotsOf' | 'encode'>;
  readonly opaque: readonly Draw[];
  readonly seeThrough: readonly Draw[];
}

/** Encodes the draws that it has culled. */
export class DrawList extends CulledList<GpuResources> {
  constructor(memory: GpuMemory, gpuScene: GpuScene) {
    super(new GrowingBuffer(memory, 'visible instances', GPUBufferUsage.VERTEX), gpuScene);
  }

  encode(
    pass: GPURenderPassEncoder,
    draws: readonly Draw[],
    pipelinesOf: (batch: Batch) => readonly GPURenderPipeline[],
    withExtensions = false,
  ): void {
    let boundPipeline, boundMaps, boundBuffers;
    pass.setVertexBuffer(0, this.gpu.buffer);
    for (const { batch, first, count, issue } of draws) {
      const { buffers } = batch;
      const maps = (withExtensions && batch.extended) || batch.maps;
      if (maps !== boundMaps) pass.setBindGroup(1, (boundMaps = maps).group);
      if (buffers !== boundBuffers) {
        boundBuffers = buffers;
        pass.setVertexBuffer(1, buffers.positions);
        pass.setVertexBuffer(2, buffers.normals);
        if (buffers.details) {
          pass.setVertexBuffer(3, buffers.details);
          pass.setVertexBuffer(4, buffers.details, buffers.laterUvs);
        }
        pass.setIndexBuffer(buffers.indices, buffers.indexFormat);
      }
      for (const pipeline of pipelinesOf(batch)) {
        if (pipeline !== boundPipeline) pass.setPipeline((boundPipeline = pipeline));
        if (issue) issue(pass);
        else pass.drawIndexed(buffers.indexCount, count, 0, 0, first);
      }
    }
  }
}
