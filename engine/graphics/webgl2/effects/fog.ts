import { fogValues } from '../../raster/fog/air.ts';
import code from '../../raster/fog/fog.wgsl?glsl';
import { GlBuffer } from '../device/resources.ts';
import type { EffectType } from '../effect.ts';

export const effect: EffectType = {
  when: ({ view }) => view === 'lit' || view === 'probes',
  create({ device, memory }) {
    const fog = memory.own(new GlBuffer(device.gl));
    return {
      prepare: (frame) => frame.shadings.push({ parts: [code], bindings: { fog: fog.fill(fogValues(frame)) } }),
      dispose: () => memory.free(fog),
    };
  },
};
