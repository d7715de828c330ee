import { createGroup } from '../../device/bindings.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { fullMipCount } from '../../device/mipmaps.ts';
import { perDevice, shaderModule } from '../../device/per-device.ts';
import { blankTexture } from '../../gpu-scene/map-group.ts';
import type { ForwardShader } from '../forward-pipelines.ts';
import { RADIANCE_FORMAT } from '../formats.ts';
import type { PassFrame, ShaderExtension } from '../pass.ts';
import { Binding } from '../../../raster/see-through/constants.ts';
import halveCode from '../../../raster/see-through/halve.wgsl';
import code from '../../../raster/see-through/see-through.wgsl';

const LAYERS = [0, 1];

const halvePipeline = perDevice((device) => {
  const module = shaderModule(device, halveCode);
  const targets = LAYERS.map(() => ({ format: RADIANCE_FORMAT }) as const);
  return device.createRenderPipeline({ layout: 'auto', vertex: { module }, fragment: { module, targets } });
});

/** The textures of backdrop.wgsl, for one view. */
export class Backdrop {
  #texture: GPUTexture | null = null;

  constructor(private readonly memory: GpuMemory) {}

  /** see-through.wgsl, with the backdrop as it was last taken. */
  get extension(): ShaderExtension {
    const resource = (this.#texture ?? blankTexture(this.memory.device)).createView({ dimension: '2d-array' });
    const layout = { texture: { viewDimension: '2d-array' } } as const;
    return { code, bindings: [{ binding: Binding.backdrop, layout, resource }] };
  }

  /** Copies the picture so far. The forward pass must have ended, and kept its samples. */
  take({ encoder, timer, color }: PassFrame, shader: ForwardShader): void {
    const { device } = this.memory;
    const texture = this.fit(color.texture);
    const begin = (baseMipLevel: number): GPURenderPassEncoder =>
      encoder.beginRenderPass({
        ...(baseMipLevel < 2 && timer.pass('backdrop')),
        colorAttachments: LAYERS.map((baseArrayLayer) => ({
          view: texture.createView({ dimension: '2d', baseMipLevel, mipLevelCount: 1, baseArrayLayer }),
          loadOp: 'clear',
          storeOp: 'store',
        })),
      });

    const bindings = [
      { binding: Binding.color, layout: { texture: {} }, resource: color.view },
      {
        binding: Binding.depth,
        layout: { texture: { sampleType: 'depth', multisampled: true } },
        resource: color.depth,
      },
    ] as const;
    const copy = begin(0);
    shader.with({ code, bindings }).fill(copy, 'copyBackdrop', {}, LAYERS.length);
    copy.end();

    const pipeline = halvePipeline(device);
    const sampler = device.createSampler({ minFilter: 'linear', magFilter: 'linear' });
    for (let level = 1; level < texture.mipLevelCount; level++) {
      const larger = texture.createView({ baseMipLevel: level - 1, mipLevelCount: 1 });
      const pass = begin(level);
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, createGroup(device, pipeline.getBindGroupLayout(0), [larger, sampler]));
      pass.draw(3);
      pass.end();
    }
  }

  free(): void {
    this.memory.free(this.#texture);
    this.#texture = null;
  }

  /** Call it before any of a frame's commands name the backdrop, since it may be replaced. */
  fit({ width, height }: GPUTexture): GPUTexture {
    if (this.#texture?.width !== width || this.#texture.height !== height) this.free();
    return (this.#texture ??= this.memory.texture({
      label: 'backdrop',
      size: [width, height, LAYERS.length],
      mipLevelCount: fullMipCount(width, height),
      format: RADIANCE_FORMAT,
      usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING,
    }));
  }
}
