import type { Pass } from '../pass.ts';
import { FOG_BYTES, fogValues } from '../../../raster/fog/air.ts';
import code from '../../../raster/fog/fog.wgsl';

/** Lays fog over the forward shader. */
export const fogPass: Pass = {
  stage: 'lighting',
  reads: [],
  writes: [],
  scalesWith: 'scene',
  feature: 'fog',
  when: ({ view }) => view === 'lit' || view === 'probes',
  create({ memory }) {
    const buffer = memory.buffer('fog', FOG_BYTES, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
    return {
      encode(frame) {
        memory.device.queue.writeBuffer(buffer, 0, fogValues(frame));
        frame.shaderExtensions.push({
          code,
          bindings: [{ binding: 10, layout: { buffer: {} }, resource: { buffer } }],
        });
      },
      dispose: () => memory.free(buffer),
    };
  },
};
