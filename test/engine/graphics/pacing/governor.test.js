import { expect } from '@open-wc/testing';
import { FRAME_TIME, Governor } from '../../../../engine/graphics/pacing/governor.ts';
import { dice } from '../../../support/random.js';

/** Runs a device whose full frame takes these milliseconds, give or take `noise`. Lists each frame's choice and time. */
function run(governor, { rays, pixels, scene = 0 }, frames, noise = () => 1) {
  return Array.from({ length: frames }, () => {
    const { rayShare, scale } = governor;
    const slowness = noise();
    const cost = { rays: rays * rayShare * slowness, pixels: pixels * scale ** 2 * slowness, scene: scene * slowness };
    governor.record({ ...cost, load: 1 });
    return { rayShare, scale, time: cost.rays + cost.pixels + cost.scene };
  });
}

const changesIn = (frames) =>
  frames.filter((frame, i) => i && (frame.rayShare !== frames[i - 1].rayShare || frame.scale !== frames[i - 1].scale));

describe('the governor of bounced light', () => {
  it('leaves a fast device alone, even after a frame that stalls', () => {
    const governor = new Governor();
    let frame = 0;
    const frames = run(governor, { rays: 4, pixels: 6 }, 60, () => (frame++ % 7 ? 1 : 200));
    expect(changesIn(frames)).to.have.length(0);
  });

  it('cuts the part that is dear, in one move', () => {
    expect(run(new Governor(), { rays: 200, pixels: 4 }, 4)[3]).to.include({ rayShare: 1 / 8, scale: 1 });
    expect(run(new Governor(), { rays: 4, pixels: 100 }, 4)[3]).to.include({ rayShare: 1, scale: 1 / 2 });
  });

  it('gives up rays before pixels, and takes pixels back first', () => {
    const governor = new Governor();
    expect(run(governor, { rays: 16, pixels: 24 }, 4)[3]).to.include({ rayShare: 1 / 2, scale: 1 });
    expect(run(governor, { rays: 160, pixels: 60 }, 12).at(-1)).to.include({ rayShare: 1 / 16 });
    const recovery = run(governor, { rays: 40, pixels: 15 }, 300);
    expect(recovery.find(({ scale }) => scale === 1)).to.include({ rayShare: 1 / 16 });
  });

  it('keeps a ray budget that the page chose, and a picture that is small or cheap', () => {
    const last = (settings, device) => run(Object.assign(new Governor(), settings), device, 30).at(-1);
    expect(last({ adaptsRays: false }, { rays: 10, pixels: 80 })).to.include({ rayShare: 1, scale: 1 / 2 });
    expect(last({ adaptsRays: false }, { rays: 500, pixels: 80 })).to.include({ rayShare: 1, scale: 1 });
    expect(last({ pixelCount: 256 * 192 }, { rays: 1, pixels: 900 })).to.include({ rayShare: 1, scale: 1 / 2 });
  });

  it('gives all back when the device speeds up', () => {
    const governor = new Governor();
    run(governor, { rays: 900, pixels: 900 }, 30);
    expect(run(governor, { rays: 5, pixels: 5 }, 300).at(-1)).to.include({ rayShare: 1, scale: 1 });
  });

  it('holds the frame rate on any device that can, without hunting', () => {
    const { between } = dice(7);
    for (let trial = 0; trial < 200; trial++) {
      const device = { rays: 150 ** between(0, 1), pixels: 600 ** between(0, 1), scene: between(0, 5) };
      const settled = run(new Governor(), device, 3000, () => between(0.8, 1.2)).slice(30);
      expect(changesIn(settled).length, JSON.stringify(device)).to.be.at.most(3);
      const mean = settled.reduce((sum, { time }) => sum + time, 0) / settled.length;
      expect(mean, JSON.stringify(device)).to.be.below(FRAME_TIME);
    }
  });
});
