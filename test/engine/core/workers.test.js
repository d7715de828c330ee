import { expect } from '@open-wc/testing';
import { GltfBuilder } from '../../support/gltf.js';
import { requestPlan } from '../../../engine/graphics/webgpu/sdf/instances/plan/request-plan.ts';
import { loadGltf } from '../../../engine/assets/gltf/load-gltf.ts';
import { WorkerClient } from '../../../engine/core/workers/client.ts';
import { WorkerPool } from '../../../engine/core/workers/pool.ts';
import '../../support/console.js';
import counter from './counter.worker.js?bundle';

const RealWorker = Worker;
const { signal } = new AbortController();

/** Lists the workers that start. The first is killed, with no event, while `starting` or `working`. */
function killFirstWorker(when) {
  const workers = [];
  globalThis.Worker = class extends RealWorker {
    constructor(...args) {
      super(...args);
      if (workers.push(this) === 1 && when === 'starting') this.terminate();
    }
    postMessage(...args) {
      super.postMessage(...args);
      if (this === workers[0] && when === 'working') this.terminate();
    }
  };
  return workers;
}

async function loadSquare() {
  const file = new GltfBuilder();
  // A morph target sends even a small mesh to a worker.
  const square = file.square();
  file.place({ mesh: file.mesh({ ...square, targets: [{ POSITION: square.attributes.POSITION }] }) });
  return (await loadGltf(file.url(), signal)).bounds;
}

describe('a worker client', () => {
  let client, ends;
  const open = (options) => (client = new WorkerClient(counter, { role: 'counter', onEnd: () => ends++, ...options }));
  const call = (job, timeout) => client.run((thread) => thread.call(job, [], timeout)).catch(({ message }) => message);
  beforeEach(() => (ends = 0));
  afterEach(() => {
    client.dispose();
    globalThis.Worker = RealWorker;
  });

  it('answers overlapping tasks in order from one worker, which ends when it is idle', async () => {
    const idle = Promise.withResolvers();
    open({ linger: 20, onEnd: idle.resolve });
    expect([...(await Promise.all([call(), call()])), await call()]).to.deep.equal([1, 2, 3]);
    await idle.promise;
    expect(await call()).to.equal(1);
  });

  it('counts a death once, and runs all the tasks that it took with it again', async () => {
    const workers = killFirstWorker('working');
    open({ attempts: 2, linger: 1000, startTimeouts: [10_000] });
    expect([await Promise.all([call(), call(), call()]), workers.length, ends]).to.deep.equal([[1, 2, 3], 2, 1]);
  });

  it('gives up after its attempts, and then starts no worker', async () => {
    const workers = killFirstWorker('never');
    open({ attempts: 2 });
    const reason = 'its worker failed 2 times in a row (it was told to)';
    expect([await call('throw'), await call(), workers.length]).to.deep.equal([reason, reason, 2]);
  });

  it('takes a worker that does not answer in time for dead', async () => {
    open();
    expect([await call('hang', 50), ends]).to.deep.equal(['its counter stopped answering', 1]);
  });
});

describe('a pool of workers', () => {
  afterEach(() => (globalThis.Worker = RealWorker));

  it('cancels one job, and gives its place to the next', async () => {
    const pool = new WorkerPool(counter, { maxWorkers: 1 });
    const aborter = new AbortController();
    const jobs = [pool.run('hang', [], aborter.signal), pool.run('count', [], signal), pool.run('count', [], signal)];
    aborter.abort('cancelled');
    expect(await Promise.all(jobs.map((job) => job.catch(String)))).to.deep.equal(['cancelled', 1, 2]);
  });

  for (const when of ['starting', 'working']) {
    it(`loads a model although its decoder is killed while ${when}`, async () => {
      const workers = killFirstWorker(when);
      expect([await loadSquare(), workers.length]).to.deep.equal([[-1, -1, 0, 1, 1, 0], 2]);
    });
  }

  it('gives up, and says why, when the second is killed too', async () => {
    globalThis.Worker = class extends RealWorker {
      postMessage() {
        this.terminate();
      }
    };
    expect(await loadSquare().catch(({ message }) => message)).to.equal('its decoder was stopped');
  });

  it('replaces one that is killed while it waits for the next job', async () => {
    const workers = killFirstWorker('never');
    const parts = [{ positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0), indices: Uint32Array.of(0, 1, 2) }];
    const job = { parts, box: [0, 0, 0, 1, 1, 0], cell: [0.25, 0.25, 0.25], room: 2 ** 20 };
    const first = await requestPlan(job, signal);
    workers[0].terminate();
    expect([await requestPlan(job, signal), workers.length]).to.deep.equal([first, 2]);
  });
});
