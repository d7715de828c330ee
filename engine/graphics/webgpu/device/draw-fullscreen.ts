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
