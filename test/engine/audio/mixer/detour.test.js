import { expect } from '@open-wc/testing';
import { during, largestDifference, loadClip, mixDown, PLAIN_MIX, play } from '../../../support/mixing.js';
import { largestStep, noise, peak, tones } from '../../../support/sound.js';

const way = (direction, gains) => ({ direction, gains, delay: 0 });
const [LEFT, RIGHT] = [
  [-0.8, 0, 0.6],
  [0.6, 0.8, 0],
];

describe('a detour', () => {
  for (const panning of ['hrtf', 'stereo', 'none'])
    it(`adds what a second voice would, from the first block, with panning ${panning}`, async () => {
      const clip = await loadClip([noise(0.1, 1), noise(0.1, 2)]);
      const [arrival, detour] = [way(LEFT, [0.2, 0.1, 0]), way(RIGHT, [0.1, 0.3, 0.2])];
      const one = mixDown(0.1, {
        0: (link) => play(link, clip, { panning, arrival, detour: { ...detour, delay: 1 } }),
      });
      const two = mixDown(0.1, {
        0: (link) => [arrival, detour].map((arrival) => play(link, clip, { panning, arrival })),
      });
      expect(peak(one)).to.be.above(0.01);
      expect(largestDifference(one, two)).to.be.below(1e-6);
    });

  /** A loop whose mix changes at 0.1 s, and changes back at 0.3 s. */
  function cross(clip, from, to) {
    let voice;
    const remix = (ways) => (link) => link.mix(voice, { ...PLAIN_MIX, loop: [0, 1], panning: 'hrtf', ...ways });
    const start = (link) => (voice = play(link, clip, { loop: true, panning: 'hrtf', ...from }));
    return mixDown(0.8, { 0: start, 0.1: remix(to), 0.3: remix(from) });
  }

  it('takes over from an arrival of the same direction unheard', async () => {
    const clip = await loadClip(noise(1));
    const direct = { arrival: way(RIGHT, [0.5, 0.5, 0.5]) };
    const around = { arrival: way(RIGHT, [0, 0, 0]), detour: direct.arrival };
    expect(largestDifference(cross(clip, direct, around), cross(clip, direct, direct))).to.be.below(1e-5);
  });

  it('comes and goes without a click', async () => {
    const tone = tones([100]);
    const blocked = { arrival: way(LEFT, [0, 0, 0]) };
    const heard = cross(await loadClip(tone), blocked, { ...blocked, detour: way(RIGHT, [1, 1, 1]) });
    expect(peak(during(heard, 0.2, 0.3))).to.be.above(0.2);
    expect(largestStep(heard)).to.be.below(1.1 * largestStep(tone));
    expect(peak(during(heard, 0.7))).to.equal(0);
  });
});
