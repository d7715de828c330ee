import { expect } from '@open-wc/testing';
import { passTimes } from '../../../../../engine/graphics/webgpu/device/pass-times.ts';
import { dice } from '../../../../support/random.js';

const stamp = (milliseconds) => BigInt(milliseconds * 1e6);
const timesOf = (passes, earlierEnd = 0) =>
  passTimes(
    passes.map(([name, begin, end]) => ({ name, begin: stamp(begin), end: stamp(end) })),
    stamp(earlierEnd),
  );

describe('the times of passes', () => {
  it('are their own where none overlap, and are added up by name', () => {
    expect(
      timesOf(
        [
          ['a', 10, 12],
          ['b', 13, 16],
          ['a', 16, 17],
        ],
        9,
      ),
    ).to.eql({ a: 3, b: 3 });
  });

  it('leave out the wait for an earlier pass, or an earlier frame', () => {
    const passes = [
      ['a', 10, 32],
      ['b', 10, 35],
      ['c', 11, 36],
    ];
    expect(timesOf(passes)).to.eql({ a: 22, b: 3, c: 1 });
    expect(timesOf(passes, 30)).to.eql({ a: 2, b: 3, c: 1 });
    expect(timesOf(passes, 50), 'with the end of a later frame').to.eql({ a: 22, b: 3, c: 1 });
  });

  it('are 0 for timestamps that are missing or out of order', () => {
    expect(
      timesOf([
        ['a', 0, 5000],
        ['b', 5003, 5002],
        ['c', 0, 0],
        ['d', 5003, 5004],
      ]),
    ).to.eql({ a: 0, b: 0, c: 0, d: 1 });
  });

  it('add up to the time in which any pass ran', () => {
    const { integer } = dice(5);
    for (let trial = 0; trial < 200; trial++) {
      const begins = Array.from({ length: 1 + integer(8) }, () => 1 + integer(40));
      const passes = begins.map((begin) => [integer(4), begin, begin + integer(15)]);
      const busy = new Set(
        passes.flatMap(([, begin, end]) => Array.from({ length: end - begin }, (_, i) => begin + i)),
      );
      expect(Object.values(timesOf(passes)).reduce((sum, time) => sum + time)).to.equal(busy.size);
    }
  });
});
