import { expect } from '@open-wc/testing';
import { Walk } from '../../../engine/controls/walk.ts';
import { quatFromAngles } from '../../../engine/core/quat.ts';
import { raysOf } from '../../../engine/rays/scene-rays.ts';
import { Scene } from '../../../engine/scene/scene.ts';
import { DEFAULT_LENS } from '../../../engine/world/camera.ts';
import { WorldNode } from '../../../engine/world/node.ts';
import { World } from '../../../engine/world/world.ts';
import { expectClose } from '../../support/close.js';
import '../../support/console.js';
import { describeWithModels } from '../../support/models.js';
import { dice } from '../../support/random.js';
import { LIVING_ROOM, apartmentWorld } from '../rays/apartment.js';
import { box, boxTriangles, meshOf, place } from '../rays/geometry.js';

const intent = (forward) => ({ move: [0, 0, forward], turn: 0, advance: 0, tilt: 0, fast: false });

function walkerIn(world, position, speed = 2) {
  const node = Object.assign(new WorldNode(), { position, parent: world });
  const footsteps = [];
  const settings = { speed, eyeHeight: 1.6, onFootstep: (ground) => footsteps.push(ground.body) };
  const scene = new Scene(world);
  const walk = new Walk({ node, lens: DEFAULT_LENS }, settings, scene);
  const run = (seconds, forward, dt) => {
    let busy;
    for (let frame = 0; frame < Math.round(seconds / dt); frame++) busy = walk.update(intent(forward), dt);
    return busy;
  };
  return {
    rays: raysOf(scene),
    loading: scene.loading,
    node,
    footsteps,
    ready: () => walk.settled(),
    face: (yaw) => (node.rotation = quatFromAngles([0, yaw, 0])),
    go: (seconds, dt = 1 / 60) => run(seconds, 1, dt),
    wait: (seconds, dt = 1 / 60) => run(seconds, 0, dt),
  };
}

