import { expect } from '@open-wc/testing';
import { DEFAULT_LOOK } from '../../../../engine/graphics/look.ts';
import { FramePacer } from '../../../../engine/graphics/pacing/frame-pacer.ts';
import { DEFAULT_LENS } from '../../../../engine/world/camera.ts';
import { WorldNode } from '../../../../engine/world/node.ts';
import { ANSWERS, SimulatedQueue, SimulatedRenderer, TIMESTAMPS, withClock } from '../../../support/simulated-gpu.js';

/** Runs a scene with no bounced light at 60 Hz, on a GPU that takes so long for its shadows and for its full picture. */
const withPlainScene = ({ answers, timestamps, shadows = 0.5, shading }, work) =>
  withClock((clock) => {
    const queue = new SimulatedQueue(clock, answers);
    const renderer = Object.assign(new SimulatedRenderer(queue, timestamps, { shadows: 'scene' }), { sync: () => 0 });
    const node = new WorldNode();
    const scene = {
      running: true,
      stepping: 0,
      camera: { node, lens: DEFAULT_LENS },
      requestFrame: () => (due = true),
    };
    const pacer = new FramePacer(scene);
    let [due, moving, frames, shown] = [false, false, [], ''];
    const frame = (occasion) =>
      pacer.frame(renderer, DEFAULT_LOOK, 1920 * 1080, occasion, (scale) => {
        if (shown === (shown = `${node.position} ${scale}`)) return false;
        frames.push({ scale, backlog: queue.backlog });
        renderer.draw({ shadows, shading: shading * scale ** 2 });
        return true;
      });
    clock.every(1000 / 60, () => {
      if (moving) node.position = [clock.now, 0, 0];
      if (!moving && !due) return;
      due = false;
      frame('frame');
    });
    async function play(isMoving, seconds) {
      [moving, frames] = [isMoving, []];
      await clock.runFor(1000 * seconds);
      const backlog = Math.max(...frames.map((each) => each.backlog));
      return { rate: frames.length / seconds, scales: [...new Set(frames.map((each) => each.scale))], backlog, due };
    }
    const scaleOf = (occasion) => (frame(occasion), Number(shown.split(' ')[1]));
    return work({ play, scene, scaleOf });
  });

describe('the pacing of a scene with no bounced light', () => {
  async function onEachDevice(costs, work) {
    for (const answers of ANSWERS) {
      for (const timestamps of TIMESTAMPS) {
        await withPlainScene({ answers, timestamps, ...costs }, (run) => work(run, `${answers}, ${timestamps}`));
      }
    }
  }

  it('leaves a fast device alone', () =>
    onEachDevice({ shading: 5 }, async ({ play }, name) => {
      expect((await play(true, 1)).scales, name).to.eql([1]);
      expect((await play(true, 2)).rate, name).to.be.closeTo(60, 0.5);
    }));

  it('gives a slow device a smaller picture while it moves, and one full picture at rest', () =>
    onEachDevice({ shading: 200 }, async ({ play }, name) => {
      expect((await play(true, 5)).backlog, name).to.be.below(450);
      const { rate, scales } = await play(true, 2);
      expect(rate, name).to.be.above(28);
      for (const scale of scales) expect(scale, name).to.be.within(0.25, 0.5);
      expect((await play(false, 1)).scales.at(-1), name).to.equal(1);
      expect(await play(false, 1), name).to.include({ rate: 0, due: false });
    }));

  it('gives the full picture to a script, to a step and to a paused scene', () =>
    onEachDevice({ shading: 200 }, async ({ play, scene, scaleOf }, name) => {
      await play(true, 5);
      expect(scaleOf('demand'), name).to.equal(1);
      expect((await play(false, 1)).scales, name).to.eql([]);
      expect((await play(true, 2)).scales[0], name).to.be.below(1);
      scene.stepping++;
      expect(scaleOf('frame'), name).to.equal(1);
      scene.stepping--;
      await play(true, 2);
      await play(false, 0.2);
      expect(scaleOf('edit'), name).to.equal(1);
    }));

  it('keeps the pixels of a frame whose time goes on passes that do not scale with them', () =>
    withPlainScene({ answers: 'at once', timestamps: 'exact', shadows: 90, shading: 10 }, async ({ play }) => {
      const { scales, backlog } = await play(true, 5);
      expect(scales).to.eql([1]);
      expect(backlog).to.be.below(110);
    }));
});
