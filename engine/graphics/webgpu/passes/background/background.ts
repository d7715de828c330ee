import { FRAME } from '../../../raster/frame.ts';
import { Resource, type Pass, type PassFrame } from '../pass.ts';
import { backgrounds, standIn, type Background } from '../../../raster/output/stand-in.ts';

/** Reading it has the shading stage draw the look's `background` in place of the sky. */
export const BACKGROUND = new Resource<Background>('the background', () => backgroundPass);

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
