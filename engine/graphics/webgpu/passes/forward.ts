import { LIGHT_VIEWS } from '../../look.ts';
import { blendSorted } from './blending.ts';
import { ForwardShader } from './forward-pipelines.ts';
import { DEPTH_FORMAT, MSAA_SAMPLES } from './frame.ts';
import type { Pass, PassFrame } from './pass.ts';
import { AMBIENT, COLOR, DRAWS, LIGHTS, SHADOW_MAPS } from './resources.ts';

const OPAQUE = [{}];

/** The sky shows wherever nothing opaque was drawn. */
const BEHIND_ALL: Partial<GPURenderPipelineDescriptor> = {
  depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: false, depthCompare: 'equal' },
  multisample: { count: MSAA_SAMPLES },
};

function drawOpaque(pass: GPURenderPassEncoder, frame: PassFrame, shader: ForwardShader): void {
  const { view } = frame.look;
  shader.draw(pass, DRAWS.read(frame).opaque, () => OPAQUE);
  if (LIGHT_VIEWS.includes(view) && view !== 'indirect') shader.fill(pass, 'background', BEHIND_ALL);
  for (const overlay of [AMBIENT.find(frame)?.overlay, ...frame.overlays]) {
    pass.setBindGroup(0, frame.group);
    overlay?.(pass);
  }
}

/** Shades what is opaque, then the sky, then what is seen through, with MSAA. */
export const forwardPass: Pass = {
  stage: 'shading',
  reads: [DRAWS, LIGHTS, SHADOW_MAPS, AMBIENT],
  writes: [COLOR],
  scalesWith: 'pixels',
  create: ({ memory: { device } }) => ({
    encode(frame) {
      const shader = new ForwardShader(device, frame, frame.shaderExtensions);
      const pass = frame.encoder.beginRenderPass({ ...frame.timer.pass('shading'), ...frame.color.attachments });
      drawOpaque(pass, frame, shader);
      shader.draw(pass, DRAWS.read(frame).seeThrough, (batch) =>
        blendSorted(batch, LIGHT_VIEWS.includes(frame.look.view)),
      );
      pass.end();
    },
  }),
};
