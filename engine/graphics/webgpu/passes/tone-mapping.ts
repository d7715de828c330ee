import { curveOf, gainOf } from '../../raster/output/tone-mapping.ts';
import { CachedGroup, createGroup } from '../device/bindings.ts';
import { fullscreenPipeline } from '../device/fullscreen.ts';
import { perDeviceAndKey } from '../device/per-device.ts';
import type { Pass, PassFrame } from './pass.ts';
import { COLOR, EXPOSURE, OUTPUT } from './resources.ts';
import toneMappingCode from '../../raster/output/tone-mapping.wgsl';

/** Draws a view's colour into its viewport of the render target, with a shader that is bound as tone-mapping.wgsl is. */
export function outputPass(code: string, valuesOf: (frame: PassFrame) => number[]): Pass {
  const pipelineOf = perDeviceAndKey((device, key: `${GPUTextureFormat} ${number}`) => {
    const [format, curve] = key.split(' ');
    return fullscreenPipeline(device, code, format as GPUTextureFormat, { CURVE: Number(curve) });
  });
  return {
    stage: 'output',
    reads: [COLOR, EXPOSURE],
    writes: [OUTPUT],
    scalesWith: 'pixels',
    create({ memory }) {
      const { device } = memory;
      const gains = memory.buffer('gains', 48, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
      const cached = new CachedGroup();
      return {
        encode(frame) {
          const { look, color, uniformBuffer } = frame;
          const { texture, viewport } = OUTPUT.read(frame);
          const pipeline = pipelineOf(device, `${texture.format} ${curveOf(look)}`);
          const source = color.upscaled ?? color.view;
          const group = cached.get([pipeline, source], () =>
            createGroup(device, pipeline.getBindGroupLayout(0), [{ buffer: uniformBuffer }, { buffer: gains }, source]),
          );
          device.queue.writeBuffer(gains, 0, Float32Array.from(valuesOf(frame)));

          const loadOp = frame.isFirst ? 'clear' : 'load';
          const pass = frame.encoder.beginRenderPass({
            ...frame.timer.pass('toneMapping'),
            colorAttachments: [{ view: texture.createView(), loadOp, clearValue: [0, 0, 0, 1], storeOp: 'store' }],
          });
          pass.setViewport(...viewport, 0, 1);
          pass.setPipeline(pipeline);
          pass.setBindGroup(0, group);
          pass.draw(3);
          pass.end();
        },
        dispose: () => memory.free(gains),
      };
    },
  };
}

export const toneMappingPass = outputPass(toneMappingCode, (frame) => [gainOf(frame)]);
