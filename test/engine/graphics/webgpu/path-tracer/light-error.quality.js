import { expect } from '@open-wc/testing';
import { convergeReference, LIGHT_SCENES } from '../../../../support/light-error.js';
import { mount } from '../../../../support/scene.js';

/** They take minutes on a software adapter, so the benchmark holds them to the same figure instead. */
const SLOWEST = ['window', 'doorway'];

describe('the reference view, against Cycles', () => {
  for (const name of LIGHT_SCENES.filter((scene) => !SLOWEST.includes(scene))) {
    it(`reaches 2% light error on ${name}`, async () => {
      const { error } = await convergeReference(mount(), name, 0.02, 200);
      expect(error).to.be.at.most(0.02);
    }).timeout(300_000);
  }
});
