import { expect } from '@open-wc/testing';
import { nextTask } from '../../../../../../engine/core/next-task.ts';
import { expectClose } from '../../../../../support/close.js';
import { pointsIn, useProxy } from '../../../../../support/distances.js';
import { gpuCallsDuring } from '../../../../../support/gpu-calls.js';
import '../../../../../support/scene.js';

const BOX = { kind: 'box', size: [1, 1, 1] };
const BOUNDS = [-2, -2, -2, 2, 2, 2];

const failureOf = (promise) =>
  promise.then(
    () => null,
    (error) => error,
  );

function listenTo(signal) {
  const calls = [];
  signal.listen((...args) => calls.push(args));
  return calls;
}

/** Calls `act` when a build has just been handed to the GPU. */
function whenSubmitted({ queue }, act) {
  queue.onSubmittedWorkDone = () => {
    delete queue.onSubmittedWorkDone;
    return act(queue.onSubmittedWorkDone());
  };
}

describe('SceneProxy', () => {
  // A voxel is 0.25 m.
  const at = useProxy({ resolution: 16, bounds: BOUNDS });
  const step = (frames = 1) => at.scene.step(frames, 0.05);
  const builds = () => at.proxy.trackingStats.builds;
  async function tracked(settings) {
    const body = at.add(BOX);
    at.proxy.track(settings);
    await step();
    return body;
  }

  describe('building', () => {
    it('tells when it is building and built, and has an early query wait', async () => {
      const { proxy, add } = at;
      add(BOX);
      expect([proxy.building, proxy.built, proxy.gridParams]).to.deep.equal([false, false, null]);
      const building = proxy.build();
      expect([proxy.building, proxy.built]).to.deep.equal([true, false]);
      expect(await proxy.distanceAt([1.5, 0, 0])).to.be.closeTo(1, 0.02);
      expect([await building, proxy.building, proxy.built]).to.deep.equal([true, false, true]);
    });

    it('leaves no trace of what moved', async () => {
      const { proxy, add } = at;
      const { node } = add(BOX, { position: [1, 0, 0] });
      await proxy.build();
      const points = pointsIn(proxy.gridParams, 500);
      const before = await proxy.distanceAt(points);
      for (const position of [
        [-1, 1, 0],
        [1, 0, 0],
      ]) {
        node.position = position;
        await proxy.refresh();
      }
      expectClose(await proxy.distanceAt(points), before, 1e-5);
    });

    it('answers from the last field during a refresh, and shares a turn among refreshes that wait', async () => {
      const { proxy, add } = at;
      const { node } = add(BOX);
      await proxy.build();
      node.position = [1, 0, 0];
      let during;
      whenSubmitted(proxy.device, async () => (during = await proxy.distanceAt([1.75, 0, 0])));
      await Promise.all([proxy.refresh(), proxy.refresh(), proxy.refresh()]);
      expectClose([during, await proxy.distanceAt([1.75, 0, 0]), builds()], [1.25, 0.25, 2], 0.02);
    });

    it('ignores the result of an overdue build, and lets the next have its turn', async () => {
      const { proxy, add } = at;
      const { node } = add(BOX);
      await proxy.build();
      const reports = listenTo(proxy.reported);
      let finishLate;
      whenSubmitted(proxy.device, () => new Promise((resolve) => (finishLate = resolve)));
      node.position = [1, 0, 0];
      proxy.settings.timeout = 0.2;
      expect((await failureOf(proxy.refresh())).message).to.match(/took more than 0.2 s/);
      expect([reports.length, proxy.building]).to.deep.equal([1, false]);
      expect(await proxy.distanceAt([1.75, 0, 0])).to.be.closeTo(1.25, 0.02);

      node.position = [-1, 0, 0];
      proxy.settings.timeout = null;
      await proxy.refresh();
      finishLate();
      await nextTask();
      expectClose([await proxy.distanceAt([1.75, 0, 0]), builds()], [2.25, 2], 0.02);
    });

    it('abandons a build in flight when it is destroyed, frees everything, and can be built again', async () => {
      const { proxy, add } = at;
      add(BOX);
      await proxy.build();
      const { device } = proxy;
      proxy.destroy();
      const rebuilt = listenTo(proxy.rebuilt);
      whenSubmitted(device, (done) => (proxy.destroy(), done));
      const [building, query] = [proxy.build(), failureOf(proxy.distanceAt([0, 0, 0]))];
      expect(await building).to.equal(false);
      expect((await query).message).to.match(/destroyed/);
      await device.queue.onSubmittedWorkDone();
      expect([proxy.built, proxy.building, proxy.gpuBytes, rebuilt.length]).to.deep.equal([false, false, 0, 0]);
      expect(await proxy.build()).to.equal(true);
    });

    it('refuses a resolution past the limit, in the build and in the queries that wait for it', async () => {
      at.add(BOX);
      const failures = await Promise.all(
        [at.proxy.build({ resolution: 257 }), at.proxy.distanceAt([0, 0, 0])].map(failureOf),
      );
      for (const { message } of failures) expect(message).to.match(/resolution is 257: .* from 4 to 256/);
    });

    it('says that a scene is empty, and answers Infinity', async () => {
      const { proxy, add } = at;
      const reports = listenTo(proxy.reported);
      const body = add(BOX);
      await proxy.build();
      body.dispose();
      expect([await proxy.refresh(), await proxy.refresh(), proxy.built]).to.deep.equal([false, false, false]);
      expect(reports.map(String))
        .to.have.length(1)
        .and.match(/warning,.*no surface/);
      expect(await proxy.sampleAt([0, 0, 0])).to.include({ distance: Infinity, inGrid: false });
    });

    it('rejects a query when nothing will build, and a bad point', async () => {
      expect((await failureOf(at.proxy.distanceAt([0, 0, 0]))).message).to.match(/never built/);
      for (const bad of [[1, 2], [0, NaN, 0], null, [[0, 0, 0], 'x']]) {
        expect(await failureOf(at.proxy.distanceAt(bad))).to.be.instanceOf(TypeError);
      }
    });

    it('answers the queries that are made together in one dispatch', async () => {
      const { proxy, add } = at;
      add(BOX);
      await proxy.build();
      let answers;
      const ask = () => [1, 1.5].flatMap((x) => [proxy.distanceAt([x, 0, 0]), proxy.distanceAt([[0, -x, 0]])]);
      const calls = await gpuCallsDuring(async () => (answers = await Promise.all(ask())));
      expectClose(answers.flat(), [0.5, 0.5, 1, 1], 0.02);
      expect(calls.filter(({ name }) => name === 'writeBuffer')).to.have.length(1);
    });
  });

  describe('following the scene', () => {
    it('makes the first build in maintain, and another when the resolution changes', async () => {
      const { proxy, add, scene } = at;
      add(BOX);
      scene.loading.start();
      for (const resolution of [16, 8]) {
        proxy.settings.resolution = resolution;
        expect([proxy.maintain(), proxy.building]).to.deep.equal([false, true]);
        await new Promise((resolve) => proxy.rebuilt.listen(resolve));
        expect(proxy.gridParams.dimensions).to.deep.equal([resolution, resolution, resolution]);
      }
    });

    it("checks once an interval, by the scene's clock", async () => {
      const { node } = await tracked({ interval: 0.5 });
      node.position = [1, 0, 0];
      await step(8);
      expect(at.proxy.trackingStats).to.include({ checks: 0, builds: 1 });
      await step();
      expect(at.proxy.trackingStats).to.include({ checks: 1, refreshes: 1, builds: 2, drift: 4 });
      await step(20);
      expect(at.proxy.trackingStats).to.include({ checks: 3, refreshes: 1, builds: 2, drift: 0 });
    });

    it('adds up drift since the last build, and refreshes once it passes `motion`', async () => {
      const { node } = await tracked({ interval: 0 });
      const counts = [];
      for (const x of [0.05, 0.1, 0.15, 0.2]) {
        node.position = [x, 0, 0];
        await step();
        counts.push(builds());
      }
      expect(counts).to.deep.equal([1, 1, 2, 2]);
    });

    it('refreshes for an addition, a turn, hiding, showing and a removal, and not for a colour', async () => {
      const first = await tracked({ interval: 0 });
      let body;
      const edits = [
        [() => (body = at.add(BOX, { position: [1.5, 0, 0] })), -0.25],
        [() => (body.node.rotation = [0, 1, 0, 0]), -0.25],
        [() => (body.node.hidden = true), 1.25],
        [() => (body.node.hidden = false), -0.25],
        [() => body.dispose(), 1.25],
      ];
      for (const [i, [edit, distance]] of edits.entries()) {
        edit();
        await step();
        expectClose([builds(), await at.proxy.distanceAt([1.75, 0, 0])], [i + 2, distance], 0.1);
      }
      first.materials = [];
      await step();
      expect(builds()).to.equal(6);
    });

    it('regrows the grid for what leaves it, unless `refit` is off', async () => {
      const { node } = await tracked({ interval: 0, bounds: null, refit: false });
      const { gridParams } = at.proxy;
      node.position = [5, 0, 0];
      await step();
      expect(at.proxy.gridParams).to.deep.equal(gridParams);
      expect(await at.proxy.distanceAt([0, 0, 0])).to.be.closeTo(4.5, 0.05);
      at.proxy.settings.refit = true;
      node.position = [6, 0, 0];
      await step();
      expect((await at.proxy.sampleAt([6, 0, 0])).inGrid).to.equal(true);
    });

    it('keeps the field but stops following it after untrack', async () => {
      const { node } = await tracked({ interval: 0 });
      expect(at.proxy.tracking).to.equal(true);
      at.proxy.untrack();
      node.position = [1, 0, 0];
      await step(3);
      expect([at.proxy.tracking, at.proxy.built, builds()]).to.deep.equal([false, true, 1]);
    });
  });

  it('is set up by the latest claim, and freed with the last', async () => {
    const { proxy, add } = at;
    add(BOX);
    const sides = [];
    const note = async () => sides.push((await step(), proxy.gridParams.dimensions[0]));
    proxy.claim('a', { resolution: 8 });
    proxy.claim('b', { resolution: 12 });
    proxy.claim('a', { resolution: 10 });
    proxy.claim('c');
    await note();
    proxy.release('b');
    proxy.release('b');
    await note();
    proxy.release('a');
    expect([sides, proxy.claimed, proxy.tracking, proxy.built]).to.deep.equal([[12, 10], true, true, true]);
    proxy.release('c');
    expect([proxy.claimed, proxy.tracking, proxy.built, proxy.gpuBytes]).to.deep.equal([false, false, false, 0]);
  });
});
