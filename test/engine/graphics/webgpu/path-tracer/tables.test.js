import { expect } from '@open-wc/testing';
import { seededRandom } from '../../../../../engine/core/random.ts';
import { cdfOf } from '../../../../../engine/graphics/webgpu/path-tracer/cdf.ts';
import { nextSlice, TURNS } from '../../../../../engine/graphics/webgpu/path-tracer/slices.ts';

describe('the reference view’s bookkeeping', () => {
  it('cuts work into slices that follow on, and keep within their budget', () => {
    const random = seededRandom(1);
    for (let i = 0, done = 0; i < 2000; i++) {
      const most = 2 ** (14 * random() - 2);
      const { firstSample, samples, firstTurn, turns, lanes } = nextSlice(done, most);
      expect(firstSample * TURNS + firstTurn).to.equal(done);
      expect(samples * turns).to.be.within(1, Math.max(most, 1));
      expect(firstTurn + turns).to.be.at.most(TURNS);
      expect(samples === 1 || turns === TURNS).to.equal(true);
      expect(lanes).to.be.within(1, turns);
      done += samples * turns;
    }
  });

  it('gives each weight its share of the chances, and equal shares if all are zero', () => {
    const random = seededRandom(2);
    const weights = Array.from({ length: 500 }, () => (random() < 0.3 ? 0 : 10 ** (6 * random())));
    const total = weights.reduce((sum, weight) => sum + weight);
    const cdf = cdfOf(weights);
    weights.forEach((weight, i) => expect(cdf[i + 1] - cdf[i]).to.be.closeTo((weight / total) * 2 ** 31, 1.01));
    expect([...cdfOf([0, 0])]).to.deep.equal([0, 2 ** 30, 2 ** 31]);
  });
});
