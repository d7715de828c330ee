import { createGroup, createLayout } from '../../device/bindings.ts';
import { computePipeline } from '../../device/compute.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { perDevice, perDeviceAndKey, shaderModule } from '../../device/per-device.ts';
import type { GpuTimer } from '../../device/timer.ts';
import { mapsLayout } from '../../gpu-scene/map-group.ts';
import { MapSet } from '../../gpu-scene/map-set.ts';
import { mapsKey } from '../../../materials/maps-key.ts';
import code from './capture.wgsl';
import { CARD_MAPS, type CardCapture, type CardPart } from './card-set.ts';
import type { PageBatch } from './page-batch.ts';
import { PAGE_SIDE, TEXEL_SAMPLES } from './plan/layout.ts';
import resolveCode from './resolve.wgsl';

const SIDE = PAGE_SIDE * TEXEL_SAMPLES;
const COLUMNS = 32;
const [SAMPLE_FORMAT, DEPTH_FORMAT] = ['rgba32uint', 'depth32float'] as const;

const layoutOf = perDevice((device) => {
  const storage = { buffer: { type: 'read-only-storage' } } as const;
  return createLayout(device, [storage, storage]);
});

const pipelineOf = perDeviceAndKey((device, capture: CardCapture) => {
  const module = shaderModule(device, code);
  const [vertex, fragment] = capture === 'raster' ? ['placeCorner', 'rasterSample'] : ['coverPage', 'castSample'];
  return device.createRenderPipeline({
    label: 'cards',
    layout: device.createPipelineLayout({ bindGroupLayouts: [layoutOf(device), mapsLayout(device)] }),
    vertex: { module, entryPoint: vertex },
    fragment: { module, entryPoint: fragment, targets: [{ format: SAMPLE_FORMAT }] },
    depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: 'less' },
  });
});

/** Fills a batch's pages of the atlas. It submits its own work, so that all it needs can be freed at once. */
export function capturePages(memory: GpuMemory, timer: GpuTimer, batch: PageBatch, atlas: GPUBuffer): void {
  const { device } = memory;
  const [corners, draws, pages] = [batch.corners, batch.records, Uint32Array.from(batch.pages)].map((data) => {
    const buffer = memory.buffer('card capture', data.byteLength, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST);
    device.queue.writeBuffer(buffer, 0, data);
    return buffer;
  });
  const [samples, depths] = [SAMPLE_FORMAT, DEPTH_FORMAT].map((format) =>
    memory.texture({
      label: 'card samples',
      size: [SIDE * COLUMNS, SIDE * Math.ceil(batch.pages.length / COLUMNS)],
      format,
      usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING,
    }),
  );
  const mapSets = new Map<string, MapSet>();
  const groups = new Map<CardPart, GPUBindGroup>();
  for (const { part } of batch.draws) {
    if (groups.has(part)) continue;
    const key = mapsKey(part.material);
    const maps = mapSets.get(key) ?? new MapSet(device, part.material, CARD_MAPS);
    mapSets.set(key, maps);
    groups.set(part, maps.group);
  }

  const encoder = device.createCommandEncoder();
  const sampling = encoder.beginRenderPass({
    ...timer.pass('cards'),
    colorAttachments: [{ view: samples.createView(), loadOp: 'clear', storeOp: 'store' }],
    depthStencilAttachment: {
      view: depths.createView(),
      depthClearValue: 1,
      depthLoadOp: 'clear',
      depthStoreOp: 'discard',
    },
  });
  sampling.setBindGroup(0, createGroup(device, layoutOf(device), [corners, draws]));
  batch.draws.forEach(({ page, set, part, firstCorner, cornerEnd }, index) => {
    const [x, y] = [SIDE * (page % COLUMNS), SIDE * Math.floor(page / COLUMNS)];
    sampling.setViewport(x, y, SIDE, SIDE, 0, 1);
    sampling.setScissorRect(x, y, SIDE, SIDE);
    sampling.setPipeline(pipelineOf(device, set.capture));
    sampling.setBindGroup(1, groups.get(part));
    if (set.capture === 'raster') sampling.draw(cornerEnd - firstCorner, 1, firstCorner, index);
    else sampling.draw(3, 1, 0, index);
  });
  sampling.end();

  const pipeline = computePipeline(device, resolveCode, 'resolvePages');
  const resolving = encoder.beginComputePass(timer.pass('cards'));
  resolving.setPipeline(pipeline);
  resolving.setBindGroup(0, createGroup(device, pipeline.getBindGroupLayout(0), [samples.createView(), pages, atlas]));
  resolving.dispatchWorkgroups(batch.pages.length);
  resolving.end();
  device.queue.submit([encoder.finish()]);

  memory.free(corners, draws, pages, samples, depths);
  for (const maps of mapSets.values()) maps.dispose();
}
