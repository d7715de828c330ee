import { expect } from '@open-wc/testing';
import { camera, linear, matte, mountLit } from '../../../../../support/gi.js';
import { colorAt } from '../../../../../support/scene.js';

const ALBEDO = 0.02;
const SIZE = [16, 128];

/** The share of a white sky that the floor gets, by row. It is too dark for its own bounces to count. */
async function floorUnder(content, { spacing, size = 500, frames = 2 }) {
  const options = { gi: `ray-budget="4096" spacing="${spacing}"`, attributes: `sky="${linear(1)}"`, size: SIZE };
  const { scene } = await mountLit(`<meep-plane size="${size}" ${matte(ALBEDO)}></meep-plane>${content}`, options);
  await scene.step(frames);
  const picture = await scene.capture();
  return (row) => colorAt(picture, 0.5, (row + 0.5) / SIZE[1])[0] / ALBEDO;
}

describe('the final gather', () => {
  it('leaves an open plane alone, out to the horizon', async () => {
    const openAt = await floorUnder(camera('0 1.5 0', '30 1.5 -70'), { spacing: 0.5 });
    for (let row = 65; row < SIZE[1]; row++) expect(openAt(row), `row ${row}`).to.be.closeTo(1, 0.01);
  });

  for (const scale of [0.1, 10]) {
    it(`shades the foot of a kerb far lower than the probes' spacing, at a scale of ${scale}`, async () => {
      const height = 0.3;
      const kerb = `<meep-box position="0 0 ${-0.05 * scale}" size="${[100, 2 * height, 0.1].map((side) => side * scale)}" ${matte(0)}></meep-box>`;
      const eye = camera([0, 3 * scale, 3 * scale], '0 0 0', 40);
      const openAt = await floorUnder(eye + kerb, { spacing: 4 * scale, size: 100 * scale, frames: 24 });
      for (let row = 68; row < 110; row += 6) {
        const down = (((row + 0.5) / SIZE[1]) * 2 - 1) * Math.tan(Math.PI / 9);
        const distance = 3 - (3 * (1 - down)) / (1 + down);
        expect(openAt(row), `at ${distance}`).to.be.closeTo(
          0.5 + (0.5 * distance) / Math.hypot(distance, height),
          0.03,
        );
      }
    });
  }

  it('lights a rail a pixel wide by its own rays, and not as the wall far behind it', async () => {
    // The rail faces a black screen that is just behind the camera, which hides next to none of the wall's sky.
    const screen = `<meep-box position="0 30 3.2" size="60 60 0.1" ${matte(0)}></meep-box>`;
    const wall = `<meep-plane position="0 0 -400" rotation="90 0 0" size="900" ${matte(ALBEDO)}></meep-plane>`;
    // In rows 63 and 62, which are the two of a site.
    for (const row of [63, 62]) {
      const pixel = (6 * Math.tan(Math.PI / 9)) / SIZE[1];
      const rail = `<meep-plane position="0 ${30 + (63.5 - row) * pixel} 0" rotation="90 0 0" size="4 ${pixel}" ${matte(ALBEDO)}></meep-plane>`;
      const openAt = await floorUnder(camera('0 30 3', '0 30 0', 40) + screen + wall + rail, {
        spacing: 4,
        frames: 16,
      });
      expect(openAt(row), `row ${row}`).to.be.below(0.08);
      expect(openAt(row - 1), `over row ${row}`).to.be.above(0.5);
    }
  });
});
