import { LIGHT_VIEWS } from '../../look.ts';
import { FRAME } from '../../raster/frame.ts';
import { compositeValues } from '../../raster/output/composite.ts';
import code from '../../raster/output/composite.wgsl?glsl';
import { backgrounds, standIn } from '../../raster/output/stand-in.ts';
import type { EffectType, Frame, Output } from '../effect.ts';

const OUTPUT: Output = { parts: [code], fragment: 'overBackground', uniform: 'composite', values: compositeValues };

/** Draws the look's `background` in place of the sky, and tone maps what is in front alone. */
export const effect: EffectType = {
  when: ({ view }) => LIGHT_VIEWS.includes(view),
  create() {
    let last: Frame | undefined;
    return {
      prepare(frame) {
        const background = standIn((last = frame));
        backgrounds.set(frame.color, background);
        frame.uniforms.set([...background.radiance, 1], FRAME.background);
        frame.output = OUTPUT;
      },
      dispose() {
        if (last) backgrounds.delete(last.color);
      },
    };
  },
};
