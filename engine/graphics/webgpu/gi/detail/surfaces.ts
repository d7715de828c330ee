import type { GpuMemory } from '../../device/memory.ts';
import { perDevice, shaderModule } from '../../device/per-device.ts';
import { coverageConstants } from '../../passes/coverage.ts';
import { frameLayout } from '../../passes/forward-pipelines.ts';
import { DEPTH_FORMAT } from '../../passes/frame.ts';
import type { LitFrame } from '../../passes/indirect-light.ts';
import type { Batch, DrawStyle } from '../../gpu-scene/batches.ts';
import { mapsLayout } from '../../gpu-scene/maps.ts';
import { vertexLayouts } from '../../gpu-scene/primitives.ts';
import code from './prepass.wgsl';

const FORMAT = 'rg32uint';

const prepassPipelines = perDevice((device) => {
  const module = shaderModule(device, code);
  const layout = device.createPipelineLayout({ bindGroupLayouts: [frameLayout(device), mapsLayout(device)] });

  function create(style: DrawStyle, details: boolean): GPURenderPipeline {
    const prefix = details ? 'detailed' : 'plain';
    const constants = coverageConstants(style);
    return device.createRenderPipeline({
      layout,
      vertex: { module, entryPoint: `${prefix}Vertex`, buffers: vertexLayouts(details) },
      primitive: { cullMode: style.doubleSided ? 'none' : 'back', frontFace: style.mirrored ? 'cw' : 'ccw' },
      depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: 'greater-equal' },
      fragment: {
        module,
        entryPoint: `${prefix}Fragment`,
        targets: [{ format: FORMAT }],
        // Older versions of WebKit refuse an override that the entry point does not use.
        constants: details ? constants : { ALPHA_MODE: constants.ALPHA_MODE },
      },
    });
  }

  const byStyle = new Map<string, GPURenderPipeline[]>();
  return ({ style }: Batch): GPURenderPipeline[] => {
    if (style.mode !== 'triangles') return [];
    const details = style.details && style.alphaMode !== 'opaque';
    const key = [style.doubleSided, style.mirrored, style.alphaMode, details && style.maps.includes('colorMap')].join();
    if (!byStyle.has(key)) byStyle.set(key, [create(style, details)]);
    return byStyle.get(key) as GPURenderPipeline[];
  };
});

/** The depth and the normal of the opaque surface in each pixel, for surfaces.wgsl. */
export class Surfaces {
  /** Replaced when the picture's size changes. */
  view: GPUTextureView;

  private words: GPUTexture;
  private depth: GPUTexture | null = null;

  constructor(private readonly memory: GpuMemory) {
    this.words = this.createTarget(FORMAT, [1, 1]);
    this.view = this.words.createView();
  }

  draw(frame: LitFrame): void {
    if (this.depth && !frame.changed) return;
    const { width, height } = frame.viewpoint;
    if (this.depth?.width !== width || this.depth.height !== height) {
      this.dispose();
      this.words = this.createTarget(FORMAT, [width, height]);
      this.depth = this.createTarget(DEPTH_FORMAT, [width, height]);
      this.view = this.words.createView();
    }
    const pass = frame.encoder.beginRenderPass({
      ...frame.timer.pass('surfaces'),
      colorAttachments: [{ view: this.view, loadOp: 'clear', storeOp: 'store' }],
      depthStencilAttachment: {
        view: this.depth.createView(),
        depthClearValue: 0,
        depthLoadOp: 'clear',
        depthStoreOp: 'discard',
      },
    });
    pass.setBindGroup(0, frame.group);
    frame.drawOpaque(pass, prepassPipelines(this.memory.device));
    pass.end();
  }

  dispose(): void {
    this.memory.free(this.words, this.depth);
  }

  private createTarget(format: GPUTextureFormat, size: number[]): GPUTexture {
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    return this.memory.texture({ label: 'surfaces', size, format, usage });
  }
}
