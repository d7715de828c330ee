import type { Exposure } from '../../exposure/exposure.ts';
import { EyeAdaptation } from '../../exposure/eye-adaptation.ts';
import type { Reading } from '../../exposure/metering.ts';
import { GRID, readingOf } from '../../raster/output/meter.ts';
import code from '../../raster/output/meter.wgsl?glsl';
import { backgrounds, type Background } from '../../raster/output/stand-in.ts';
import { readTexture } from '../device/read-back.ts';
import { GlTexture } from '../device/resources.ts';
import type { EffectType } from '../effect.ts';

/** Samples the first view's colour on a coarse grid, and has the exposure adapt to what is read back. */
export const effect: EffectType = {
  create({ host, device, memory }) {
    const [width, height] = GRID;
    const samples = memory.own(new GlTexture(device.gl, device.gl.RGBA16F, width, height));
    let background: Background | undefined;
    let driven: { exposure: Exposure; eye: EyeAdaptation } | undefined;
    async function read(preExposure: number): Promise<Reading> {
      const shown = background;
      return readingOf(await readTexture(device, samples, new Float32Array(4 * width * height)), preExposure, shown);
    }
    return {
      finish({ color, exposure, isFirst }) {
        if (!isFirst) return;
        background = backgrounds.get(color);
        samples.drawTo();
        device.fill({ parts: [code], fragment: 'sampleColor' }, { color: color.texture });
        // An exposure drops its adaptation when its mode changes.
        if (driven?.eye !== exposure.adaptation) {
          driven = { exposure, eye: new EyeAdaptation(exposure, read, () => host.scene.requestFrame()) };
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
