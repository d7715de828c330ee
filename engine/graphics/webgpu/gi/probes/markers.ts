import { createGroup } from '../../device/bindings.ts';
import { perDevice, shaderModule } from '../../device/per-device.ts';
import { frameLayout } from '../../passes/forward-pipelines.ts';
import { HIDES_SKY, DEPTH_FORMAT, RADIANCE_FORMAT, MSAA_SAMPLES } from '../../passes/formats.ts';
import { layoutFor, READ, UNIFORM } from '../pipelines.ts';
import code from './markers.wgsl';
import type { ProbeStore } from './store.ts';

const markersOf = perDevice((device) => {
  const module = shaderModule(device, code);
  const layout = layoutFor(['VERTEX', 'FRAGMENT'], [UNIFORM, READ, READ])(device);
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
export function drawMarkers(device: GPUDevice, pass: GPURenderPassEncoder, { gi, grid, pool }: ProbeStore): void {
  const { layout, pipeline } = markersOf(device);
  const resources = [gi, grid, pool.probes].map((buffer) => ({ buffer }));
  pass.setPipeline(pipeline);
  pass.setBindGroup(1, createGroup(device, layout, resources));
  pass.draw(4, pool.capacity);
}
