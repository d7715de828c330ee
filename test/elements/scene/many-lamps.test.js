import { expect } from '@open-wc/testing';
import { expectConsole } from '../../support/console.js';
import { camera } from '../../support/gi.js';
import { squareModel } from '../../support/gltf.js';
import { colorAt, mountScene } from '../../support/scene.js';

const lamp = (attributes) => `<meep-light ${attributes}></meep-light>`;
const wall = (attributes) => `<meep-box color="white" specular="0" ${attributes}></meep-box>`;

/** A wall 30 m ahead, and before it a faint lamp under which it shows 1. */
const FAR_WALL = camera('0 0 0', '0 0 -1', 20) + wall('position="0 0 -30.5" size="40 40 1"');
const FAINT = `position="0 0 -29" intensity="${Math.PI}" shadows="off"`;

const MOST = 1024;
const RIVALS = {
  'near the camera, whose range ends short of all that is seen': lamp(
    'position="0 0 1" intensity="1000" range="5"',
  ).repeat(MOST),
  'that point away': lamp('type="spot" position="0 0 -2" direction="0 0 1" intensity="1000"').repeat(MOST),
  'behind a wall': wall('position="0 0 2" size="40 40 1"') + lamp('position="0 0 3" intensity="10000"').repeat(MOST),
  'behind the wall in view': lamp('position="0 0 -32" intensity="1e6"').repeat(MOST),
};

describe('past the limit of lamps, the one that lights the view [slow]', () => {
  beforeEach(() => void expectConsole(/1025 point or spot lights/));
  const middle = async (content, attributes = '', side = 17) =>
    colorAt(await (await mountScene(content, `sky="black" ${attributes}`, [side, side])).capture())[0];

  for (const [name, rivals] of Object.entries(RIVALS)) {
    it(`wins over brighter ones ${name}`, async () => {
      expect(await middle(FAR_WALL + rivals + lamp(FAINT))).to.be.closeTo(1, 0.05);
    });
  }

  const [outOfRange, , hidden] = Object.values(RIVALS);

  it('wins though its pool is small, or it is itself out of view', async () => {
    const spot = `type="spot" position="0 10 -20" look-at="0 0 -30" angle="1" intensity="${200 * Math.SQRT2 * Math.PI}"`;
    expect(await middle(FAR_WALL + hidden + lamp(`${spot} shadows="off"`))).to.be.closeTo(1, 0.05);
  });

  it('wins on a model, by the time that the scene is ready', async () => {
    const square = squareModel(
      { pbrMetallicRoughness: { metallicFactor: 0 } },
      { translation: [0, 0, -30], scale: [20, 20, 1] },
    );
    const content = `${camera('0 0 0', '0 0 -1', 20)}<meep-model src="${square.url()}"></meep-model>`;
    expect(await middle(content + hidden + lamp(FAINT))).to.be.closeTo(1, 0.08);
  });

  it('wins in the reference view', async () => {
    expect(await middle(FAR_WALL + outOfRange + lamp(FAINT), 'view="reference"', 65)).to.be.closeTo(1, 0.05);
  });
});
