import { expect } from '@open-wc/testing';
import { ANSWERS, TIMESTAMPS } from '../../../support/simulated-gpu.js';
import { withPacedScene } from './paced-scene.js';

const FULL = { scale: 1, rayShare: 1 };

for (const answers of ANSWERS) {
  describe(`the pace of bounced light, with answers of the kind "${answers}"`, () => {
    /** With each kind of timestamps, and at each rate of the display. */
    async function onEachDevice(work, fieldShare) {
      for (const timestamps of TIMESTAMPS) {
        for (const hertz of [60, 144]) {
          const name = `${timestamps} timestamps at ${hertz} Hz`;
          await withPacedScene({ answers, timestamps, hertz, fieldShare }, (play) => work(play, hertz, name));
        }
      }
    }

    it('draws a 3 ms frame in full at the rate of the display, even after one that stalls', () =>
      onEachDevice(async (play, hertz, name) => {
        expect(await play(3, 1), name).to.include(FULL);
        const steady = await play(3, 2);
        expect(steady, name).to.include(FULL);
        expect(steady.rate, name).to.be.closeTo(hertz, 0.5);
        await play(400, 1 / hertz);
        expect(await play(3, 2), name).to.include(FULL);
        expect((await play(3, 1)).rate, name).to.be.closeTo(hertz, 1);
      }));

    it('draws a 22 ms frame in full, as fast as the GPU can', () =>
      onEachDevice(async (play, _, name) => {
        expect(await play(22, 2), name).to.include(FULL);
        const steady = await play(22, 3);
        expect(steady, name).to.include(FULL);
        expect(steady.rate, name).to.be.within(42, 48);
        expect(steady.backlog, name).to.be.below(['at once', 'Firefox'].includes(answers) ? 60 : 220);
      }));

    it('cuts a 200 ms frame no more than it must, keeps its queue short, and gives all back', () =>
      onEachDevice(async (play, hertz, name) => {
        expect((await play(200, 5)).backlog, name).to.be.below(450);
        const slow = await play(200, 2);
        expect(slow.rate, name).to.be.above(28);
        expect(slow.scale, name).to.be.within(0.25, 0.5);
        await play(3, 8);
        const fast = await play(3, 1);
        expect(fast, name).to.include(FULL);
        expect(fast.rate, name).to.be.closeTo(hertz, 1);
      }));

    it('gives the trial of tracers times that tell a faster field from a slower one', async () => {
      for (const [cost, fieldShare, tracer] of [
        [3, 1, 'triangles'],
        [24, 1.6, 'triangles'],
        [28, 1, 'triangles'],
        [28, 0.1, 'sdf'],
      ]) {
        await onEachDevice(
          async (play, _, name) => expect(await play(cost, 5), `${cost} ms, ${name}`).to.include({ tracer }),
          fieldShare,
        );
      }
    });

    it('recovers as soon the fifth time as the first', () =>
      withPacedScene({ answers, timestamps: 'absent', hertz: 60 }, async (play) => {
        for (let round = 0; round < 5; round++) {
          await play(120, 5);
          expect((await play(120, 1)).scale).to.be.below(1);
          await play(3, 7);
          expect(await play(3, 4), `round ${round}`).to.include(FULL);
        }
      }));
  });
}
