import { expect } from '@open-wc/testing';
import { RayScene } from '../../../engine/rays/ray-scene.ts';
import { World } from '../../../engine/world/world.ts';
import '../../support/console.js';
import { box, place } from './geometry.js';

const COUNT = 3500;

describe('RayScene with a backlog of bodies', () => {
  let rays, bodies;
  const crossed = () => rays.allHits([-1, 0.1, 0.2], [1, 0, 0], Infinity, { flag: null, ignore: [] }, []) / 2;

  beforeEach(() => {
    const world = new World();
    rays = new RayScene(world);
    bodies = Array.from({ length: COUNT }, (_, i) => place(world, box(0.5, 1, 1), { position: [i, 0, 0] }));
  });
  afterEach(() => rays.dispose());

  it('is not prepared until it has taken them in, over several tasks', async () => {
    expect(rays.prepared).to.equal(false);
    const preparing = [rays.prepare(), rays.prepare()];
    expect(rays.prepared).to.equal(false);
    await Promise.all(preparing);
    expect(rays.prepared).to.equal(true);
    expect(crossed()).to.equal(COUNT);
  });

  it('answers a query in full meanwhile, with edits to what it has and has not taken in', async () => {
    const preparing = rays.prepare();
    for (const index of [0, COUNT - 1]) bodies[index].dispose();
    for (const index of [1, COUNT - 2]) bodies[index].node.position = [0, 5, 0];
    expect(crossed()).to.equal(COUNT - 4);
    await preparing;
    expect(crossed()).to.equal(COUNT - 4);
  });

  it('stays prepared while they all move, but not when they all leave', async () => {
    await rays.prepare();
    bodies.forEach(({ node }, i) => (node.position = [i + 0.1, 0, 0]));
    expect(rays.prepared).to.equal(true);
    for (const body of bodies) body.dispose();
    expect(rays.prepared).to.equal(false);
    await rays.prepare();
    expect(crossed()).to.equal(0);
  });

  it('stops when it is disposed', async () => {
    const preparing = rays.prepare();
    rays.dispose();
    await preparing;
    expect(crossed()).to.equal(0);
  });
});
