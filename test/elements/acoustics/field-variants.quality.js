import { expect } from '@open-wc/testing';
import '../../support/console.js';
import { octaveT30s } from '../../support/decay.js';
import { bakedBy, expectWithin, fieldScene, midAt, surface } from '../../support/field-scene.js';
import { blobUrl, squareModel } from '../../support/gltf.js';
import { clickAt, earAt } from '../../support/hearing.js';
import { between, levelMarkup, moved, pierced, room } from '../../support/levels.js';
import { part } from '../../support/sound.js';

// The small room is x from -3.2 to -0.2, and the hall from 0 to 10. The doorway is z from 1 to 2.2.
const DOORWAY = { from: 1, to: 2.2 };
const hall = room([10, 5, 8]);
const WALLS =
  levelMarkup(hall.toSpliced(2, 1, ...pierced(hall[2], 2, DOORWAY)), surface(0.06)) +
  levelMarkup(moved(room([3, 2.5, 3]).toSpliced(3, 1), [-3.2, 0, 0]), surface(0.25));
const ROOMS = `<acoustic-room size="3.4 2.5 3" position="-1.5 1.25 1.5"></acoustic-room>
  <acoustic-room size="10 5 8" position="5 2.5 4" preset="large-live"></acoustic-room>`;
const LEAF = levelMarkup([between([-0.03, 0, 0], [0.03, 2.1, 1.2])]);
const EAR = [-1.7, 1.4, 1.5];

const doorTag = (attributes, leaf = LEAF) =>
  `<acoustic-door ${attributes} variants duration="0" position="-0.1 0 1" swing="90">${leaf}</acoustic-door>`;

function level(markup, fieldAttributes) {
  const made = fieldScene(markup + clickAt([-2.3, 1.4, 2]) + earAt(EAR), fieldAttributes);
  const doors = [...made.scene.querySelectorAll('acoustic-door')];
  const at = async (...opennesses) => {
    opennesses.forEach((open, i) => (doors[i].open = open));
    await made.scene.step(1, 0.1);
    return midAt(made.field, EAR);
  };
  return { ...made, doors, at };
}

const heard = async (scene) => octaveT30s(part(await scene.renderAudio({ duration: 2.5 }), 0))[1];

