import { LIGHT_VIEWS } from '../../look.ts';
import { farSideFirst } from './blending.ts';
import { BRIGHTEST } from '../../raster/constants.ts';
import { ForwardShader } from './forward-pipelines.ts';
import { FRAME } from '../../raster/frame.ts';
import { DEPTH_FORMAT, MSAA_SAMPLES } from './formats.ts';
import { SEE_THROUGH } from './lazy-see-through.ts';
import type { Pass, PassContext, PassFrame, PassInstance } from './pass.ts';
import { AMBIENT, COLOR, DRAWS, LIGHTS, SHADOW_MAPS } from './resources.ts';
import type { SeeThrough } from './see-through/see-through.ts';

const OPAQUE = [{}];

/** The sky shows wherever nothing opaque was drawn. */
const BEHIND_ALL: Partial<GPURenderPipelineDescriptor> = {
  depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: false, depthCompare: 'equal' },
  multisample: { count: MSAA_SAMPLES },
};

const showsSky = ({ look: { view } }: PassFrame): boolean => LIGHT_VIEWS.includes(view) && view !== 'indirect';

/** A background of one colour is cleared to, which costs far less than drawing it. An extension, such as fog, may vary it. */
function flatBackground(frame: PassFrame): number[] | undefined {
  const { uniforms, look, color } = frame;
  const at = uniforms[FRAME.background + 3] ? FRAME.background : Array.isArray(look.sky) && FRAME.skyHorizon;
  if (!at || !showsSky(frame) || frame.shaderExtensions.length) return undefined;
  return [...uniforms.slice(at, at + 3).map((value) => Math.min(value * color.preExposure, BRIGHTEST)), 1];
}

function drawOpaque(pass: GPURenderPassEncoder, frame: PassFrame, shader: ForwardShader): void {
  shader.draw(pass, DRAWS.read(frame).opaque, () => OPAQUE);
  if (showsSky(frame) && !frame.color.clearValue) shader.fill(pass, 'background', BEHIND_ALL);
  for (const overlay of [AMBIENT.find(frame)?.overlay, ...frame.overlays]) {
    pass.setBindGroup(0, frame.group);
    overlay?.(pass);
  }
}

class ForwardShading implements PassInstance {
  #seeThrough: SeeThrough | undefined;

  constructor(private readonly context: PassContext) {}

  get stale(): boolean | undefined {
    return this.#seeThrough?.stale;
  }

  encode(frame: PassFrame): void {
    const { memory, gpuScene, scene } = this.context;
    frame.color.clearValue = flatBackground(frame);
    const shader = new ForwardShader(memory.device, frame, frame.shaderExtensions);
    const draws = DRAWS.read(frame).seeThrough;
    const isShaded = LIGHT_VIEWS.includes(frame.look.view);
    const Code = isShaded && draws.length > 0 && SEE_THROUGH.code.current;
    if (Code) {
      this.#seeThrough ??= new Code(memory, gpuScene, () => scene.requestFrame());
      return this.#seeThrough.encode(frame, shader, (pass) => drawOpaque(pass, frame, shader));
    }
    this.#seeThrough?.rest(isShaded);
    const pass = frame.encoder.beginRenderPass({ ...frame.timer.pass('shading'), ...frame.color.attachments() });
    drawOpaque(pass, frame, shader);
    shader.draw(pass, draws, (batch) => (batch.style.coverage === 'glass' && !isShaded ? OPAQUE : farSideFirst(batch)));
    pass.end();
  }

  submitted(): void {
    this.#seeThrough?.submitted();
  }

  async prepared(): Promise<void> {
    return this.#seeThrough?.counting;
  }

  dispose(): void {
    this.#seeThrough?.rest(false);
  }
}

/** Shades what is opaque, then the sky, then what is seen through, with MSAA. */
export const forwardPass: Pass = {
  stage: 'shading',
  reads: [DRAWS, LIGHTS, SHADOW_MAPS, AMBIENT],
  writes: [COLOR],
  scalesWith: 'pixels',
  create: (context) => new ForwardShading(context),
};