describe('Walk', () => {
  let world, floor;
  beforeEach(() => (floor = place((world = new World()), box(40, 1, 40), { position: [0, -0.5, 0] })));

  it('goes level at its speed wherever it looks, with a footstep each stride', () => {
    const walker = walkerIn(world, [0, 1.6, 0]);
    walker.node.rotation = quatFromAngles([-60, 90, 0]);
    walker.go(2);
    expectClose(walker.node.position, [-4, 1.6, 0]);
    expect(walker.footsteps.map((body) => body === floor)).to.deep.equal(Array(5).fill(true));
  });

  it('falls under gravity, lands, and then changes nothing', () => {
    const walker = walkerIn(world, [0, 11.6, 0]);
    expect(walker.wait(1)).to.equal(true);
    expect(walker.node.position[1]).to.be.closeTo(11.6 - 9.81 / 2, 1e-6);
    expect(walker.wait(1)).to.equal(false);
    expectClose(walker.node.position, [0, 1.6, 0]);
    let moves = 0;
    walker.node.observe({ nodeChanged: () => moves++ });
    expect([walker.wait(1), moves]).to.deep.equal([false, 0]);
  });

  it('rises to its height when put too low', () => {
    const walker = walkerIn(world, [0, 0.5, 0]);
    expect(walker.wait(2)).to.equal(false);
    expectClose(walker.node.position, [0, 1.6, 0], 1e-5);
  });

  it('keeps its height where there is no floor', () => {
    const walker = walkerIn(world, [0, 1.6, -19]);
    expect(walker.go(2)).to.equal(false);
    expectClose(walker.node.position, [0, 1.6, -23]);
  });

  it('does not fall while its floor may be loading', () => {
    const walker = walkerIn(world, [0, 6.6, 0]);
    const loaded = walker.loading.begin();
    walker.wait(1);
    place(world, box(4, 0.2, 4), { position: [0, 4.9, 0] });
    loaded();
    walker.wait(1);
    expectClose(walker.node.position, [0, 6.6, 0]);
  });

  for (const dt of [1 / 60, 1 / 4]) {
    it(`climbs and descends stairs and a ramp, in frames of ${dt.toFixed(3)} s`, () => {
      for (let i = 1; i <= 10; i++) place(world, box(2, 0.2, 6), { position: [0, i * 0.2 - 0.1, -4 - i * 0.25] });
      place(world, box(2, 0.01, 8), { position: [5, 0, -1], angles: [30, 0, 0] });
      const walker = walkerIn(world, [0, 1.6, 0]);
      walker.go(2.5, dt);
      walker.wait(1);
      expectClose(walker.node.position, [0, 3.6, -5], 1e-4);
      walker.face(180);
      walker.go(2.5, dt);
      walker.wait(1);
      expectClose(walker.node.position, [0, 1.6, 0], 1e-4);
      walker.node.position = [5, 1.6, 0];
      walker.face(0);
      walker.go(2, dt);
      walker.wait(1);
      expectClose(walker.node.position, [5, 1.6 + 3 * Math.tan(Math.PI / 6), -4], 0.01);
    });
  }

  for (const [name, geometry, y] of [
    ['a wall', box(4, 3, 0.02), 1.5],
    ['a ledge too high to step on', box(4, 0.5, 0.02), 0.25],
    ['a thin rail', box(4, 0.01, 0.12), 0.79],
    ['a low beam', box(4, 0.4, 0.02), 1.75],
  ]) {
    it(`is stopped by ${name}, unless its collision is off`, () => {
      const body = place(world, geometry, { position: [0, y, -2] });
      const walker = walkerIn(world, [0, 1.6, 0]);
      walker.go(3);
      expectClose(walker.node.position, [0, 1.6, -1.79], 0.03);
      body.flags = { ...body.flags, collision: false };
      walker.go(1);
      expect(walker.node.position[2]).to.be.below(-3.7);
    });
  }

  it('slides along a wall, and through a narrow door that it meets off centre', () => {
    for (const x of [-5.3, 5.3]) place(world, box(10, 3, 0.2), { position: [x, 1.5, -2] });
    const walker = walkerIn(world, [2, 1.6, -1.7]);
    walker.face(-45);
    walker.go(1);
    expectClose(walker.node.position, [2 + Math.SQRT2, 1.6, -1.7], 0.01);
    walker.node.position = [0.2, 1.6, 0];
    walker.face(0);
    walker.go(2);
    expect(walker.node.position[2]).to.be.below(-3.5);
  });

  it('steps over a crack, and is not stopped by what it carries', () => {
    for (const z of [2.02, -2.02]) place(world, box(4, 1, 4), { position: [0, 4.5, z] });
    const walker = walkerIn(world, [0, 6.6, 0]);
    place(walker.node, box(0.1, 1, 0.1), { position: [0, -0.5, -0.1] });
    walker.wait(1);
    walker.go(1);
    expectClose(walker.node.position, [0, 6.6, -2]);
  });

  it('never leaves a room of single sheets, at any speed or frame rate', async () => {
    const roll = dice(1);
    place(world, meshOf(boxTriangles([-2, -1, -2], [2, 3, 2])));
    for (let i = 0; i < 6; i++) {
      const position = [roll.between(-2, 2), 1, roll.between(-2, 2)];
      place(world, box(1, 2, 0.01), { position, angles: [0, roll.between(0, 180), 0] });
    }
    for (const speed of [2, 50]) {
      const walker = walkerIn(world, [0, 1.6, 0], speed);
      await walker.ready();
      const visited = new Set();
      for (let i = 0; i < 150; i++) {
        walker.face(roll.between(0, 360));
        walker.go(0.25, roll.pick([0.25, 0.05]));
        const [x, y, z] = walker.node.position;
        expect(Math.max(Math.abs(x), Math.abs(z))).to.be.below(1.9);
        expect(y).to.be.closeTo(1.6, 1e-6);
        visited.add(`${Math.round(x)} ${Math.round(z)}`);
      }
      expect(visited.size).to.be.above(4);
    }
  });
});

describeWithModels('Walk in a real interior', () => {
  let walker;
  before(async () => await (walker = walkerIn(await apartmentWorld(), LIVING_ROOM)).ready());
  beforeEach(() => (walker.node.position = LIVING_ROOM));

  function follow(...waypoints) {
    for (const [x, z] of waypoints) {
      const left = () => [x - walker.node.position[0], z - walker.node.position[2]];
      for (let frame = 0; frame < 300 && Math.hypot(...left()) > 0.1; frame++) {
        walker.face((Math.atan2(...left()) * 180) / Math.PI + 180);
        walker.go(1 / 30, 1 / 30);
      }
      expectClose(walker.node.position, [x, 1.6, z], 0.1, 'on the way');
    }
  }

  it('reaches the bedroom through its door', () => follow([9.3, -6.1], [7.75, -6.7], [7.75, -8.5], [9.5, -8.5]));

  it('reaches the rooms off the hall', () => follow([9.3, -6.1], [7.3, -6.8], [6.5, -7], [5.65, -8.3], [5.65, -9.4]));

  it('is stopped by the wall of the bedroom', () => {
    follow([9.3, -6.1], [8.7, -6.5]);
    walker.face(0);
    walker.go(3);
    expect(walker.node.position[2]).to.be.within(-7.6, -7.3);
  });
});
