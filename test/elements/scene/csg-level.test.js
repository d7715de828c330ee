// What the other systems make of a carved solid.
import { expect } from '@open-wc/testing';
import { expectClose } from '../../support/close.js';
import { expectWithin, fieldScene } from '../../support/field-scene.js';
import { between, levelMarkup, room } from '../../support/levels.js';
import { lightError } from '../../support/light-error.js';
import { colorAt, mountScene } from '../../support/scene.js';

const hole = (low, high, attributes = '') => levelMarkup([between(low, high)], `operation="subtract" ${attributes}`);
const rock = (low, high) => levelMarkup([between(low, high)]);

const SIZE = [6, 3, 4];
const builtRoom = (attributes) => levelMarkup(room(SIZE), attributes);
const carvedRoom = (attributes) =>
  `<meep-csg>${rock([-0.2, -0.2, -0.2], [6.2, 3.2, 4.2])}${hole([0, 0, 0], SIZE, attributes)}</meep-csg>`;

/** Rooms at x from 0 to 4, and from 4 + `wall` on. */
const twoRooms = (wall, inFirst = '', attributes = '') => `<meep-csg ${attributes}>
  ${rock([-0.5, -0.5, -0.5], [8.5 + wall, 3.5, 4.5])}
  <meep-box operation="subtract" position="2 1.5 2" size="4 3 4">${inFirst}</meep-box>
  ${hole([4 + wall, 0, 0], [8 + wall, 3, 4])}
</meep-csg>`;

describe('a carved level', function () {
  this.timeout(30_000);

  it('[slow] has the decay of the same room built from six boxes', async () => {
    for (const surface of ['acoustic-material="plaster"', 'acoustic-material="rock"']) {
      const decays = [];
      for (const markup of [builtRoom, carvedRoom]) {
        const { scene, field } = fieldScene(markup(surface));
        await scene.ready;
        decays.push((await field.reverbAt([2, 1.5, 2])).rt60);
      }
      decays[0].forEach((built, band) => expectWithin(0.03, decays[1][band], built, surface));
    }
  });

  it('has the light of the same room built from six boxes', async () => {
    const fittings = `<meep-camera position="0.5 1.6 3.5" look-at="5 1 0" controls="none"></meep-camera>
      <meep-light type="point" position="3 2.5 2" intensity="20"></meep-light>
      <meep-light type="directional" direction="1 -1 -0.3" intensity="3"></meep-light>
      <meep-box position="4 0.5 1"></meep-box>`;
    const pictures = [];
    for (const markup of [builtRoom, carvedRoom]) {
      pictures.push(await (await mountScene(fittings + markup('color="#c96"'), '', [128, 96])).capture());
    }
    expect(colorAt(pictures[0])[0]).to.be.above(0.05);
    expect(lightError(pictures[1], pictures[0])).to.be.below(0.03);
  });

  it('casts a shadow, with light through its holes', async () => {
    const scene = await mountScene(
      `<meep-camera position="0 2 0" rotation="-90 0 0" fov="60" controls="none"></meep-camera>
      <meep-light type="directional" direction="0 -1 0" intensity="3"></meep-light><meep-plane size="8"></meep-plane>
      <meep-csg position="0 3 0"><meep-box size="6 0.2 6"></meep-box><meep-cylinder operation="subtract"></meep-cylinder></meep-csg>`,
      'view="direct"',
    );
    const lit = async () => {
      const picture = await scene.capture();
      return [0.5, 0.1].map((x) => colorAt(picture, x)[0] > 0.1);
    };
    expect(await lit()).to.deep.equal([true, false]);
    scene.querySelector('meep-csg').shadows = false;
    expect(await lit()).to.deep.equal([true, true]);
  });

  it('carries and stops a walking camera that is inside its tag', async () => {
    const camera = '<meep-camera position="0 0.3 0" controls="walk" speed="2"></meep-camera>';
    const scene = await mountScene(twoRooms(1, camera));
    await scene.step(2);
    scene.focus();
    const target = scene.shadowRoot.activeElement ?? scene;
    target.dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyW', key: 'w', bubbles: true, composed: true }));
    await scene.step(20, 0.1);
    const [x, y, z] = scene.querySelector('meep-camera').worldPosition;
    expectClose([x, y], [2, 1.6], 0.01);
    expect(z).to.be.within(0.1, 0.5);
  });

  it('is one wall between two rooms however thick, also for what is inside its tag', async () => {
    for (const wall of [0.1, 0.6, 12]) {
      const marker = '<meep-group id="source"></meep-group>';
      const scene = await mountScene(twoRooms(wall, marker, 'acoustic-transmission="0.1"'), 'min-transmission="0"');
      const [source, ear] = [scene.querySelector('#source'), [6 + wall, 1.2, 1]];
      for (const ends of [
        [source, ear],
        [ear, source],
      ]) {
        expectClose((await scene.hear(...ends)).transmission, [0.1, 0.1, 0.1], 1e-6, `${wall} m`);
      }
      scene.querySelector('meep-csg').acousticsSelf = false;
      expectClose((await scene.hear(source, ear)).transmission, [1, 1, 1]);
    }
  });
});
