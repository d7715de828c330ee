import { createLayout } from '../../device/bindings.ts';
import { perDevice, perDeviceAndKey, shaderModule } from '../../device/per-device.ts';
import type { Batch, DrawStyle } from '../../gpu-scene/batches.ts';
import { mapsLayout } from '../../gpu-scene/map-group.ts';
import { vertexLayouts } from '../../gpu-scene/primitives.ts';
import { coverageConstants, materialConstants } from '../coverage.ts';
import { frameLayout } from '../forward-pipelines.ts';
import { DEPTH_FORMAT } from '../frame.ts';
import code from './draw.wgsl';

/** Depth and normals, then roughness, then motion. A G-buffer that is not full has only the first. */
export const GBUFFER_FORMATS = ['rg32uint', 'r8unorm', 'rg16float'] as const;

export const motionLayout = perDevice((device) => createLayout(device, [{ buffer: { type: 'read-only-storage' } }]));

const targetsOf = (isFull: boolean): GPUColorTargetState[] =>
  GBUFFER_FORMATS.slice(0, isFull ? undefined : 1).map((format) => ({ format }));

function createPipeline(device: GPUDevice, style: DrawStyle, details: boolean, isFull: boolean): GPURenderPipeline {
  const module = shaderModule(device, code);
  const prefix = details ? 'detailed' : 'plain';
  const bindGroupLayouts = [frameLayout(device), mapsLayout(device), ...(isFull ? [motionLayout(device)] : [])];
  return device.createRenderPipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts }),
    vertex: { module, entryPoint: `${prefix}Vertex`, buffers: vertexLayouts(details) },
    primitive: { cullMode: style.doubleSided ? 'none' : 'back', frontFace: style.mirrored ? 'cw' : 'ccw' },
    depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: 'greater-equal' },
    fragment: {
      module,
      entryPoint: prefix + (isFull ? 'Full' : 'DepthAndNormal'),
      targets: targetsOf(isFull),
      constants: constantsOf(style, details, isFull),
    },
  });
}

/** Older versions of WebKit refuse an override that the entry point does not use. */
function constantsOf(style: DrawStyle, details: boolean, isFull: boolean): Record<string, number> {
  if (isFull) return materialConstants(style);
  const constants = coverageConstants(style);
  return details ? constants : { ALPHA_MODE: constants.ALPHA_MODE };
}

/** Gives the pipeline that draws a batch into the G-buffer. Lines and points are left out, as they have no surface. */
export const gBufferPipelines = perDeviceAndKey((device, isFull: boolean) => {
  const byStyle = new Map<string, GPURenderPipeline[]>();
  const shared = new Map<string, GPURenderPipeline[]>();
  function create(style: DrawStyle): GPURenderPipeline[] {
    if (style.mode !== 'triangles') return [];
    // Depth and normals need a mesh's details only for their alpha, so most styles can share a pipeline.
    const details = style.details && (isFull || style.alphaMode !== 'opaque');
    const key = JSON.stringify([style.doubleSided, style.mirrored, details, constantsOf(style, details, isFull)]);
    if (!shared.has(key)) shared.set(key, [createPipeline(device, style, details, isFull)]);
    return shared.get(key) as GPURenderPipeline[];
  }
  return ({ style, styleKey }: Batch): GPURenderPipeline[] => {
    if (!byStyle.has(styleKey)) byStyle.set(styleKey, create(style));
    return byStyle.get(styleKey) as GPURenderPipeline[];
  };
});

/** Writes the sky's motion vectors wherever nothing was drawn. */
export const skyMotionPipeline = perDevice((device) => {
  const module = shaderModule(device, code);
  // The sky has no maps, so the motion's group stands in for theirs.
  const bindGroupLayouts = [frameLayout(device), motionLayout(device), motionLayout(device)];
  return device.createRenderPipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts }),
    vertex: { module, entryPoint: 'fullscreen' },
    depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: false, depthCompare: 'equal' },
    fragment: { module, entryPoint: 'skyFull', targets: targetsOf(true) },
  });
});
