import vertexCode from './fullscreen.wgsl';
import { shaderModule } from './per-device.ts';

/** For a shader with one fragment entry point, which may take the `uv` of fullscreen.wgsl at location 0. */
export function fullscreenPipeline(
  device: GPUDevice,
  code: string,
  format: GPUTextureFormat,
  constants: Record<string, number> = {},
): GPURenderPipeline {
  return device.createRenderPipeline({
    layout: 'auto',
    vertex: { module: shaderModule(device, vertexCode) },
    fragment: { module: shaderModule(device, code), targets: [{ format }], constants },
  });
}

/** One pass that fills a view. */
export function drawFullscreen(
  encoder: GPUCommandEncoder,
  view: GPUTextureView,
  pipeline: GPURenderPipeline,
  group: GPUBindGroup,
  descriptor: Partial<GPURenderPassDescriptor> = {},
): void {
  const pass = encoder.beginRenderPass({
    ...descriptor,
    colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }],
  });
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, group);
  pass.draw(3);
  pass.end();
}
