import { expect } from '@open-wc/testing';
import { blendVariants, countStates, shutInStates } from '../../../../engine/acoustics/bake/doors/variants.ts';
import { dice } from '../../../support/random.js';

const figuresOf = (state) => Object.values(state ? [state.rt60, state.level, state.early] : []).flat();

describe('a probe among doors that are ajar', () => {
  const roll = dice(1);
  const amounts = (length) => Array.from({ length }, () => roll.between(0.1, 3));
  const ringing = () => ({ rt60: amounts(3), level: amounts(3), early: amounts(8) });

  it('gives each state that was traced, and stays among them without a jump', () => {
    for (let count = 1; count <= 5; count++) {
      const keys = [...Array(count).keys()];
      const [open, ...states] = Array.from({ length: 1 + countStates(count) }, ringing);
      const at = (opennessOf) => figuresOf(blendVariants(open, { keys, states }, opennessOf));
      const traced = [open, ...states].map(figuresOf);
      [[], ...shutInStates(keys)].forEach((shut, state) =>
        at((key) => Number(!shut.includes(key))).forEach((figure, i) =>
          expect(figure).to.be.closeTo(traced[state][i], 1e-9),
        ),
      );
      for (let round = 0; round < 50; round++) {
        const opennesses = keys.map(() => roll.pick([0, 0.999, roll.between(0, 0.999)]));
        const nudged = at((key) => opennesses[key] + 0.001);
        at((key) => opennesses[key]).forEach((figure, i) => {
          const all = traced.map((state) => state[i]);
          expect(figure)
            .to.be.within(Math.min(...all), Math.max(...all))
            .and.closeTo(nudged[i], 0.05);
        });
      }
    }
  });

  it('grows quieter but no shorter as a door opens on a place that does not ring', () => {
    const shut = ringing();
    const half = blendVariants(null, { keys: [7], states: [shut] }, () => 0.5);
    expect([half.rt60, half.level]).to.deep.equal([shut.rt60, shut.level.map((level) => level / 2)]);
  });
});
