import { LIGHT_VIEWS } from '../../look.ts';
import { backgroundPipeline, forwardPipelines } from './forward-pipelines.ts';
import type { Pass, PassFrame } from './pass.ts';
import { AMBIENT, COLOR, DRAWS, LIGHTS, SHADOW_MAPS } from './resources.ts';

function shade(device: GPUDevice, frame: PassFrame): void {
  const { view } = frame.look;
  const [lights, draws, ambient] = [LIGHTS.read(frame), DRAWS.read(frame), AMBIENT.find(frame)];
  const shaded = LIGHT_VIEWS.includes(view);
  const panorama = shaded && Boolean(frame.sky.panorama);
  // Once a scene has had a lamp its shaders keep that code, so that a lamp which flickers does not switch them.
  const lamps = shaded ? lights.lamps : null;
  const traits = { view: view === 'probes' ? 'lit' : view, ...lights.suns.counts, lamps: lamps !== null, panorama };
  const [solid, blended] = [false, true].map((seeThrough) =>
    forwardPipelines(device, { ...traits, seeThrough }, ambient?.shader, lamps?.forwardCode),
  );

  const pass = frame.encoder.beginRenderPass({ ...frame.timer.pass('shading'), ...frame.color.attachments });
  pass.setBindGroup(0, frame.group);
  if (ambient) pass.setBindGroup(2, ambient.group);
  draws.list.encode(pass, draws.opaque, solid);
  ambient?.overlay?.(pass);
  if (shaded && view !== 'indirect') {
    pass.setPipeline(backgroundPipeline(device, panorama));
    pass.draw(3);
  }
  draws.list.encode(pass, draws.seeThrough, blended);
  pass.end();
}

/** Shades what is opaque, then the sky, then what is seen through, in one pass with MSAA. */
export const forwardPass: Pass = {
  stage: 'shading',
  reads: [DRAWS, LIGHTS, SHADOW_MAPS, AMBIENT],
  writes: [COLOR],
  scalesWith: 'pixels',
  create: ({ memory }) => ({ encode: (frame) => shade(memory.device, frame) }),
};
