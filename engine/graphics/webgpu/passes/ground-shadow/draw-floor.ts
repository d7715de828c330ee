import { sunsOnFloor } from '../../../raster/ground-shadow/floor.ts';
import { extendShader } from '../../device/extend-shader.ts';
import { perDeviceAndKey, shaderModule } from '../../device/per-device.ts';
import { frameLayouts } from '../forward-pipelines.ts';
import plainCode from '../../../raster/shading/forward.wgsl';
import { DEPTH_FORMAT, MSAA_SAMPLES, RADIANCE_FORMAT } from '../formats.ts';
import type { PassFrame } from '../pass.ts';
import { LIGHTS } from '../resources.ts';
import floorCode from '../../../raster/ground-shadow/draw-floor.wgsl';
import { FLOOR_BINDING } from './occlusion-map.ts';

const OCCLUSION_BINDING = 12;
const MULTIPLY: GPUBlendComponent = { srcFactor: 'zero', dstFactor: 'src' };

const pipelinesByCode = perDeviceAndKey<string, Map<string, GPURenderPipeline>>(() => new Map());

/** Darkens what lies behind the floor, within the forward pass. */
export function drawFloor(
  device: GPUDevice,
  pass: GPURenderPassEncoder,
  frame: PassFrame,
  floor: GPUBuffer,
  occlusion: GPUTextureView,
): void {
  const { shaderExtensions } = frame;
  const added = [
    ...shaderExtensions.flatMap(({ bindings = [] }) => bindings),
    { binding: FLOOR_BINDING, layout: { buffer: {} }, resource: { buffer: floor } },
    { binding: OCCLUSION_BINDING, layout: { texture: {} }, resource: occlusion },
  ];
  const stagesOf = (binding: number): number =>
    GPUShaderStage.FRAGMENT | (binding === FLOOR_BINDING ? GPUShaderStage.VERTEX : 0);
  const layouts = added.map(({ binding, layout }) => ({ binding, visibility: stagesOf(binding), ...layout }));
  const layout = frameLayouts(device, JSON.stringify(layouts));

  const { suns, shadowedSuns } = sunsOnFloor(frame.lights).length
    ? LIGHTS.read(frame).suns.counts
    : { suns: 0, shadowedSuns: 0 };
  const constants = { PANORAMA: Number(frame.sky.panorama !== null), SUNS: suns, SHADOWED_SUNS: shadowedSuns };
  const code = [...shaderExtensions.map(({ code }) => code), floorCode].reduce(extendShader, plainCode);
  const module = shaderModule(device, code);
  const [made, key] = [pipelinesByCode(device, code), Object.values(constants).join()];
  const pipeline =
    made.get(key) ??
    device.createRenderPipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      vertex: { module, entryPoint: 'floorCorner' },
      primitive: { topology: 'triangle-strip', cullMode: 'back' },
      // The bias lets it show on a real floor at the same height.
      depthStencil: {
        format: DEPTH_FORMAT,
        depthWriteEnabled: false,
        depthCompare: 'greater-equal',
        depthBias: 64,
        depthBiasSlopeScale: 0.05,
      },
      multisample: { count: MSAA_SAMPLES },
      fragment: {
        module,
        entryPoint: 'floorShade',
        targets: [{ format: RADIANCE_FORMAT, blend: { color: MULTIPLY, alpha: MULTIPLY } }],
        constants,
      },
    });
  made.set(key, pipeline);
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout, entries: [...frame.entries, ...added] }));
  pass.draw(4);
}
