import { createGroup } from '../../device/bindings.ts';
import { perDevice, shaderModule } from '../../device/per-device.ts';
import { frameLayout } from '../../passes/forward-pipelines.ts';
import { HIDES_SKY, DEPTH_FORMAT, RADIANCE_FORMAT, MSAA_SAMPLES } from '../../passes/frame.ts';
import { POOL } from './constants.ts';
import code from './markers.wgsl';
import { entriesFor, READ, UNIFORM } from './pipelines.ts';
import type { ProbeStore } from './store.ts';

const markersOf = perDevice((device) => {
  const module = shaderModule(device, code);
  const entries = entriesFor(GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT, [UNIFORM, READ, READ]);
  const layout = device.createBindGroupLayout({ entries });
  const pipeline = device.createRenderPipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: [frameLayout(device), layout] }),
    vertex: { module },
    primitive: { topology: 'triangle-strip' },
    depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: 'greater-equal' },
    multisample: { count: MSAA_SAMPLES, alphaToCoverageEnabled: true },
    fragment: { module, targets: [{ format: RADIANCE_FORMAT, blend: HIDES_SKY }] },
  });
  return { layout, pipeline };
});

/** Draws markers.wgsl in the forward pass. */
export function drawMarkers(device: GPUDevice, pass: GPURenderPassEncoder, { gi, grid, probes }: ProbeStore): void {
  const { layout, pipeline } = markersOf(device);
  const resources = [gi, grid, probes].map((buffer) => ({ buffer }));
  pass.setPipeline(pipeline);
  pass.setBindGroup(1, createGroup(device, layout, resources));
  pass.draw(4, POOL);
}
