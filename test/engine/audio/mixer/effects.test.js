import { expect } from '@open-wc/testing';
import { defineBus } from '../../../../engine/audio/mixer/define-bus.ts';
import '../../../support/console.js';
import { loadClip, mixDown, play } from '../../../support/mixing.js';
import { dice } from '../../../support/random.js';
import {
  amplitudeAt,
  decibels,
  during,
  largestDifference,
  largestStep,
  noise,
  peak,
  RATE,
  signal,
  tones,
} from '../../../support/sound.js';

/** The same filter as a biquad, from Bristow-Johnson's formulas. */
function slowFilter(samples, { type, frequency, q, gain }) {
  const angle = (2 * Math.PI * frequency) / RATE;
  const [cos, alpha, root] = [Math.cos(angle), Math.sin(angle) / (2 * q), Math.sqrt(gain)];
  const poles = [1 + alpha, -2 * cos, 1 - alpha];
  const [b, a] = {
    lowpass: [[(1 - cos) / 2, 1 - cos, (1 - cos) / 2], poles],
    highpass: [[(1 + cos) / 2, -1 - cos, (1 + cos) / 2], poles],
    eq: [alpha * root, alpha / root].map((width) => [1 + width, -2 * cos, 1 - width]),
  }[type];
  const out = [];
  const past = (list, i) => list[i] ?? 0;
  samples.forEach((x, i) => {
    const forward = b[0] * x + b[1] * past(samples, i - 1) + b[2] * past(samples, i - 2);
    out.push((forward - a[1] * past(out, i - 1) - a[2] * past(out, i - 2)) / a[0]);
  });
  return out;
}

describe('an effect', () => {
  let bus;
  beforeEach(() => (bus = defineBus({ name: 'effects' })));
  afterEach(() => bus.remove());

  const through = (effects, clip, seconds = clip.duration) => {
    bus.set({ effects });
    return mixDown(seconds, { 0: (link) => play(link, clip) });
  };

  it('filters as the textbook biquad does', async () => {
    const roll = dice(1);
    const samples = noise(0.1).map((x) => x / 10);
    const clip = await loadClip(samples);
    for (let trial = 0; trial < 30; trial++) {
      const effects = Array.from({ length: 1 + roll.integer(2) }, () => ({
        type: roll.pick(['lowpass', 'highpass', 'eq']),
        frequency: 20 * 2 ** roll.between(0, 10),
        q: roll.between(0.3, 3),
        gain: 2 ** roll.between(-3, 2),
      }));
      const error = largestDifference(through(effects, clip), effects.reduce(slowFilter, samples));
      expect(error, JSON.stringify(effects)).to.be.below(1e-6);
    }
  });

  it('compresses by its ratio above its threshold, and leaves the rest untouched', async () => {
    const compressor = { type: 'compressor', threshold: 0.1, ratio: 4 };
    for (const over of [6, 12, 18]) {
      const left = through([compressor], await loadClip(tones([500], 0.4, 0.1 * 10 ** (over / 20))));
      expect(decibels(peak(during(left, 0.2)) / 0.1)).to.be.closeTo(over / 4, 0.1);
    }
    const quiet = tones([500], 0.2, 0.09);
    const clip = await loadClip(quiet);
    expect(largestDifference(through([compressor], clip), quiet)).to.equal(0);
    expect(peak(through([{ ...compressor, gain: 2 }], clip))).to.be.closeTo(0.18, 1e-4);
  });

  it('echoes to the sample, after its voice has gone', async () => {
    const clip = await loadClip(Float32Array.of(0.8));
    const left = through([{ type: 'delay', time: 0.1, gain: 0.5, feedback: 0.5 }], clip, 0.45);
    const expected = new Float32Array(left.length);
    [0.8, 0.4, 0.2, 0.1, 0.05].forEach((level, i) => (expected[(i * RATE) / 10] = level));
    expect(largestDifference(left, expected)).to.be.below(1e-7);
  });

  it('applies in order', async () => {
    const clip = await loadClip(tones([500], 0.4, 0.1));
    const effects = [
      { type: 'eq', frequency: 500, gain: 4 },
      { type: 'compressor', threshold: 0.1, ratio: 1000 },
    ];
    const levels = [effects, effects.toReversed()].map((each) => amplitudeAt(during(through(each, clip), 0.2), 500));
    expect(levels[0]).to.be.closeTo(0.1, 0.003);
    expect(levels[1]).to.be.closeTo(0.4, 0.003);
  });

  it('keeps its tail when another is put before it', async () => {
    const clip = await loadClip(Float32Array.of(0.5));
    const delay = { type: 'delay', time: 0.3 };
    bus.set({ effects: [delay] });
    const left = mixDown(0.4, { 0: (link) => play(link, clip), 0.1: () => bus.set({ effects: [{}, delay] }) });
    expect(left[0.3 * RATE]).to.equal(0.5);
  });

  it('comes, changes and goes with no click', async () => {
    const tone = tones([100], 1, 0.25);
    const clip = await loadClip(tone);
    for (let seed = 1; seed <= 6; seed++) {
      const roll = dice(seed);
      const types = ['lowpass', 'highpass', 'eq', 'compressor', 'delay'].filter(() => roll.next() < 0.7);
      const effectOf = (type) => ({
        type,
        frequency: 20 * 2 ** roll.between(0, 10),
        gain: roll.between(0.1, type === 'delay' ? 0.4 : 1),
        threshold: roll.between(0.01, 0.3),
        time: roll.between(0.001, 0.12),
        feedback: roll.between(0, 0.3),
      });
      bus.set({ effects: [] });
      const script = { 0: (link) => play(link, clip, { loop: true }) };
      for (let time = 0.1; time < 3; time += roll.between(0.005, 0.15)) {
        const effects = types.filter(() => roll.next() < 0.7).map(effectOf);
        script[time] = () => bus.set({ effects: roll.next() < 0.2 ? effects.reverse() : effects });
      }
      const left = mixDown(3, script);
      expect(largestDifference(during(left, 0, 1), tone)).to.be.above(0.05);
      expect(largestStep(left), `seed ${seed}`).to.be.below(2 * largestStep(tone));
    }
  });

  it('recovers from an overflow', async () => {
    const clip = await loadClip(signal(0.5, (time) => 0.25 * Math.sin(2 * Math.PI * 1000 * time)));
    bus.set({ effects: [...Array(20).fill({ type: 'eq', gain: 1000, q: 0.1 }), { type: 'compressor' }] });
    const left = mixDown(4, { 0: (link) => play(link, clip, { loop: true }), 0.2: () => bus.set({ effects: [] }) });
    expect(peak(left)).to.be.at.most(1);
    expect(peak(during(left, 3.5))).to.be.closeTo(0.25, 1e-3);
  });
});
