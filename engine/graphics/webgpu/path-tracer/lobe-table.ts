import { createGroup } from '../device/bindings.ts';
import { drawFullscreen } from '../device/draw-fullscreen.ts';
import { fullscreenPipeline } from '../device/fullscreen.ts';
import { perDevice } from '../device/per-device.ts';
import { LOBE_TABLE_SIDE } from './constants.ts';
import code from './lobe-table.wgsl';

const FORMAT = 'rg16float';

/** The albedo of the glossy lobe. */
export const lobeTable = perDevice((device) => {
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT;
  const view = device
    .createTexture({ label: 'lobe albedo', size: [LOBE_TABLE_SIDE, LOBE_TABLE_SIDE], format: FORMAT, usage })
    .createView();
  const pipeline = fullscreenPipeline(device, code, FORMAT);
  const encoder = device.createCommandEncoder();
  drawFullscreen(encoder, view, pipeline, createGroup(device, pipeline.getBindGroupLayout(0), []));
  device.queue.submit([encoder.finish()]);
  return view;
});
