import { expect } from '@open-wc/testing';
import { expectConsole } from '../../support/console.js';
import { energy } from '../../support/decay.js';
import { bakedBy, expectWithin, fieldScene, midAt, roomMarkup } from '../../support/field-scene.js';
import { blobUrl } from '../../support/gltf.js';
import { dice } from '../../support/random.js';

const roomTag = (size, position, preset, more = '') =>
  `<acoustic-room size="${size}" position="${position}" preset="${preset}" ${more}></acoustic-room>`;

const HALL = roomTag('10 5 8', '0 2.5 0', 'large-live');
const IN_HALL = [1, 1.5, 1];

/** An estimate would be equal, so this also shows that rays measured it. */
async function expectNearSabine(field, room, point, share = 0.15) {
  const { rt60 } = await field.reverbAt(point);
  expect(rt60).to.not.deep.equal([...room.rt60]);
  rt60.forEach((seconds, band) => expectWithin(share, seconds, room.rt60[band], `${room.outerHTML} band ${band}`));
}

describe('a room without walls, in an <acoustic-field>', () => {
  it('[slow] rings as Sabine says, at any rotation and with any preset', async () => {
    const roll = dice(1);
    for (const preset of ['large-live', 'cave', 'default', 'small-dead']) {
      const [size, angles] = [
        [4, 9],
        [-180, 180],
      ].map((range) => [0, 1, 2].map(() => roll.between(...range)).join(' '));
      const { scene, field } = fieldScene(
        roomTag(size, '100 2 -30', preset, `rotation="${angles}"`),
        '',
        'air="20 50"',
      );
      await expectNearSabine(field, scene.firstElementChild, [100.5, 2, -30], preset === 'small-dead' ? 0.25 : 0.15);
      expect(await field.reverbAt([112, 2, -30])).to.equal(null);
    }
  });

  it('keeps its virtual walls over a ground and among furniture, down to its floor, and blocks nothing', async () => {
    const { scene, field } = fieldScene(
      `${HALL}<meep-plane size="60 60"></meep-plane><meep-box size="0.5" position="4 0.25 3"></meep-box>`,
    );
    for (const point of [IN_HALL, [1, 0, 1]]) await expectNearSabine(field, scene.firstElementChild, point);
    expect(await field.reverbAt([5.3, 1.5, 0])).to.equal(null);
    expect((await scene.hear(IN_HALL, [20, 1.5, 1])).transmission).to.deep.equal([1, 1, 1]);
  });

  it('has none outdoors, and gives its estimate where nothing is measured', async () => {
    const { scene, field } = fieldScene(roomTag('4 3 4', '0 1.5 0', 'cave') + roomTag('40 20 40', '0 10 0', 'outdoor'));
    expect((await field.reverbAt(IN_HALL)).rt60).to.deep.equal([...scene.firstElementChild.rt60]);
    expect(energy((await field.impulseResponse(IN_HALL)).getChannelData(0))).to.be.above(0);
    expect([await field.reverbAt([9, 1, 9]), field.stats.probes]).to.deep.equal([null, 0]);
  });

  it('gives way to walls, and comes back when they go', async () => {
    const { scene, field } = fieldScene(HALL + roomMarkup([10.6, 5.2, 8.6], 0.5, 'position="-5.3 0 -4.3"'));
    const [room, walls] = scene.children;
    expect(await midAt(field, IN_HALL)).to.be.below(0.4);
    walls.hidden = true;
    await expectNearSabine(field, room, IN_HALL);
    walls.hidden = false;
    expect(await midAt(field, IN_HALL)).to.be.below(0.4);
  });

  it('[slow] lets rays through a portal, and none out at a shared floor or ceiling', async () => {
    for (const yaw of [0, 33]) {
      const halves = roomTag('6 5 8', '-2 2.5 0', 'large-live') + roomTag('5 5 8', '2.5 2.5 0', 'large-live');
      const { field } = fieldScene(`<meep-group rotation="0 ${yaw} 0">${halves}</meep-group>`);
      expectWithin(0.05, await midAt(field, [2, 1.5, -1]), await midAt(fieldScene(HALL).field, IN_HALL));
    }
  });

  it('hides the probes of a room beside it', async () => {
    const { scene, field } = fieldScene(HALL + roomTag('4 3 4', '7.1 1.5 0', 'small-dead'));
    await expectNearSabine(field, scene.children[0], [4.95, 1.5, 0]);
    await expectNearSabine(field, scene.children[1], [5.15, 1.5, 0], 0.25);
  });

  it('follows edits, baking only their surroundings, and rests while it moves', async () => {
    const made = fieldScene(roomTag('4 3 4', '40 1.5 0', 'default') + HALL);
    const { scene, field } = made;
    const room = scene.firstElementChild;
    for (const edit of [{ preset: 'cave' }, { size: [6, 3, 5] }]) {
      expect(await bakedBy(made, () => Object.assign(room, edit))).to.be.within(1, field.stats.probes * 0.6);
      await expectNearSabine(field, room, [40, 1.5, 0]);
    }
    const slide = async (frames) => {
      for (; frames--; await scene.step(1, 0.1)) room.position = [room.position[0] + 0.5, 1.5, 0];
    };
    await slide(3);
    expect(await bakedBy(made, () => slide(5))).to.equal(0);
    await scene.step(21, 0.1);
    await expectNearSabine(field, room, [44, 1.5, 0]);
  });

  it('counts in a saved bake', async () => {
    const src = `src="${blobUrl(await fieldScene(HALL).field.export())}"`;
    const { scene, field } = fieldScene(HALL, src);
    await expectNearSabine(field, scene.firstElementChild, IN_HALL);
    expect(field.stats.probesBaked).to.equal(0);
    const warnings = expectConsole(/stale/);
    await fieldScene(HALL.replace('large-live', 'cave'), src).scene.ready;
    expect(warnings()).to.have.length(1);
  });
});
