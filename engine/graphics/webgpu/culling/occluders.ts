import { perDeviceAndKey, shaderModule } from '../device/per-device.ts';
import type { Batch } from '../gpu-scene/batches.ts';
import { mapsLayout } from '../gpu-scene/map-group.ts';
import { vertexLayouts } from '../gpu-scene/primitives.ts';
import type { VisibleDraws } from '../passes/draw-list.ts';
import { frameLayout } from '../passes/forward-pipelines.ts';
import { DEPTH_FORMAT, MSAA_SAMPLES } from '../passes/formats.ts';
import type { PassFrame } from '../passes/pass.ts';
import code from './occluders.wgsl';
import { emptyGroup, pulling } from './pulling.ts';

/** What may have holes hides nothing for certain. */
export const isOccluder = ({ style }: Batch): boolean => style.coverage === 'opaque' && style.mode === 'triangles';

const [DOUBLE_SIDED, MIRRORED, PULLED] = [1, 2, 4];

/** In the last bits of a depth. A surface then passes against its own, even where another shader rounds it otherwise. */
const BIAS = -16;

const pipelinesOf = perDeviceAndKey((device, kind: number) => {
  const layouts = [frameLayout(device), mapsLayout(device)];
  const isPulled = kind & PULLED;
  return [
    device.createRenderPipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: isPulled ? pulling(device).layouts(layouts) : layouts }),
      vertex: {
        module: shaderModule(device, code),
        entryPoint: isPulled ? 'pulledOccluder' : 'wholeOccluder',
        buffers: isPulled ? [] : vertexLayouts(false),
      },
      primitive: { cullMode: kind & DOUBLE_SIDED ? 'none' : 'back', frontFace: kind & MIRRORED ? 'cw' : 'ccw' },
      depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: 'greater', depthBias: BIAS },
      multisample: { count: MSAA_SAMPLES },
    }),
  ];
});

/** Draws their depth into the forward pass's own depth buffer. */
export function drawOccluders(device: GPUDevice, frame: PassFrame, { list, opaque }: VisibleDraws): void {
  const pass = frame.encoder.beginRenderPass({
    ...frame.color.attachments('clear', 'store'),
    ...frame.timer.pass('occluders'),
    colorAttachments: [],
  });
  pass.setBindGroup(0, frame.group);
  pass.setBindGroup(2, emptyGroup(device).group);
  list.encode(
    pass,
    opaque.filter(({ batch }) => isOccluder(batch)),
    ({ style, pulling: isPulled }) =>
      pipelinesOf(
        device,
        (style.doubleSided ? DOUBLE_SIDED : 0) | (style.mirrored ? MIRRORED : 0) | (isPulled ? PULLED : 0),
      ),
  );
  pass.end();
}
