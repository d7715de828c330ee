import { createGroup } from '../../device/bindings.ts';
import { drawFullscreen } from '../../device/draw-fullscreen.ts';
import { fullMipCount, generateMipmaps } from '../../device/mipmaps.ts';
import { perDeviceAndKey, shaderModule } from '../../device/per-device.ts';
import code from '../../../raster/maps/pack-roughness.wgsl';

const format = 'rgba8unorm';

const pipelineFor = perDeviceAndKey((device, replaces: boolean) => {
  const module = shaderModule(device, code);
  const fragment = { module, targets: [{ format } as const], constants: { REPLACES: Number(replaces) } };
  return device.createRenderPipeline({ layout: 'auto', vertex: { module }, fragment });
});

/** A copy of a roughness map. If it is grey, its blue is that of the map that it replaces, or else 1. */
export function packRoughness(device: GPUDevice, image: GPUTexture, replaced?: GPUTexture): GPUTexture {
  const sources = [image, replaced ?? image];
  const [width, height] = (['width', 'height'] as const).map((side) => Math.max(sources[0][side], sources[1][side]));
  const texture = device.createTexture({
    label: 'image',
    size: [width, height],
    format,
    mipLevelCount: fullMipCount(width, height),
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT,
  });
  const pipeline = pipelineFor(device, Boolean(replaced));
  const sampler = device.createSampler({ minFilter: 'linear', magFilter: 'linear' });
  const views = sources.map((source) => source.createView());
  const group = createGroup(device, pipeline.getBindGroupLayout(0), [...views, sampler]);
  const encoder = device.createCommandEncoder();
  drawFullscreen(encoder, texture.createView({ mipLevelCount: 1 }), pipeline, group);
  device.queue.submit([encoder.finish()]);
  generateMipmaps(device, texture);
  return texture;
}
