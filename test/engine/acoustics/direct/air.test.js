import { expect } from '@open-wc/testing';
import { airAttenuation } from '../../../../engine/acoustics/direct/air.ts';
import '../../../support/console.js';

describe('air', () => {
  it('absorbs as ISO 9613-1 says at 20 °C and 50%', () => {
    const perKilometre = { 125: 0.44, 250: 1.31, 500: 2.728, 1000: 4.665, 2000: 9.887, 4000: 29.67, 8000: 105.3 };
    for (const [hertz, expected] of Object.entries(perKilometre)) {
      const actual = 1000 * airAttenuation({ temperature: 20, humidity: 50 }, Number(hertz));
      expect(actual / expected, `${hertz} Hz`).to.be.closeTo(1, 0.002);
    }
  });

  it('absorbs something, and finitely, in any weather', () => {
    for (const temperature of [-50, 0, 60])
      for (const humidity of [0, 100]) expect(airAttenuation({ temperature, humidity }, 8000)).to.be.within(1e-3, 1);
  });
});
