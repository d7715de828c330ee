import { expect } from '@open-wc/testing';
import { Clipmap } from '../../../../engine/graphics/probes/clipmap.ts';
import { DEFAULT_GI_SETTINGS } from '../../../../engine/graphics/probes/settings.ts';
import { dice } from '../../../support/random.js';

const cube = (side) => [0, 0, 0, side, side, side];

function fitted(bounds, settings = {}, eye = [0, 0, 0]) {
  const clipmap = new Clipmap();
  clipmap.fit({ ...DEFAULT_GI_SETTINGS, ...settings }, bounds, eye);
  return clipmap;
}

describe('the clipmap', () => {
  it("takes its spacing and its cascades from the scene's size, unless they are given", () => {
    expect(fitted(cube(4))).to.include({ spacing: 0.25, cascades: 1 });
    expect(fitted(cube(30))).to.include({ spacing: 0.5, cascades: 3 });
    expect(fitted(cube(5000))).to.include({ spacing: 0.5, cascades: 5 });
    expect(fitted(cube(30), { spacing: 2, cascades: 4 })).to.include({ spacing: 2, cascades: 4 });
    expect(fitted([Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity])).to.include({ cascades: 1 });
  });

  it('keeps its lattice while the scene grows a little, and not when it doubles', () => {
    const clipmap = fitted(cube(4));
    expect(clipmap.fit(DEFAULT_GI_SETTINGS, cube(4.8), [0, 0, 0])).to.equal(true);
    expect(clipmap.fit(DEFAULT_GI_SETTINGS, cube(8), [0, 0, 0])).to.equal(false);
  });

  it('has all eight probes around every point that a cascade covers, and covers the nearest of the scene', () => {
    const { between, vector } = dice(7);
    for (let i = 0; i < 200; i++) {
      const [side, eye] = [between(1, 300), vector(-50, 350)];
      for (const { spacing, middle, first } of fitted(cube(side), {}, eye).windows) {
        for (let axis = 0; axis < 3; axis++) {
          // The fade ends at 14.5 spacings, and a surface is lifted by up to 0.1.
          expect(middle[axis] / spacing - 0.37 - first[axis]).to.be.within(14.6, 31 - 14.6);
          const nearest = Math.min(Math.max(eye[axis], 0), side);
          expect(Math.abs(nearest - middle[axis]) / spacing).to.be.below(12.001);
        }
      }
    }
  });
});
