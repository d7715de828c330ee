import { expect } from '@open-wc/testing';
import { Pace } from '../../../../../engine/graphics/webgpu/path-tracer/pace.ts';
import { ANSWERS, SimulatedQueue, withClock } from '../../../../support/simulated-gpu.js';

/** On a GPU that takes `overhead` milliseconds for a frame, and one more for so many paths. Sums up the later frames. */
const traceOn = (answers, hertz, overhead, pathsAMillisecond) =>
  withClock(async (clock) => {
    const queue = new SimulatedQueue(clock, answers);
    const pace = new Pace(queue);
    const times = [];
    clock.every(1000 / hertz, () => {
      if (pace.busy) return;
      times.push(pace.paths / pathsAMillisecond);
      void pace.time(pace.paths);
      queue.run(overhead + times.at(-1));
    });
    await clock.runFor(4000);
    times.length = 0;
    await clock.runFor(5000);
    return { rate: times.length / 5, tracing: times.reduce((sum, time) => sum + time) / 5000 };
  });

describe('the pace of the reference view', () => {
  for (const answers of ANSWERS) {
    it(`keeps a fast GPU tracing, and a slow one drawing, with answers of the kind "${answers}"`, async () => {
      for (const hertz of [60, 144]) {
        const fast = await traceOn(answers, hertz, 0.5, 100_000);
        expect(fast.rate).to.be.above(30);
        expect(fast.tracing).to.be.above(0.85);
        const slow = await traceOn(answers, hertz, 60, 300);
        expect(slow.rate).to.be.above(3);
        expect(slow.tracing).to.be.above(0.2);
      }
    });
  }
});
