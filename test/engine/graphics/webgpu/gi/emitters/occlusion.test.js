import { expect } from '@open-wc/testing';
import { camera, linear, matte, mountLit } from '../../../../../support/gi.js';
import { colorAt } from '../../../../../support/scene.js';
import { opennessByWall } from './closed-forms.js';

const ALBEDO = 0.02;
const SIZE = [96, 128];

/** The wall is as bright as the sky, so the probes see the same all round, and only occlusion darkens the floor. */
async function floorUnder(content, spacing, size = 500) {
  const options = { gi: `ray-budget="2048" spacing="${spacing}"`, attributes: `sky="${linear(1)}"`, size: SIZE };
  const { scene } = await mountLit(`<meep-plane size="${size}" ${matte(ALBEDO)}></meep-plane>${content}`, options);
  await scene.step(2);
  const picture = await scene.capture();
  return (row) => colorAt(picture, 0.5, (row + 0.5) / SIZE[1])[0] / ALBEDO;
}

describe('short-range occlusion', () => {
  it('leaves an open plane alone, out to the horizon', async () => {
    const openAt = await floorUnder(camera('0 1.5 0', '30 1.5 -70'), 0.5);
    for (let row = 65; row < SIZE[1]; row++) expect(openAt(row), `row ${row}`).to.be.closeTo(1, 0.01);
  });

  for (const scale of [0.1, 10]) {
    it(`darkens the foot of a wall as the closed form does, at a scale of ${scale}`, async () => {
      const wall = `<meep-plane rotation="90 0 0" size="${100 * scale}" color="white" unlit></meep-plane>`;
      const openAt = await floorUnder(camera([0, 3 * scale, 3 * scale], '0 0 0', 40) + wall, scale, 100 * scale);
      for (let row = 68; row < 110; row += 6) {
        const down = (((row + 0.5) / SIZE[1]) * 2 - 1) * Math.tan(Math.PI / 9);
        const distance = 3 - (3 * (1 - down)) / (1 + down);
        expect(openAt(row), `at ${distance}`).to.be.closeTo(opennessByWall(distance), 0.05);
      }
    });
  }
});
