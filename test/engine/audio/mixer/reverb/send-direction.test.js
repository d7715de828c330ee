import { expect } from '@open-wc/testing';
import { Row, RowType } from '../../../../../engine/audio/mixer/packed-mix.ts';
import { REVERB_SETTINGS } from '../../../../../engine/audio/mixer/reverb/assembly/shared.ts';
import { packSettings, reverbBytes } from '../../../../../engine/audio/mixer/reverb/settings.ts';
import { arrival, remix, runMixer, start } from '../../../../support/mixer-script.js';
import { decibels, during, largestDifference, largestStep, noise, peak } from '../../../../support/sound.js';
import { RATE, rms, tones } from '../../../../support/sound.js';

const HALL = { rt60: [1, 1, 1], level: [0.1, 0.1, 0.1], early: [] };
const [DIFFUSE, LEFT, RIGHT, AHEAD] = [
  [0, 0, 0],
  [-1, 0, 0],
  [1, 0, 0],
  [0, 0, -1],
];

function addHall(slot) {
  const rows = new Float64Array(Row.Body + REVERB_SETTINGS);
  rows[Row.Length] = rows.length;
  rows[Row.Type] = RowType.Tune;
  rows[Row.Target] = slot;
  packSettings(rows.subarray(Row.Body), HALL, 1, 1);
  return [0, { commands: [{ type: 'add-reverb', slot, wasm: reverbBytes() }], rows, rowsEnd: rows.length }];
}

/** A mix that is heard only by way of one reverb. */
const wet = (direction, { reverb = 0, gain = 1, ...mix } = {}) => ({
  panning: 'hrtf',
  arrivals: [],
  sends: [{ reverb, gains: [gain, gain, gain], direction }],
  ...mix,
});

/** What rings after a burst of noise, once the voices that sent it have gone. */
function tailOf(...mixes) {
  const starts = mixes.map((mix, i) => [0, start(mix, { voice: i + 1 })]);
  const { left, right } = runMixer(noise(0.1), [addHall(0), addHall(1), ...starts], 0.5);
  return [left, right].map((ear) => during(ear, 0.15));
}

const ild = ([left, right]) => decibels(rms(left) / rms(right));

const correlation = ([left, right]) =>
  left.reduce((sum, x, i) => sum + x * right[i], 0) / (left.length * rms(left) * rms(right));

describe("a send's direction", () => {
  it('leaves the tail diffuse when it is zero, not a number, or of a voice that is not panned', () => {
    const diffuse = tailOf(wet(DIFFUSE));
    expect(ild(diffuse)).to.be.closeTo(0, 0.5);
    expect(correlation(diffuse)).to.be.closeTo(0, 0.1);
    for (const mix of [wet([NaN, 0, 0]), wet([Infinity, 0, 0]), wet(LEFT, { panning: 'none' })])
      expect(largestDifference(tailOf(mix)[0], diffuse[0])).to.equal(0);
  });

  it('makes the tail what an arrival of its mono sum would be from there', () => {
    const [left, right] = tailOf(wet(DIFFUSE));
    const mono = left.map((x, i) => (x + right[i]) * Math.SQRT1_2);
    for (const direction of [LEFT, RIGHT, AHEAD, [0.6, 0.8, 0]]) {
      const dry = runMixer(mono, [[0, start({ panning: 'hrtf', arrivals: [arrival(0, 0, { direction })] })]], 0.35);
      const tail = tailOf(wet(direction));
      [dry.left, dry.right].forEach((ear, side) =>
        expect(decibels(rms(tail[side]) / rms(ear)), `${direction}`).to.be.closeTo(0, 0.5),
      );
    }
    expect(ild(tailOf(wet(LEFT)))).to.be.above(10);
    expect(ild(tailOf(wet(RIGHT)))).to.be.below(-10);
  });

  it('focuses the tail by its length, and keeps its energy', () => {
    const diffuse = tailOf(wet(DIFFUSE));
    for (const focus of [0.3, 0.7, 1]) {
      const tail = tailOf(wet([0, 0, -focus]));
      expect(correlation(tail)).to.be.closeTo(focus, 0.05);
      expect(decibels(rms(tail[0]) / rms(diffuse[0]))).to.be.closeTo(0, 0.3);
    }
  });

  it("counts by its energy among the sends to one reverb, and not at all in another's", () => {
    expect(ild(tailOf(wet(LEFT), wet(RIGHT)))).to.be.closeTo(0, 0.5);
    expect(ild(tailOf(wet(LEFT), wet(RIGHT, { gain: 0.2 })))).to.be.above(8);
    const [first, second] = [wet(LEFT), wet(RIGHT, { reverb: 1 })];
    const [a, b] = [tailOf(first)[0], tailOf(second)[0]];
    const apart = a.map((x, i) => x + b[i]);
    expect(largestDifference(tailOf(first, second)[0], apart)).to.be.below(1e-6);
  });

  it('turns without a click', () => {
    const loop = [0, 1];
    const turns = [LEFT, RIGHT, DIFFUSE].map((direction, i) => [1 + 0.3 * i, remix(wet(direction, { loop }))]);
    const { left, right } = runMixer(tones([100]), [addHall(0), [0, start(wet(DIFFUSE, { loop }))], ...turns], 3);
    expect(ild([left, right].map((ear) => during(ear, 1.2, 1.3)))).to.be.above(3);
    expect(ild([left, right].map((ear) => during(ear, 1.5, 1.6)))).to.be.below(-3);
    for (const ear of [left, right].map((each) => during(each, 0.9)))
      expect(largestStep(ear)).to.be.below(1.2 * peak(ear) * ((2 * Math.PI * 100) / RATE));
  });
});
