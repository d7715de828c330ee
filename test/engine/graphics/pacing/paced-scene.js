import { TracerTrial } from '../../../../engine/graphics/webgpu/gi/tracer-trial.ts';
import { Pace } from '../../../../engine/graphics/pacing/pace.ts';
import { SimulatedQueue, SimulatedRenderer, withClock } from '../../../support/simulated-gpu.js';

/** The shares of a whole frame's time. */
const PASSES = { shadows: 0.01, surfaces: 0.1, probeRays: 0.3, probeBlending: 0.1, shading: 0.44, toneMapping: 0.05 };
const COST_SCALES = { shadows: 'scene', probeRays: 'rays', probeBlending: 'rays' };

/**
 * Runs a scene that never stops moving. `work` is given `play(cost, seconds)`, which runs it on a GPU that takes `cost`
 * milliseconds for a whole frame, and sums up the frames that were drawn. The field's rays take `fieldShare` of the
 * triangles' time.
 */
export const withPacedScene = ({ answers, timestamps, hertz, fieldShare = 1 }, work) =>
  withClock((clock) => {
    const queue = new SimulatedQueue(clock, answers);
    const renderer = new SimulatedRenderer(queue, timestamps, COST_SCALES);
    const pace = new Pace(() => true);
    const trial = new TracerTrial();
    let [cost, frames] = [0, []];
    clock.every(1000 / hertz, () => {
      if (pace.busy) return;
      const scale = pace.scaleFor(1920 * 1080, true, false);
      const { rayShare } = pace.governor;
      const tracer = trial.wanted;
      const rays = rayShare * (tracer === 'sdf' ? fieldShare : 1);
      const shareOf = (pass) => ({ scene: 1, rays })[COST_SCALES[pass]] ?? scale ** 2;
      frames.push({ scale, rayShare, backlog: queue.backlog });
      renderer.draw(Object.fromEntries(Object.entries(PASSES).map(([pass, x]) => [pass, cost * x * shareOf(pass)])));
      void pace.follow(renderer, true, { kind: tracer, passName: 'probeRays', load: () => 1 }).then((time) => {
        if (time !== undefined) trial.record(tracer, time / rayShare, 1, () => 1e6, 'speed');
      });
    });
    async function play(newCost, seconds) {
      [cost, frames] = [newCost, []];
      await clock.runFor(1000 * seconds);
      const all = (name) => frames.map((frame) => frame[name]);
      const [scale, rayShare] = [Math.min(...all('scale')), Math.min(...all('rayShare'))];
      return {
        rate: frames.length / seconds,
        scale,
        rayShare,
        backlog: Math.max(...all('backlog')),
        tracer: trial.wanted,
      };
    }
    return work(play);
  });
