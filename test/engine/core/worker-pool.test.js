import { expect } from '@open-wc/testing';
import { GltfBuilder } from '../../support/gltf.js';
import { requestPlan } from '../../../engine/graphics/webgpu/sdf/fields/plan/request-plan.ts';
import { loadGltf } from '../../../engine/assets/gltf/load-gltf.ts';
import '../../support/console.js';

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

describe('a pool of workers', () => {
  afterEach(() => (globalThis.Worker = RealWorker));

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
