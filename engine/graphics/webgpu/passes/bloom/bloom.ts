// Bloom by a pyramid that is filtered on the way down and on the way up (Jimenez, "Next generation post processing in
// Call of Duty: Advanced Warfare", 2014).
import type { Exposure } from '../../../exposure/exposure.ts';
import { LIGHT_VIEWS } from '../../../look.ts';
import { createGroup, createLayout } from '../../device/bindings.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { perDevice, shaderModule } from '../../device/per-device.ts';
import { bloomValues } from '../../../raster/bloom/values.ts';
import { RADIANCE_FORMAT } from '../formats.ts';
import type { Pass, PassFrame, PassInstance } from '../pass.ts';
import { COLOR } from '../resources.ts';
import code from '../../../raster/bloom/bloom.wgsl';
import { levelWeights } from '../../../raster/bloom/level-weights.ts';

const MIX: GPUBlendComponent = { srcFactor: 'constant', dstFactor: 'one-minus-constant' };

const stepsOf = perDevice((device) => {
  const module = shaderModule(device, code);
  const groupLayout = createLayout(device, [{ texture: {} }, { sampler: {} }, { buffer: {} }, { texture: {} }]);
  const layout = device.createPipelineLayout({ bindGroupLayouts: [groupLayout] });
  const step = (entryPoint: string, blend?: GPUBlendState): GPURenderPipeline =>
    device.createRenderPipeline({
      layout,
      vertex: { module },
      fragment: { module, entryPoint, targets: [{ format: RADIANCE_FORMAT, blend }] },
    });
  return {
    groupLayout,
    sampler: device.createSampler({ minFilter: 'linear', magFilter: 'linear' }),
    take: step('takeBright'),
    halve: step('halveGlow'),
    double: step('doubleGlow', { color: MIX, alpha: MIX }),
    add: step('addGlow'),
  };
});

class Bloom implements PassInstance {
  readonly #values: GPUBuffer;
  /** A copy of the picture, and then the pyramid. The colour buffer's own spare would outlive this pass. */
  #textures: GPUTexture[] = [];
  #drawn: { exposure: Exposure; value: number } | undefined;

  constructor(private readonly memory: GpuMemory) {
    this.#values = memory.buffer('bloom', 32, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
  }

  /** What is bright depends on the exposure, which a meter changes with no other change. */
  get stale(): boolean {
    return this.#drawn?.exposure.value !== this.#drawn?.value;
  }

  encode(frame: PassFrame): void {
    const { device } = this.memory;
    const { encoder, timer, color, exposure, viewpoint } = frame;
    const weights = levelWeights(viewpoint.height);
    this.#resize(viewpoint.width, viewpoint.height, weights.length);
    const [picture, ...levels] = this.#textures.map((texture) => texture.createView());
    device.queue.writeBuffer(this.#values, 0, bloomValues(frame));
    this.#drawn = { exposure, value: exposure.value };

    const { groupLayout, sampler, take, halve, double, add } = stepsOf(device);
    encoder.copyTextureToTexture({ texture: color.texture }, { texture: this.#textures[0] }, [
      viewpoint.width,
      viewpoint.height,
    ]);
    const draw = (pipeline: GPURenderPipeline, from: GPUTextureView, view: GPUTextureView, share = 1): void => {
      const loadOp = pipeline === double ? 'load' : 'clear';
      const pass = encoder.beginRenderPass({
        ...timer.pass('bloom'),
        colorAttachments: [{ view, loadOp, storeOp: 'store' }],
      });
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, createGroup(device, groupLayout, [from, sampler, { buffer: this.#values }, picture]));
      pass.setBlendConstant([share, share, share, share]);
      pass.draw(3);
      pass.end();
    };
    levels.forEach((level, i) => draw(i ? halve : take, levels[i - 1] ?? picture, level));
    // Each level becomes the weighted mean of itself and all that are coarser.
    for (let i = levels.length - 1, coarser = 0; i > 0; i--) {
      coarser += weights[i];
      draw(double, levels[i], levels[i - 1], coarser / (coarser + weights[i - 1]));
    }
    draw(add, levels[0], color.view);
  }

  dispose(): void {
    this.memory.free(this.#values, ...this.#textures);
  }

  #resize(width: number, height: number, count: number): void {
    const [copy] = this.#textures;
    if (copy?.width === width && copy.height === height) return;
    this.memory.free(...this.#textures);
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
    // They are not mipmaps, whose sizes round down and would lose the last row.
    this.#textures = Array.from({ length: count + 1 }, (_, level) => {
      const size = [width, height].map((side) => Math.ceil(side / 2 ** level));
      return this.memory.texture({ label: 'bloom', size, format: RADIANCE_FORMAT, usage });
    });
  }
}

export const bloomPass: Pass = {
  stage: 'post',
  reads: [COLOR],
  writes: [COLOR],
  scalesWith: 'pixels',
  feature: 'bloom',
  when: ({ view }) => LIGHT_VIEWS.includes(view),
  create: ({ memory }) => new Bloom(memory),
};
