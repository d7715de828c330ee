import { createGroup } from '../../device/bindings.ts';
import { computePipeline } from '../../device/compute.ts';
import { drawFullscreen } from '../../device/draw-fullscreen.ts';
import vertexCode from '../../../raster/fullscreen.wgsl';
import { fullMipCount } from '../../device/mipmaps.ts';
import { perDeviceAndKey, shaderModule } from '../../device/per-device.ts';
import code from '../../../raster/maps/cut-out-mipmaps.wgsl';
import boostCode from './find-boost.wgsl';

/** The entry points, each with the format that it draws and the bindings that it uses. */
const STEPS = {
  pullImage: ['rgba16float', 0, 1, 2],
  pullLevel: ['rgba16float', 0, 2],
  pushLevel: ['rgba8unorm-srgb', 0, 1, 2, 3, 4],
  pushImage: ['rgba8unorm-srgb', 0, 1, 3],
  keepCoverage: ['r8unorm', 0],
} as const;

type Step = keyof typeof STEPS;

const pipelineFor = perDeviceAndKey((device, entryPoint: Step) =>
  device.createRenderPipeline({
    layout: 'auto',
    vertex: { module: shaderModule(device, vertexCode) },
    fragment: { module: shaderModule(device, code), entryPoint, targets: [{ format: STEPS[entryPoint][0] }] },
  }),
);

/** Every device can bind a buffer from a multiple of this many bytes. */
const STRIDE = 256;

export interface CutOutTextures {
  readonly color: GPUTexture;
  /** For a masked surface, the share of each texel that shows. Its first level is the second of `color`. */
  readonly coverage?: GPUTexture;
}

const levelOf = (texture: GPUTexture, baseMipLevel: number): GPUTextureView =>
  texture.createView({ baseMipLevel, mipLevelCount: 1 });

/**
 * Copies a colour map of two texels or more, with mipmaps in which clear texels have no say in the colour. With a
 * `cutoff` over 0, as much of each level passes it as of the first.
 */
export function cutOutMipmaps(device: GPUDevice, image: GPUTexture, cutoff: number): CutOutTextures {
  const sizeOf = (level: number): number[] => [image.width >> level || 1, image.height >> level || 1];
  const count = fullMipCount(image.width, image.height);
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT;
  const pyramid = (step: Step, first: number): GPUTexture =>
    device.createTexture({
      label: 'image',
      size: sizeOf(first),
      format: STEPS[step][0],
      mipLevelCount: count - first,
      usage,
    });
  const [color, sums] = [pyramid('pushImage', 0), pyramid('pullImage', 1)];
  const coverage = cutoff ? pyramid('keepCoverage', 1) : undefined;

  const { UNIFORM, STORAGE, COPY_DST } = GPUBufferUsage;
  const [jobs, boosts] = [UNIFORM | COPY_DST, STORAGE].map((usage) =>
    device.createBuffer({ size: count * STRIDE, usage }),
  );
  const partOf = (buffer: GPUBuffer, level: number): GPUBufferBinding => ({ buffer, offset: level * STRIDE, size: 16 });
  const sampler = device.createSampler({ minFilter: 'linear', magFilter: 'linear' });
  const encoder = device.createCommandEncoder();

  function draw(step: Step, level: number, source: GPUTextureView, target: GPUTextureView): void {
    const pipeline = pipelineFor(device, step);
    // The last level has none after it, and needs none unless nothing shows at all.
    const coarser = level + 1 < count ? levelOf(color, level + 1) : source;
    const resources = [source, sampler, partOf(jobs, level), coarser, partOf(boosts, level)];
    const [, ...bindings] = STEPS[step];
    const entries = bindings.map((binding) => ({ binding, resource: resources[binding] }));
    const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
    drawFullscreen(encoder, target, pipeline, group);
  }

  function findBoost(level: number, sum: GPUTextureView): void {
    const pipeline = computePipeline(device, boostCode, 'findBoost');
    const resources = [sum, partOf(jobs, level), partOf(boosts, level)];
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, createGroup(device, pipeline.getBindGroupLayout(0), resources));
    pass.dispatchWorkgroups(1);
    pass.end();
  }

  for (let level = 1; level < count; level++) {
    device.queue.writeBuffer(jobs, level * STRIDE, Float32Array.of(cutoff, 0, ...sizeOf(level)));
    const sum = levelOf(sums, level - 1);
    if (level === 1) draw('pullImage', level, levelOf(image, 0), sum);
    else draw('pullLevel', level, levelOf(sums, level - 2), sum);
    if (!coverage) continue;
    draw('keepCoverage', level, sum, levelOf(coverage, level - 1));
    findBoost(level, sum);
  }
  for (let level = count - 1; level > 0; level--)
    draw('pushLevel', level, levelOf(sums, level - 1), levelOf(color, level));
  draw('pushImage', 0, levelOf(image, 0), levelOf(color, 0));
  device.queue.submit([encoder.finish()]);
  for (const scratch of [sums, jobs, boosts]) scratch.destroy();
  return { color, coverage };
}
