import { createLayout } from '../../device/bindings.ts';
import { extendShader } from '../../device/extend-shader.ts';
import { perDevice, perDeviceAndKey, shaderModule } from '../../device/per-device.ts';
import type { Batch, VertexPulling } from '../../gpu-scene/batches.ts';
import { mapsLayout } from '../../gpu-scene/map-group.ts';
import { vertexLayouts } from '../../gpu-scene/primitives.ts';
import { coverageConstants } from '../../../raster/shading/coverage.ts';
import { frameLayout } from '../forward-pipelines.ts';
import { DEPTH_FORMAT } from '../formats.ts';
import code from './draw.wgsl';

/** Depth and normals, then motion. */
export const GBUFFER_FORMATS = ['rg32uint', 'rgba16float'] as const;
/** The vertex buffer after a mesh's own, which has its positions in the last frame. */
export const LAST_POSITIONS = 5;

const TARGETS = GBUFFER_FORMATS.map((format) => ({ format }));

export const motionLayout = perDevice((device) => createLayout(device, [{ buffer: { type: 'read-only-storage' } }]));

type Variant = [doubleSided: boolean, mirrored: boolean, details: boolean, constants: Record<string, number>];

function createPipeline(device: GPUDevice, key: string, pulling?: VertexPulling): GPURenderPipeline {
  const [doubleSided, mirrored, details, constants] = JSON.parse(key) as Variant;
  const module = shaderModule(device, pulling ? extendShader(code, pulling.gBufferCode) : code);
  const own = vertexLayouts(details);
  const last = { arrayStride: 12, attributes: [{ shaderLocation: 8, offset: 0, format: 'float32x3' as const }] };
  const buffers = pulling ? [] : [...own, ...Array<null>(LAST_POSITIONS - own.length).fill(null), last];
  const bindGroupLayouts = [frameLayout(device), mapsLayout(device), motionLayout(device)];
  return device.createRenderPipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: pulling?.layouts(bindGroupLayouts) ?? bindGroupLayouts }),
    vertex: { module, entryPoint: details ? 'detailedDrawn' : 'plainDrawn', buffers },
    primitive: { cullMode: doubleSided ? 'none' : 'back', frontFace: mirrored ? 'cw' : 'ccw' },
    depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: 'greater-equal' },
    fragment: { module, entryPoint: 'surfaceTexel', targets: TARGETS, constants },
  });
}

const pipelinesBy = perDeviceAndKey<VertexPulling | undefined, Map<string, GPURenderPipeline[]>>(() => new Map());

/** What draws a batch into the G-buffer. Lines and points are left out, as they have no surface. */
export function gBufferPipelines(device: GPUDevice, { style, pulling }: Batch): GPURenderPipeline[] {
  if (style.mode !== 'triangles') return [];
  // A mesh's details are needed only for their alpha, so most styles can share a pipeline.
  const details = style.details && style.alphaMode !== 'opaque';
  const constants = coverageConstants(details ? style : { ...style, maps: [] });
  const key = JSON.stringify([style.doubleSided, style.mirrored, details, constants] satisfies Variant);
  const made = pipelinesBy(device, pulling);
  if (!made.has(key)) made.set(key, [createPipeline(device, key, pulling)]);
  return made.get(key) as GPURenderPipeline[];
}

/** Writes the sky's motion vectors wherever nothing was drawn. */
export const skyMotionPipeline = perDevice((device) => {
  const module = shaderModule(device, code);
  // The sky has no maps, so the motion's group stands in for theirs.
  const bindGroupLayouts = [frameLayout(device), motionLayout(device), motionLayout(device)];
  return device.createRenderPipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts }),
    vertex: { module, entryPoint: 'fullscreen' },
    depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: false, depthCompare: 'equal' },
    fragment: { module, entryPoint: 'skyTexel', targets: TARGETS },
  });
});
