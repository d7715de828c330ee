import { expect } from '@open-wc/testing';
import '../../../support/console.js';
import { PLAIN_MIX } from '../../../support/mixer-script.js';
import { loadClip, mixDown, play } from '../../../support/mixing.js';
import { dice } from '../../../support/random.js';
import { during, largestDifference, largestStep, noise, peak, RATE, signal, tones } from '../../../support/sound.js';

/** Cuts samples at random places, and loads each piece. */
function loadPieces(samples, roll, longest) {
  const pieces = [];
  for (let at = 0; at < samples.length; at += pieces.at(-1).length)
    pieces.push(samples.subarray(at, at + 1 + roll.integer(longest)));
  return Promise.all(pieces.map((piece) => loadClip(piece)));
}

function playInTurn(link, clips, options) {
  const voices = [];
  for (const clip of clips) voices.push(play(link, clip, { ...options, after: voices.at(-1) }));
  return voices;
}

describe('a scheduled voice', () => {
  it('begins on the sample of its `at`, with the mix that it has by then', async () => {
    const roll = dice(1);
    const samples = noise(0.01);
    const clip = await loadClip(samples);
    for (let trial = 0; trial < 20; trial++) {
      const first = 0.4 * RATE + roll.integer(2000);
      let voice;
      const left = mixDown(0.5, {
        0: (link) => (voice = play(link, clip, { at: first / RATE })),
        0.05: (link) => link.mix(voice, { ...PLAIN_MIX, volume: 0.5 }),
      });
      expect(peak(left.subarray(0, first))).to.equal(0);
      expect(
        largestDifference(
          left.subarray(first),
          samples.map((x) => x / 2),
        ),
      ).to.equal(0);
    }
  });

  it('never sounds or ends if it is stopped while it waits', async () => {
    const [clip, silence] = await Promise.all([loadClip(noise(0.1)), loadClip(new Float32Array(RATE / 10))]);
    let voices;
    const onEnded = () => expect.fail('it ended');
    const left = mixDown(0.5, {
      0: (link) =>
        (voices = [{ at: 0.1 }, { after: play(link, silence) }].map((when) => play(link, clip, { ...when, onEnded }))),
      0.05: (link) => voices.forEach((voice) => link.stop(voice, 0.3)),
      0.2: (link) => expect(link.load.voices).to.equal(0),
    });
    expect(peak(left)).to.equal(0);
  });

  it('follows another with no gap, however short they are', async () => {
    for (const [seed, longest] of [
      [1, 40],
      [2, 400],
      [3, 3000],
    ]) {
      const samples = noise((15 * longest) / RATE, seed);
      const clips = await loadPieces(samples, dice(seed), longest);
      expect(largestDifference(mixDown(1, { 0: (link) => playInTurn(link, clips) }), samples)).to.equal(0);
    }
  });

  it('joins as one clip would, resampled and while the pitch moves', async () => {
    const samples = tones([100, 1700], 0.5);
    const roll = dice(4);
    const [whole, pieces] = await Promise.all([loadClip(samples), loadPieces(samples, roll, 3000)]);
    const pitches = Array.from({ length: 30 }, () => roll.between(0.5, 2));
    const [expected, joined] = [[whole], pieces].map((clips) => {
      let voices;
      const script = { 0: (link) => (voices = playInTurn(link, clips, { pitch: 1.3 })) };
      pitches.forEach((pitch, i) => {
        script[(i + 1) / 60] = (link) => voices.forEach((voice) => link.mix(voice, { ...PLAIN_MIX, pitch }));
      });
      return mixDown(0.6, script, 44100);
    });
    expect(peak(expected)).to.be.above(0.4);
    expect(largestDifference(joined, expected)).to.be.below(1e-3);
  });

  it('begins at once after a voice that has gone, and when one that was stopped goes', async () => {
    const clip = await loadClip(signal(1, () => 0.25));
    expect(mixDown(0.1, { 0: (link) => play(link, clip, { after: 999 }) })[0]).to.equal(0.25);
    let first;
    const left = mixDown(0.3, {
      0: (link) => play(link, clip, { after: (first = play(link, clip, { volume: 0 })) }),
      0.1: (link) => link.stop(first, 0.05),
    });
    expect(left.findIndex(Boolean) / RATE).to.be.within(0.15, 0.156);
  });

  it('carries a stop across a join, and eases in from an offset, with no click', async () => {
    const tone = tones([100], 0.4);
    const clips = await Promise.all([tone.subarray(0, 4920), tone.subarray(4920)].map((piece) => loadClip(piece)));
    let voices;
    const left = mixDown(0.8, {
      0: (link) => (voices = playInTurn(link, clips)),
      0.05: (link) => voices.forEach((voice) => link.stop(voice, 0.2)),
      0.3: (link) => play(link, clips[1], { at: 0.402, offset: 0.01 }),
    });
    expect(peak(during(left, 0.14, 0.16))).to.be.within(0.1, 0.15);
    expect(peak(during(left, 0.26, 0.4019))).to.equal(0);
    expect(peak(during(left, 0.5))).to.be.closeTo(0.25, 0.01);
    expect(largestStep(left)).to.be.below(2 * largestStep(tone));
  });
});

describe('a link', () => {
  it('stops a loop that it was told to wake in the same batch', async () => {
    const clip = await loadClip(signal(0.1, () => 0.25));
    const wake = (link) => link.loop(0, clip, { ...PLAIN_MIX, loop: [0, 0.1], origin: 0 });
    const left = mixDown(0.8, { 0.1: (link) => link.stop(wake(link), 0.01), 0.4: wake });
    expect(peak(during(left, 0.2, 0.39))).to.equal(0);
    expect(left[0.75 * RATE]).to.be.closeTo(0.25, 1e-4);
  });

  it('copies each mix, for more voices than it first has room for', async () => {
    const clip = await loadClip(signal(1, () => 0.005));
    const mix = { ...PLAIN_MIX };
    const voices = [];
    const left = mixDown(0.8, {
      0(link) {
        for (let i = 0; i < 200; i++)
          voices.push(link.start(clip, { offset: 0, fader: 1, mix: Object.assign(mix, { volume: i % 2 }) }));
      },
      0.2: (link) => voices.forEach((voice, i) => link.mix(voice, Object.assign(mix, { volume: Number(i >= 150) }))),
    });
    expect(left[0.1 * RATE]).to.be.closeTo(0.5, 1e-4);
    expect(left[0.7 * RATE]).to.be.closeTo(0.25, 1e-4);
  });
});
