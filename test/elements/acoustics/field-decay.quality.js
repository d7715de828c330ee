import { expect } from '@open-wc/testing';
import '../../support/console.js';
import { expectWithin, fieldScene, midAt, roomMarkup, surface } from '../../support/field-scene.js';
import { fixtureUrl } from '../../support/gltf.js';
import { between, levelMarkup, moved, pierced, room } from '../../support/levels.js';

const ROOMS = await (await fetch(fixtureUrl('rooms/rooms.json'))).json();
const WALL = 0.2;

/** The plan runs anticlockwise in x and z, along the axes, and the walls stand outside it. */
function planMarkup({ plan, height, absorption }) {
  const walls = plan.map(([x, z], i) => {
    const [toX, toZ] = plan[(i + 1) % plan.length];
    const [outX, outZ] = [Math.sign(toZ - z) * WALL, Math.sign(x - toX) * WALL];
    const [xs, zs] = [
      [x, toX + outX],
      [z, toZ + outZ],
    ];
    return between([Math.min(...xs), 0, Math.min(...zs)], [Math.max(...xs), height, Math.max(...zs)]);
  });
  const [width, depth] = [0, 1].map((axis) => Math.max(...plan.map((corner) => corner[axis])));
  const [floor, ceiling] = room([width, height, depth]);
  const parts = { walls, floor: [floor], ceiling: [ceiling] };
  return Object.entries(parts)
    .map(([name, boxes]) => levelMarkup(boxes, surface(absorption[name])))
    .join('');
}

describe('<acoustic-field> reverbAt()', () => {
  for (const reference of ROOMS) {
    it(`is within 5% of the reference in the ${reference.name}`, async () => {
      const { rt60 } = await fieldScene(planMarkup(reference)).field.reverbAt(reference.point);
      for (const seconds of rt60) expectWithin(0.05, seconds, reference.t30);
      if (/^(hard )?cube$/.test(reference.name)) expectWithin(0.1, rt60[1], reference.sabine, 'Sabine');
    });
  }

  it('is the same 100 km from the origin', async () => {
    const near = fieldScene(roomMarkup([5, 5, 5], 0.1)).field;
    const far = fieldScene(roomMarkup([5, 5, 5], 0.1, 'position="100000 0 -100000"')).field;
    expectWithin(0.02, await midAt(far, [100001.5, 1.5, -99998]), await midAt(near, [1.5, 1.5, 2]));
  });

  it('gives decay by band for absorption by band', async () => {
    const { rt60 } = await fieldScene(roomMarkup([5, 5, 5], '0.05 0.1 0.5')).field.reverbAt([1.5, 1.5, 2]);
    // The soft cube is twice the size.
    [ROOMS[0].t30, ROOMS[1].t30, ROOMS[2].t30 / 2].forEach((t30, band) => expectWithin(0.05, rt60[band], t30));
  });

  it('is null on an open plane, in a room of absorption 1 and in an empty scene', async () => {
    for (const markup of ['<meep-plane size="100 100"></meep-plane>', roomMarkup([5, 5, 5], 1), ''])
      expect(await fieldScene(markup).field.reverbAt([1.5, 1.5, 2]), markup).to.equal(null);
  });

  it('never hears through a wall, and hears right up to one', async () => {
    const { field } = fieldScene(roomMarkup([3, 3, 3], 0.1) + roomMarkup([3, 3, 3], 0.5, 'position="3.4 0 0"'));
    const [live, dead] = [await midAt(field, [1.5, 1.5, 1.5]), await midAt(field, [4.9, 1.5, 1.5])];
    expect(live).to.be.above(4 * dead);
    expectWithin(0.05, await midAt(field, [2.99, 1.5, 1.5]), live);
    expectWithin(0.05, await midAt(field, [0.01, 0, 0.01]), live, 'on the floor, in a corner');
    expectWithin(0.1, await midAt(field, [3.41, 1.5, 1.5]), dead);
    for (const outside of ['-0.25 1.5 1.5', '1.5 3.3 1.5', '1.5 1.5 -3', '1.5 1.5 900', '3.1 1.5 1.5'])
      expect(await field.reverbAt(outside), outside).to.equal(null);
  });

  it('is null beside a building with an open door, and outside the bounds', async () => {
    const boxes = room([5, 3, 5]);
    boxes.push(
      ...pierced(boxes.pop(), 0, { from: 2, to: 3 }),
      ...moved([between([-20, -1, -20], [20, 0, 20])], [0, -0.2, 0]),
    );
    const { field } = fieldScene(levelMarkup(boxes, surface(0.1)));
    expect(await midAt(field, [2.5, 1.5, 1])).to.be.above(0.5);
    expect(await field.reverbAt([2.5, 1.5, -0.5])).to.equal(null);
    expect(await field.reverbAt([5.5, 1.5, 2.5])).to.equal(null);
    field.bounds = '5 3 2.5 0 0 0';
    expect(await midAt(field, [2.5, 1.5, 1])).to.be.above(0.5);
    expect(await field.reverbAt([2.5, 1.5, 3])).to.equal(null);
  });

  it('is not hidden from the probes by a dynamic body around the point', async () => {
    const { field } = fieldScene(
      `${roomMarkup([4, 3, 4], 0.3)}<meep-sphere dynamic radius="0.2" position="1 1 1"></meep-sphere>`,
    );
    expect(await midAt(field, [1, 1, 1])).to.be.above(0.2);
  });
});
