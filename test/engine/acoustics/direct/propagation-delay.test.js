import { expect } from '@open-wc/testing';
import { PropagationDelay } from '../../../../engine/acoustics/direct/propagation-delay.ts';
import { SPEED_OF_SOUND } from '../../../../engine/core/bands.ts';
import * as vec3 from '../../../../engine/core/vec3.ts';
import '../../../support/console.js';
import { dice } from '../../../support/random.js';

describe('a delay', () => {
  it('finds the delay that iterating on the true motion does', () => {
    for (let seed = 0; seed < 20; seed++) {
      const roll = dice(seed);
      const [centre, swing, walk] = [roll.vector(-100, 100), roll.vector(-20, 20), roll.vector(-20, 20)];
      const sourceAt = (time) => vec3.addScaled([0, 0, 0], centre, swing, Math.sin(2 * Math.max(time, 0)));
      const delay = new PropagationDelay();
      for (let time = 0; time < 2; time += roll.between(0.01, 0.02)) {
        const ear = vec3.scale([0, 0, 0], walk, time);
        let expected = 0;
        for (let i = 0; i < 30; i++) expected = vec3.distance(sourceAt(time - expected), ear) / SPEED_OF_SOUND;
        expect(delay.delayAt(time, sourceAt(time), ear), `seed ${seed}`).to.be.closeTo(expected, 5e-5);
      }
    }
  });

  it('comes to rest once the sound from the last move has arrived', () => {
    const delay = new PropagationDelay();
    delay.delayAt(0, [34.3, 0, 0], [0, 0, 0]);
    expect(delay.delayAt(5, [35.3, 0, 0], [0, 0, 0])).to.be.closeTo(0.1, 1e-4);
    expect(delay.inFlight).to.equal(true);
    expect(delay.delayAt(5.2, [35.3, 0, 0], [0, 0, 0])).to.equal(35.3 / SPEED_OF_SOUND);
    expect(delay.inFlight).to.equal(false);
  });

  it('forgets a place that was left faster than sound', () => {
    const delay = new PropagationDelay();
    delay.delayAt(0, [1, 0, 0], [0, 0, 0]);
    expect(delay.delayAt(1, [101, 0, 0], [0, 0, 0])).to.equal(101 / SPEED_OF_SOUND);
  });
});
