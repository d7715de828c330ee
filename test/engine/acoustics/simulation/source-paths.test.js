import { expect } from '@open-wc/testing';
import { solveDirectOnly } from '../../../../engine/acoustics/direct/direct-path.ts';
import { PathSum } from '../../../../engine/acoustics/propagation.ts';
import { UNOCCLUDED } from '../../../../engine/acoustics/simulation/occlusion.ts';
import { SourcePaths } from '../../../../engine/acoustics/simulation/source-paths.ts';

const QUERY = {
  source: [0, 0, 0],
  ear: [3, 0, 4],
  distanceModel: { rolloff: 'inverse', distanceMin: 1, distanceMax: 100 },
  directivity: 0,
  facing: [0, 0, -1],
  air: [0, 0, 0],
};
const CORNER = [3, 0, 0];
const RIGHT_ANGLE = {
  corners: [CORNER],
  first: CORNER,
  last: CORNER,
  span: 0,
  deviation: Math.PI / 2,
  apparentSource: CORNER,
};
/** Of a right angle, in the mid band. */
const DIFFRACTION_GAIN = 10 ** (-8 / 20);

function sumOf(paths) {
  const sum = new PathSum();
  paths.sum(sum);
  return sum;
}

function expectGains(paths, expected) {
  paths.all.forEach((path) => expect(path.gain(1), path.kind).to.be.closeTo(expected[path.kind] ?? 0, 1e-12));
  const total = Object.values(expected).reduce((sum, gain) => sum + gain);
  expect(sumOf(paths).gains[1]).to.be.closeTo(total, 1e-12);
}

describe('the paths of a source', () => {
  it('sum, in the open, to what the direct path alone gives', () => {
    const query = { ...QUERY, directivity: 0.3, air: [0.001, 0.01, 0.1] };
    const [sum, direct] = [
      sumOf(new SourcePaths().setOcclusion(UNOCCLUDED, query, 1)),
      solveDirectOnly(null, query, new PathSum()),
    ];
    direct.gains.forEach((gain, band) => expect(sum.gains[band]).to.be.closeTo(gain, 1e-12));
    expect([sum.route, sum.distance, sum.transmission]).to.deep.equal(['direct', 5, [1, 1, 1]]);
  });

  it('keep each simulator apart, and leave nothing of one that is no longer in use', () => {
    const paths = new SourcePaths();
    const occlusion = { transmission: [0.01, 0.01, 0.01], diffraction: RIGHT_ANGLE };
    const occluded = { direct: 0.1 / 5, diffracted: (0.9 * DIFFRACTION_GAIN) / 7 };
    expectGains(paths.setOcclusion(occlusion, QUERY, 1), occluded);
    expect([sumOf(paths).route, paths.direct.distance, paths.diffracted.distance]).to.deep.equal(['pathed', 5, 7]);

    paths.setPortalPath({ ...RIGHT_ANGLE, transmission: [0.25, 0.25, 0.25], airFactor: 1 }, QUERY);
    expectGains(paths, { portal: (0.5 * DIFFRACTION_GAIN) / 7 });
    expect([sumOf(paths).route, sumOf(paths).transmission[1]]).to.deep.equal(['portal', 0.25]);

    expectGains(paths.setOcclusion(occlusion, QUERY, 1), occluded);
  });
});
