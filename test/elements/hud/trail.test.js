import { expect } from '@open-wc/testing';
import { Trail } from '../../../elements/hud/trail.ts';
import { dice } from '../../support/random.js';

const TIMING = { hold: 0.4, drain: 0.5, still: false };

function trailFrom(value, moves, timing = TIMING) {
  const trail = new Trail();
  trail.jump(value);
  for (const [time, to] of moves) trail.move(to, time, timing);
  return trail;
}

describe('Trail', () => {
  it('drops the fill at once, holds the ghost, and drains it', () => {
    const trail = trailFrom(100, [[1, 60]]);
    expect(trail.fillAt(1)).to.equal(60);
    expect([1, 1.4, 1.65, 1.9, 5].map((time) => Math.round(trail.ghostAt(time)))).to.deep.equal([100, 100, 80, 60, 60]);
    expect([1.1, 1.5, 2].map((time) => trail.motionAt(time))).to.deep.equal(['holding', 'sliding', 'resting']);
  });

  it('restarts the hold on another hit, from the edge where it is', () => {
    expect(
      trailFrom(100, [
        [1, 60],
        [1.3, 30],
      ]).ghostAt(1.69),
    ).to.equal(100);
    expect(
      trailFrom(100, [
        [1, 60],
        [1.65, 30],
      ]).ghostAt(2),
    ).to.be.closeTo(80, 1e-9);
  });

  it('eases up to a gain, which consumes the ghost', () => {
    const trail = trailFrom(100, [
      [1, 40],
      [1.1, 70],
    ]);
    expect([trail.fillAt(1.1), trail.fillAt(1.36), trail.ghostAt(1.36)]).to.deep.equal([40, 70, 100]);
    expect(trail.fillAt(1.2)).to.be.within(50, 69);
    expect(
      trailFrom(100, [
        [1, 40],
        [1.1, 100],
      ]).motionAt(1.36),
    ).to.equal('resting');
  });

  it('slides nothing when it is to be still', () => {
    const trail = trailFrom(
      100,
      [
        [1, 40],
        [1.1, 50],
      ],
      { ...TIMING, still: true },
    );
    expect([trail.fillAt(1.1), trail.ghostAt(1.39), trail.ghostAt(1.41)]).to.deep.equal([50, 100, 50]);
  });

  it('keeps the ghost at or above the fill, and the fill at or below the value, whatever happens', () => {
    const random = dice(1);
    const trail = trailFrom(50, []);
    for (let i = 0, time = 0; i < 5000; i++, time += random.between(0, 0.3)) {
      if (random.next() < 0.4) trail.move(random.integer(101), time, TIMING);
      expect(trail.fillAt(time)).to.be.within(0, trail.value + 1e-9);
      expect(trail.ghostAt(time)).to.be.within(trail.fillAt(time), 100);
    }
  });
});
