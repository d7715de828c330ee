import { expect } from '@open-wc/testing';
import { TracerTrial } from '../../../../../../engine/graphics/webgpu/gi/tracer-trial.ts';

describe('the trial of tracer="auto"', () => {
  let trial;
  beforeEach(() => (trial = new TracerTrial()));

  /** Gives it frames of these milliseconds, and returns the tracer that it then wants. */
  function run(tracer, times, { load = 1, triangles = 50_000, need = 'speed' } = {}) {
    for (const time of times) trial.record(tracer, time, load, () => triangles, need);
    return trial.wanted;
  }
  const steady = (time) => Array(4).fill(time);

  it('keeps triangles that are cheap or few', () => {
    expect(run('triangles', steady(1.9))).to.equal('triangles');
    expect(run('triangles', steady(100), { triangles: 9000 })).to.equal('triangles');
  });

  it('goes by the quickest of four frames, scaled to the whole budget, and ignores those of few rays', () => {
    expect(run('triangles', [900, 1, 50, 50])).to.equal('triangles');
    expect(run('triangles', steady(50), { load: 0.2 })).to.equal('triangles');
    expect(run('triangles', [1.5, 1.5, 1.5], { load: 0.5 })).to.equal('triangles');
    expect(run('triangles', [1.5], { load: 0.5 })).to.equal('sdf');
  });

  it('keeps a field that is clearly faster, until the scene is a simple one', () => {
    run('triangles', steady(10));
    // They stand in while the field is built.
    expect(run('triangles', steady(1))).to.equal('sdf');
    expect(run('sdf', [500, 7, 7, 7])).to.equal('sdf');
    expect(run('sdf', steady(30))).to.equal('sdf');
    expect(run('sdf', steady(7), { triangles: 12 })).to.equal('triangles');
    expect(run('triangles', steady(10))).to.equal('sdf');
  });

  it('starts only on a device that needs speed, but ends on any, and goes back for a mirror', () => {
    expect(run('triangles', steady(10), { need: null })).to.equal('triangles');
    expect(run('triangles', steady(10))).to.equal('sdf');
    expect(run('sdf', steady(5), { need: null })).to.equal('sdf');
    expect(trial.trying).to.equal(false);
    expect(run('sdf', [5], { need: 'detail' })).to.equal('triangles');
    expect(run('triangles', steady(100), { need: 'detail' })).to.equal('triangles');
  });

  it('gives up one that is not, and tries again only when triangles are much dearer', () => {
    run('triangles', steady(10));
    expect(run('sdf', steady(8))).to.equal('triangles');
    expect(run('triangles', steady(15))).to.equal('triangles');
    expect(run('triangles', steady(17))).to.equal('sdf');
  });
});
