import { expect } from '@open-wc/testing';
import { camera, matte, mountLit } from '../../support/gi.js';
import { withClock } from '../../support/simulated-gpu.js';

// This file's device has no timers, as Firefox's may not.
const { requestDevice } = GPUAdapter.prototype;
GPUAdapter.prototype.requestDevice = function ({ requiredFeatures, ...rest }) {
  return requestDevice.call(this, {
    ...rest,
    requiredFeatures: requiredFeatures.filter((x) => x !== 'timestamp-query'),
  });
};

/** Puts the page's frames on the clock, and has it learn of the GPU's work only every 100 ms. Returns what undoes it. */
function imposePoll(clock, hertz) {
  const real = { requestAnimationFrame, cancelAnimationFrame };
  const [{ onSubmittedWorkDone }, { mapAsync }] = [GPUQueue.prototype, GPUBuffer.prototype];
  const [callbacks, held] = [new Set(), []];
  const hold = (answer) => new Promise((resolve) => held.push({ answer, resolve }));
  const release = async () => {
    const due = held.splice(0);
    await Promise.allSettled(due.map(({ answer }) => answer));
    for (const { answer, resolve } of due) resolve(answer);
    await new Promise((resolve) => setTimeout(resolve));
  };
  window.requestAnimationFrame = (callback) => callbacks.add(callback) && callback;
  window.cancelAnimationFrame = (callback) => callbacks.delete(callback);
  GPUQueue.prototype.onSubmittedWorkDone = function () {
    return hold(onSubmittedWorkDone.call(this));
  };
  GPUBuffer.prototype.mapAsync = function (...args) {
    return hold(mapAsync.apply(this, args));
  };
  clock.every(100, release);
  clock.every(1000 / hertz, () =>
    [...callbacks].forEach((callback) => callbacks.delete(callback) && callback(clock.now)),
  );
  return () => {
    Object.assign(window, real);
    Object.assign(GPUQueue.prototype, { onSubmittedWorkDone });
    Object.assign(GPUBuffer.prototype, { mapAsync });
    return release();
  };
}

describe('<probe-gi> where the GPU has no timers, and its answers come every 100 ms', () => {
  it('[slow] draws every frame of the display at full size', async () => {
    const { scene } = await mountLit(`${camera('0 0 9', '0 0 0')}<meep-box ${matte()}></meep-box>`, {
      gi: 'spacing="2" cascades="1" ray-budget="512"',
      size: [192, 128],
    });
    const canvas = scene.shadowRoot.querySelector('canvas');
    await scene.step();
    await new Promise(requestAnimationFrame);
    await withClock(async (clock) => {
      const restore = imposePoll(clock, 60);
      try {
        const widths = new Set();
        clock.every(1000 / 60, () => {
          scene.skyIntensity += 0.01;
          widths.add(canvas.width);
        });
        scene.paused = false;
        await clock.runFor(705);
        const { frames } = scene.stats;
        await clock.runFor(500);
        expect([scene.stats.frames - frames, [...widths], scene.stats.gpuTime]).to.eql([30, [192], {}]);
      } finally {
        scene.paused = true;
        await restore();
      }
    }, performance.now());
  });
});
