import { expect } from '@open-wc/testing';
import { RayScene, createRayHit } from '../../../engine/rays/ray-scene.ts';
import { World } from '../../../engine/world/world.ts';
import '../../support/console.js';
import { dice } from '../../support/random.js';
import { meshOf, place, scatteredTriangles } from './geometry.js';
import { slowHits } from './slow-rays.js';

const ALL = { flag: null, ignore: [] };
const TRIANGLES = scatteredTriangles(dice(1), 6000, 0.1);
const RealWorker = Worker;

describe('the trees of meshes', () => {
  let world, rays, workers;
  beforeEach(() => {
    rays = new RayScene((world = new World()));
    workers = { started: 0, answers: 0, ended: 0 };
    globalThis.Worker = class extends RealWorker {
      constructor(url) {
        super(url);
        workers.started++;
        this.addEventListener('message', ({ data }) => 'result' in data && workers.answers++);
      }
      terminate() {
        super.terminate();
        workers.ended++;
      }
    };
  });
  afterEach(() => {
    rays.dispose();
    globalThis.Worker = RealWorker;
  });

  function expectRightHit() {
    const hit = createRayHit();
    expect(rays.closestHit([0, 0, 3], [0, 0, -1], Infinity, ALL, hit)).to.equal(true);
    expect(hit.distance).to.be.closeTo(slowHits(world, [0, 0, 3], [0, 0, -1])[0].distance, 1e-5);
  }

  it('are built in one worker, once for all copies, which then ends', async () => {
    const mesh = meshOf(TRIANGLES);
    for (const geometry of [mesh, mesh, mesh, meshOf(TRIANGLES)]) place(world, geometry);
    expect(rays.prepared).to.equal(false);
    await Promise.all([rays.prepare(), rays.prepare()]);
    expect(rays.prepared).to.equal(true);
    expect(workers).to.deep.equal({ started: 1, answers: 2, ended: 1 });
    expectRightHit();
  });

  it('are built by a query only when its ray comes near, even while a worker is at it', async () => {
    place(world, meshOf(TRIANGLES));
    expect(rays.anyHit([0, 0, 3], [0, 0, 1], Infinity, ALL)).to.equal(false);
    expect(rays.prepared).to.equal(false);
    const preparing = rays.prepare();
    expectRightHit();
    expect(rays.prepared).to.equal(true);
    await preparing;
    expectRightHit();
  });

  it('are built on this thread when the worker dies', async () => {
    globalThis.Worker = class extends RealWorker {
      constructor() {
        super('data:text/javascript,onmessage = () => { throw new Error("out of memory"); }');
      }
    };
    place(world, meshOf(TRIANGLES));
    await rays.prepare();
    expect(rays.prepared).to.equal(true);
    expectRightHit();
  });

  it('are built on this thread when the worker is killed, and says nothing', async () => {
    globalThis.Worker = class extends RealWorker {
      postMessage() {
        this.terminate();
      }
    };
    place(world, meshOf(TRIANGLES));
    await rays.prepare();
    expect(rays.prepared).to.equal(true);
  });

  it('are built on this thread when there can be no worker', async () => {
    globalThis.Worker = undefined;
    place(world, meshOf(TRIANGLES));
    await rays.prepare();
    expect(rays.prepared).to.equal(true);
    expectRightHit();
  });

  it('end their worker, and settle, when the scene is disposed', async () => {
    place(world, meshOf(TRIANGLES));
    const preparing = rays.prepare();
    rays.dispose();
    await preparing;
    expect(workers).to.deep.equal({ started: 1, answers: 0, ended: 1 });
  });

  it('give their memory back when the last body goes', () => {
    const sizes = Array.from({ length: 20 }, () => {
      const body = place(world, meshOf(TRIANGLES));
      rays.anyHit([0, 0, 3], [0, 0, -1], Infinity, ALL);
      body.dispose();
      return rays.stats.bytes;
    });
    expect(sizes.at(-1)).to.equal(sizes[1]);
  });
});