describe('<acoustic-door variants>', () => {
  for (const [name, markup, leaf] of [
    ['walls and a leaf', WALLS + ROOMS],
    ['walls and no leaf', WALLS + ROOMS, ''],
    ['no rooms', WALLS],
    ['no geometry', ROOMS, ''],
    ['a leaf and no walls', ROOMS],
  ]) {
    it(`makes a small room ring longer when it is open, with ${name}`, async () => {
      const [made, startsOpen] = ['', 'open'].map((open) => level(markup + doorTag(open, leaf)));
      const [shut, open] = [await made.at(0), await startsOpen.at(1)];
      expect(shut).to.be.within(0.2, 0.45);
      expect(open).to.be.above(1.5 * shut);
      const heardShut = await heard(made.scene);
      const steps = [];
      const swing = async () => {
        for (let step = 1; step <= 20; step++) steps.push(await made.at(step / 20));
        await made.scene.step(3, 1);
      };
      expect(await bakedBy(made, swing)).to.equal(0);
      steps.forEach((now, i) => expect(now - (steps[i - 1] ?? shut)).to.be.within(0, 0.2 * (open - shut)));
      expect(await heard(made.scene)).to.be.above(1.4 * heardShut);
      expectWithin(1e-6, steps.at(-1), open);
      expectWithin(1e-6, await startsOpen.at(0), shut);
      expect(startsOpen.field.stats).to.deep.equal(made.field.stats);
    });
  }

  it('hides the probes behind it while it is shut, even with a dynamic leaf', async () => {
    const { field } = level(WALLS + doorTag('', LEAF.replace('size', 'dynamic size')));
    expectWithin(0.1, await midAt(field, [-0.2, 1.2, 1.6]), await midAt(field, EAR));
    expectWithin(0.1, await midAt(field, [0, 1.2, 1.6]), await midAt(field, [5, 2, 4]));
  });

  it('changes the far end of the hall too, as fresh bakes do', async () => {
    const corner = [8.5, 3, 6.5];
    const { field, at } = level(ROOMS + doorTag('', ''));
    const [open, shut] = await Promise.all(
      [ROOMS, ROOMS.split('\n')[1]].map((rooms) => midAt(level(rooms).field, corner)),
    );
    expect(open).to.be.below(0.93 * shut);
    expectWithin(0.03, await midAt(field, corner), shut);
    await at(1);
    expectWithin(0.03, await midAt(field, corner), open);
  });

  it('swings a node of a model', async () => {
    const file = squareModel(undefined, { name: 'Leaf', scale: [0.7, 1.2, 1] });
    const made = level(`${WALLS}<meep-model src="${file.url()}" position="-0.1 1.1 1.6" rotation="0 90 0">
      <acoustic-door node="Leaf" variants duration="0" slide="0 4 0"></acoustic-door>
    </meep-model>`);
    const shut = await made.at(0);
    expect(shut).to.be.below(0.45);
    expect(await bakedBy(made, () => made.at(1))).to.equal(0);
    expect(await made.at()).to.be.above(1.5 * shut);
  });

  it('is heard as it moves', async () => {
    const { scene, doors } = level(WALLS + doorTag(''));
    const shut = await heard(scene);
    // It opens within the rendering, so only a field that tells of its change is heard.
    const onStep = () => void (doors[0].open = true);
    const opening = octaveT30s(part(await scene.renderAudio({ duration: 2.5, onStep }), 0))[1];
    expect(opening).to.be.above(1.4 * shut);
  });

  it('takes the two leaves of one doorway together', async () => {
    const half = levelMarkup([between([-0.03, 0, 0], [0.03, 2.1, 0.6])]);
    const double = level(WALLS + doorTag('', half) + doorTag('position="-0.1 0 1.6"', half));
    expectWithin(0.05, await double.at(0, 0), await level(WALLS + doorTag('')).at(0));
    expect(await double.at(1, 0)).to.be.above(1.5 * (await double.at(0, 0)));
  });

  it('costs one more tracing for each further door', async () => {
    const halls = [0, 90, 180, 270].map(
      (yaw) => `<meep-group position="${EAR.join(' ')}" rotation="0 ${yaw} 0">
        <acoustic-room size="8 5 2.8" position="5.4 0 0" preset="cave"></acoustic-room>
        <acoustic-door variants duration="0" position="1.45 0 0"></acoustic-door>
      </meep-group>`,
    );
    const { field, at } = level(
      `<acoustic-room size="3" position="${EAR.join(' ')}"></acoustic-room>${halls.join('')}`,
    );
    const shut = await at(0, 0, 0, 0);
    expectWithin(0.15, shut, 0.4);
    for (const state of [
      [1, 0, 0, 0],
      [0, 0, 1, 1],
      [1, 1, 1, 1],
    ])
      expect(await at(...state)).to.be.above(1.5 * shut);
    expect(field.stats.probesBaked).to.be.within(field.stats.probes + 4, field.stats.probes * 6);
  });

  it('is an ordinary moving body without the attribute, and follows edits', async () => {
    const made = level(WALLS + doorTag(''));
    const [door] = made.doors;
    const shut = await made.at(0);
    door.variants = false;
    expect(await bakedBy(made, () => made.at(1))).to.be.above(0);
    door.variants = true;
    expectWithin(0.05, await made.at(0), shut);
    door.firstElementChild.acousticAbsorption = 1;
    expect(await made.at(0)).to.be.below(0.95 * shut);
    door.remove();
    expect(await made.at()).to.be.above(1.5 * shut);
  });

  it('is saved open and loaded shut', async () => {
    for (const [markup, leaf] of [[WALLS + ROOMS], [ROOMS, '']]) {
      const baked = level(markup + doorTag('open', leaf));
      const bytes = await baked.field.export();
      const loaded = level(doorTag('', leaf) + markup, `src="${blobUrl(bytes)}"`);
      for (const open of [0, 0.4, 1]) expect(await loaded.at(open)).to.equal(await baked.at(open));
      expect(loaded.field.stats.probesBaked).to.equal(0);
      expect(await loaded.field.export()).to.deep.equal(bytes);
    }
  });
});
