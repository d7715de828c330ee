import { expect } from '@open-wc/testing';
import { MAX_PROBES } from '../../../../../engine/acoustics/probes/layout.ts';
import { probeLimitProblem } from '../../../../../engine/acoustics/probes/placement/limit.ts';
import { moved, room, roomGrid } from '../../../../support/levels.js';
import { place } from '../../../rays/geometry.js';
import { inspect, worldOf } from './inspect.js';

const HOUSE = roomGrid(2, 2).boxes;
const KILOMETRES = [-2000, -10, -2000, 2000, 100, 2000];

const refusalOf = (world, spacing, bounds = null) => probeLimitProblem(world.bodies, { spacing, bounds });

describe('the probe limit', () => {
  it('allows a reasonable spacing, whatever ground or far room there is', () => {
    const world = worldOf([...HOUSE, ...moved(room([5, 3, 5]), [1000, 0, 1000])]);
    place(world, { kind: 'plane', size: [500, 500] });
    for (const spacing of [0.5, 1, 2, 1e9]) expect(refusalOf(world, spacing)).to.equal(null);
  });

  it('never refuses an automatic spacing, or an empty world', () => {
    expect(refusalOf(worldOf(HOUSE), null, KILOMETRES)).to.equal(null);
    expect(refusalOf(worldOf([]), 0.01)).to.equal(null);
  });

  for (const [spacing, bounds] of [[0.01], [1e-300], [1, KILOMETRES]]) {
    it(`refuses ${spacing} m${bounds ? ' over kilometres' : ''}, and names a spacing that fits`, () => {
      const world = worldOf(HOUSE);
      const words = refusalOf(world, spacing, bounds);
      expect(words).to.contain(`limit of ${MAX_PROBES}`);
      expect(() => inspect(world, { spacing, bounds: bounds ?? null })).to.throw(words);
      const fitting = Number(/([\d.]+) m would fit/.exec(words)[1]);
      expect(inspect(world, { spacing: fitting, bounds: bounds ?? null }).layout.count).to.be.within(5000, MAX_PROBES);
    }).timeout(20_000);
  }
});
