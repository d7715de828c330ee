import { shaderModule } from './per-device.ts';

/** For a shader that imports fullscreen.wgsl and has one fragment entry point. */
export function fullscreenPipeline(
  device: GPUDevice,
  code: string,
  format: GPUTextureFormat,
  constants: Record<string, number> = {},
): GPURenderPipeline {
  const module = shaderModule(device, code);
  return device.createRenderPipeline({
    layout: 'auto',
    vertex: { module },
    fragment: { module, targets: [{ format }], constants },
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
