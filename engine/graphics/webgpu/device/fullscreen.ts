import vertexCode from '../../raster/fullscreen.wgsl';
import { shaderModule } from './per-device.ts';

/** For a shader with one fragment entry point, which may take the `uv` of fullscreen.wgsl at location 0. */
export function fullscreenPipeline(
  device: GPUDevice,
  code: string,
  format: GPUTextureFormat,
  constants: Record<string, number> = {},
): GPURenderPipeline {
  return device.createRenderPipeline({
    layout: 'auto',
    vertex: { module: shaderModule(device, vertexCode) },
    fragment: { module: shaderModule(device, code), targets: [{ format }], constants },
  });
}
