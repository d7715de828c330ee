import { EyeAdaptation } from '../../exposure/eye-adaptation.ts';
import type { Exposure } from '../../exposure/exposure.ts';
import type { Reading } from '../../exposure/metering.ts';
import { GRID, readingOf } from '../../raster/output/meter.ts';
import code from '../../raster/output/meter.wgsl';
import { CachedGroup, createGroup } from '../device/bindings.ts';
import { checked } from '../device/errors.ts';
import { drawFullscreen } from '../device/draw-fullscreen.ts';
import { fullscreenPipeline } from '../device/fullscreen.ts';
import { perDevice } from '../device/per-device.ts';
import { readTexture } from '../device/readback.ts';
import { fromHalf } from '../../../core/half-float.ts';
import { backgrounds, type Background } from '../../raster/output/stand-in.ts';
import { RADIANCE_FORMAT } from './formats.ts';
import type { Pass } from './pass.ts';
import { COLOR, EXPOSURE } from './resources.ts';

const pipelineOf = perDevice((device) => fullscreenPipeline(device, code, RADIANCE_FORMAT));

async function readSamples(
  device: GPUDevice,
  samples: GPUTexture,
  preExposure: number,
  background?: Background,
): Promise<Reading> {
  const bytes = await checked(device, () => readTexture(device, samples, 8));
  return readingOf(Float32Array.from(new Uint16Array(bytes), fromHalf), preExposure, background);
}

/** Samples the first view's colour on a coarse grid, and has the exposure adapt to what is read back. */
export const meteringPass: Pass = {
  stage: 'metering',
  reads: [COLOR],
  writes: [EXPOSURE],
  scalesWith: 'scene',
  feature: 'metering',
  create({ scene, memory }) {
    const { device } = memory;
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    const samples = memory.texture({ label: 'meter', size: GRID, format: RADIANCE_FORMAT, usage });
    let background: Background | undefined;
    const read = (preExposure: number): Promise<Reading> => readSamples(device, samples, preExposure, background);
    const cached = new CachedGroup();
    let driven: { exposure: Exposure; eye: EyeAdaptation } | undefined;
    return {
      encode({ encoder, color, exposure, isFirst }) {
        if (!isFirst) return;
        background = backgrounds.get(color);
        const pipeline = pipelineOf(device);
        const group = cached.get([color.view], () => createGroup(device, pipeline.getBindGroupLayout(0), [color.view]));
        drawFullscreen(encoder, samples.createView(), pipeline, group);
        // An exposure drops its adaptation when its mode changes.
        if (driven?.eye !== exposure.adaptation) {
          driven = { exposure, eye: new EyeAdaptation(exposure, read, () => scene.requestFrame()) };
          exposure.adaptation = driven.eye;
        }
        driven.eye.sampled(color.preExposure);
      },
      dispose() {
        if (driven) driven.exposure.adaptation = null;
        memory.free(samples);
      },
    };
  },
};
