import type { Device } from '../device/device.ts';
import type { Binding } from '../device/resources.ts';
import type { EffectType } from '../effect.ts';
import type { ShadowAtlas } from '../lights/shadow-atlas.ts';
import code from './soft-shadows.wgsl?glsl';

/** A sampler takes the place of a texture's own settings, and a new one makes no comparison. */
function depthSampler({ gl }: Device): WebGLSampler {
  const sampler = gl.createSampler();
  for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
    gl.samplerParameteri(sampler, filter, gl.NEAREST);
  return sampler;
}

/** Softens the shadows of lights that have a radius. */
export const effect: EffectType = {
  create: ({ device, lights }) => ({
    prepare({ shadings }) {
      const depthsOf = ({ texture: { handle, target } }: ShadowAtlas): Binding => ({
        handle,
        target,
        sampler: device.shared(depthSampler),
      });
      const { suns, lamps } = lights;
      const bindings = { sunDepths: depthsOf(suns.atlas), lampDepths: depthsOf((lamps ?? suns).atlas) };
      shadings.push({ parts: [code], bindings, isOptional: true });
    },
  }),
};
