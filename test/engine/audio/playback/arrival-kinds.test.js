import { expect } from '@open-wc/testing';
import { arrivalKinds } from '../../../../engine/audio/playback/hearing/arrivals/kinds.ts';
import { SPEED_OF_SOUND } from '../../../../engine/core/bands.ts';
import '../../../support/console.js';
import { clickAt, toneAt } from '../../../support/hearing.js';
import { cues, soundScene } from '../../../support/sound-scene.js';
import { during, largestDifference, largestStep, part, peak, RATE } from '../../../support/sound.js';

/** A space that does not ring. It is there because only a scene with acoustic tags has more than one arrival. */
const OUTDOORS = '<acoustic-room size="200 200 200" preset="outdoor"></acoustic-room>';

const SOURCE = [0, 0, -2];

/** The X of each cliff. */
let cliffs;

/** The first-order image source in each cliff. */
class CliffEcho {
  write(source) {
    const { position, listener, paths } = source;
    cliffs.forEach((x, key) => {
      const toImage = [2 * x - position[0], position[1], position[2]].map((at, axis) => at - listener.position[axis]);
      const length = Math.hypot(...toImage);
      const arrival = source.addArrival(key);
      arrival.gains.fill(1 / length);
      arrival.delay += (length - paths.direct.distance) / SPEED_OF_SOUND;
      listener.toLocal(
        arrival.direction,
        toImage.map((component) => component / length),
      );
    });
  }
}

describe('a kind of arrival that is registered', () => {
  beforeEach(() => arrivalKinds.push(CliffEcho));
  afterEach(() => arrivalKinds.pop());

  for (const doppler of ['', 'doppler'])
    it(`is heard at its own times, levels and sides${doppler && ', with Doppler'}`, async () => {
      const scene = soundScene(OUTDOORS + clickAt(SOURCE, `panning="stereo" ${doppler}`));
      cliffs = [];
      const dry = await scene.renderAudio({ duration: 0.3 });
      cliffs = [10, -25];
      const wet = await scene.renderAudio({ duration: 0.3 });
      const direct = part(dry, 0, 0, 0.05);
      expect(peak(direct)).to.be.above(0.05);
      expect(largestDifference(part(wet, 0, 0, 0.05), direct)).to.equal(0);
      for (const x of cliffs) {
        const length = Math.hypot(2 * x, 2);
        const from = Math.round(((length - 2) / SPEED_OF_SOUND) * RATE) / RATE;
        const [near, far] = (x < 0 ? [0, 1] : [1, 0]).map((ear) => part(wet, ear, from, from + 0.05));
        // The direct sound is at half level from 2 m, and shares its power between the ears.
        const expected = direct.map((sample) => (sample * 2 * Math.SQRT2) / length);
        expect(largestDifference(near, expected)).to.be.below(0.01 * peak(expected));
        expect(peak(far)).to.be.below(0.01 * peak(expected));
      }
    });

  it('fades in and out as it adds an arrival and ceases to', async () => {
    const scene = soundScene(OUTDOORS + toneAt(SOURCE));
    const emitter = scene.querySelector('audio-emitter');
    const setCliffs = (list) => () => {
      cliffs = list;
      emitter.position = [...SOURCE];
    };
    cliffs = [];
    const dry = part(await scene.renderAudio({ duration: 0.8 }), 0);
    const onStep = cues({ 0.1: setCliffs([5]), 0.3: setCliffs([]) });
    const echo = part(await scene.renderAudio({ duration: 0.8, onStep }), 0).map((sample, i) => sample - dry[i]);
    const level = 0.25 / Math.hypot(10, 2);
    expect(peak(during(echo, 0.25, 0.3))).to.be.closeTo(level, 0.01 * level);
    expect(peak(during(echo, 0, 0.103))).to.be.below(0.1 * level);
    expect(largestStep(echo)).to.be.below((1.05 * level * 2 * Math.PI * 1000) / RATE);
    expect(peak(during(echo, 0.7))).to.be.below(1e-6);
  });
});
