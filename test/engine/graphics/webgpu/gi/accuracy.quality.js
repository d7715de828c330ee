// `npm run bench -- gi` scores these scenes at full size, once they have converged. Here they get a quarter of the pixels and fewer frames.
import { expect } from '@open-wc/testing';
import { converge, mean, mountFixture, reported, shiftAll } from '../../../../support/gi.js';
import { blocks, LIGHT_SCENES, lightError, loadPfm } from '../../../../support/light-error.js';

const TRIANGLES = 'tracer="triangles"';
const referenceOf = (name) => loadPfm(`/test/fixtures/light/${name}.pfm`);

async function pictureOf(name, frames, options) {
  const lit = await mountFixture(name, { gi: TRIANGLES, size: [128, 96], ...options });
  await converge(lit, frames);
  const capture = await lit.scene.capture();
  lit.scene.remove();
  return capture;
}

describe('the light error of <probe-gi>', function () {
  this.timeout(300_000);

  it('averages at most 3.5% after a few frames, with at most 5% on any', async () => {
    const errors = [];
    for (const name of LIGHT_SCENES) {
      errors.push(reported(name, lightError(await pictureOf(name, 18), await referenceOf(name))));
    }
    expect(Math.max(...errors)).to.be.at.most(0.05);
    expect(mean(errors)).to.be.at.most(0.035);
  });

  for (const [name, frames, most] of [
    ['study', 24, 0.05],
    ['mirrors', 10, 0.1],
  ]) {
    it(`is at most ${100 * most}% on ${name}`, async () => {
      expect(reported(name, lightError(await pictureOf(name, frames), await referenceOf(name)))).to.be.at.most(most);
    });
  }

  for (const scale of [0.1, 10]) {
    it(`holds on cornell at ${scale} times the size`, async () => {
      const edit = (scene) => shiftAll(scene, [0, 0, 0], scale);
      const picture = await pictureOf('cornell', scale > 1 ? 64 : 24, { edit, size: [64, 48] });
      expect(reported(`cornell x ${scale}`, lightError(picture, await referenceOf('cornell')))).to.be.at.most(0.04);
    });
  }

  it('holds on cornell at each odd eighth of the spacing, and leaves no block under half of the reference', async () => {
    const reference = await referenceOf('cornell');
    const wanted = blocks(reference);
    for (let eighths = 1; eighths < 8; eighths += 2) {
      const edit = (scene) => shiftAll(scene, Array(3).fill((eighths / 8) * (4.4 / 16)));
      const picture = await pictureOf('cornell', 24, { edit, size: [64, 48] });
      const got = blocks(picture);
      const sum = (values, at) => values[at] + values[at + 1] + values[at + 2];
      const shares = Array.from({ length: got.length / 3 }, (_, i) => sum(got, 3 * i) / sum(wanted, 3 * i));
      expect(reported(`darkest block at ${eighths} eighths`, Math.min(...shares))).to.be.above(0.5);
      expect(reported('its light error', lightError(picture, reference))).to.be.at.most(0.04);
    }
  });
});
