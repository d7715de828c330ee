import type { Vec3 } from '../../../../core/vec3.ts';
import type { LookColor } from '../../../look.ts';
import { FRAME } from '../frame.ts';
import { Resource, type Pass, type PassFrame } from '../pass.ts';
import { backgrounds, type Background } from './stand-in.ts';

/** Reading it has the shading stage draw the look's `background` in place of the sky. */
export const BACKGROUND = new Resource<Background>('the background', () => backgroundPass);

function standIn({ look, exposure }: PassFrame): Background {
  const color = look.background as LookColor;
  const [red, green, blue, opacity = 1] = color;
  // A meter sees the stand-in through tinted glass, and would close down for ever if that grew brighter in answer.
  const gain = 1 / Math.max(exposure.value || 1, exposure.metered ? 1 : 2 ** -60);
  // The page behind is unknown, and white is what shows a tint.
  const radiance = [red, green, blue].map((channel) => (1 + (Math.min(channel, 1) - 1) * opacity) * gain) as Vec3;
  return { color, radiance };
}

const backgroundPass: Pass = {
  stage: 'shadows',
  reads: [],
  writes: [BACKGROUND],
  scalesWith: 'scene',
  create({ memory }) {
    let last: PassFrame | undefined;
    return {
      encode(frame) {
        const { color, uniforms } = (last = frame);
        // The reference view keeps its samples when only the exposure changes, and they hold the old stand-in.
        const kept = frame.look.view === 'reference' && !frame.changed && backgrounds.get(color);
        const background = kept || standIn(frame);
        backgrounds.set(color, background);
        BACKGROUND.write(frame, background);
        // The uniforms have been sent already, and the path tracer takes its own copy of them.
        uniforms.set([...background.radiance, 1], FRAME.background);
        memory.device.queue.writeBuffer(frame.uniformBuffer, FRAME.background * 4, uniforms, FRAME.background, 4);
      },
      dispose() {
        if (!last) return;
        backgrounds.delete(last.color);
        last.uniforms.fill(0, FRAME.background, FRAME.background + 4);
      },
    };
  },
};
