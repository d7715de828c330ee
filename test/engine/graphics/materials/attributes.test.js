import { expect } from '@open-wc/testing';
import { MATERIAL_ATTRIBUTES } from '../../../../elements/scene/material-attributes.ts';
import { blobUrl, quadrantsImage, squareModel } from '../../../support/gltf.js';
import { mountScene } from '../../../support/scene.js';

/** The first of each pair lets the other attributes show, and the second must then change the picture. */
const VALUES = { fraction: [0.6, 0.2], amount: [1.3, 3], color: ['#a86', '#26c'], flag: [false, true] };

/** Enough paths must pass the glass. A tracer finds its real thickness, and asks only whether there is any. */
const OWN_VALUES = { metalness: [0.2, 0.6], transmission: [0.8, 0.2], thickness: [3, 0], sheen: ['#fff', '#004'] };

/** The box is there for glass to bend. */
const STAGE = `<meep-camera position="0 0 2" controls="none"></meep-camera>
  <meep-light type="directional" direction="0.2 0 -1" intensity="3" shadows="off"></meep-light>
  <meep-box position="2.3 0 -3" size="4 6 0.1" emissive="white"></meep-box>`;

describe("a material's attributes", () => {
  const subjects = {
    'meep-plane': () => '<meep-plane size="2" rotation="90 0 0"></meep-plane>',
    'meep-material': () =>
      `<meep-model src="${squareModel({ name: 'Paint' }).url()}"><meep-material name="Paint"></meep-material></meep-model>`,
  };

  for (const view of ['lit', 'reference']) {
    for (const [tagName, markup] of Object.entries(subjects)) {
      it(`${view === 'lit' ? '' : '[slow] '}each change <${tagName}> in view="${view}"`, async () => {
        const image = blobUrl(await quadrantsImage());
        const scene = await mountScene(STAGE + markup(), `sky="black" view="${view}"`, [8, 8]);
        const tag = scene.querySelector(tagName);
        const pairs = MATERIAL_ATTRIBUTES.map(({ key, property }) => [
          key,
          ...(property.kind === 'map' ? [null, image] : (OWN_VALUES[key] ?? VALUES[property.attribute])),
        ]);
        // From the first step on, the reference view takes exactly one sample after an edit, and always the same one.
        await scene.step();
        const picture = async () => {
          await scene.ready;
          return (await scene.capture()).data;
        };
        for (const [key, first] of pairs) tag[key] = first;
        const before = await picture();
        const sum = before.reduce((total, value) => total + value);
        for (const [key, first, second] of pairs) {
          tag[key] = second;
          const change = (await picture()).reduce((total, value, i) => total + Math.abs(value - before[i]), 0);
          expect(change / sum, key).to.be.above(0.001);
          tag[key] = first;
        }
        expect([...(await picture())]).to.eql([...before]);
      });
    }
  }
});
