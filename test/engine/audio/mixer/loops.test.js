import { expect } from '@open-wc/testing';
import { Clip } from '../../../../engine/audio/clips/clip.ts';
import { encodingOf } from '../../../../engine/audio/clips/encoding.ts';
import '../../../support/console.js';
import { loadClip, mixDown, play } from '../../../support/mixing.js';
import { dice } from '../../../support/random.js';
import {
  bytesUrl,
  fixture,
  largestDifference,
  peak,
  RATE,
  signal,
  waveBytes,
  waveUrl,
} from '../../../support/sound.js';

const EXACT = ['click.flac', 'vorbis.ogg', 'aac-editlist.m4a', 'xing.mp3'];
const PADDED = { 'aac-noeditlist.m4a': 'no edit list', 'adts.aac': 'ADTS', 'noxing.mp3': 'no Xing header' };

/** The frames from each click to the next, over ten loops. */
function gapsOf(clip, loop) {
  const left = mixDown(40, { 0: (link) => play(link, clip, { loop }) });
  const clicks = [];
  for (let i = 0; i < left.length; i++) {
    if (Math.abs(left[i]) < 0.2) continue;
    clicks.push(i);
    i += RATE / 4;
  }
  expect(clicks.length).to.be.within(79, 80);
  return clicks.slice(1).map((click, i) => click - clicks[i]);
}

const worstError = (gaps) => peak(gaps.map((gap) => gap / RATE - 0.5));

describe('a looped file', () => {
  for (const name of [...EXACT, 'opus.ogg', 'opus.webm', ...EXACT.map((each) => `44100/${each}`)]) {
    it(`keeps time as ${name}`, async () => {
      const clip = await loadClip(fixture(name));
      expect(clip.warning).to.equal(null);
      expect(clip.samples.sampleRate).to.equal(name.startsWith('44100') ? 44100 : RATE);
      expect(worstError(gapsOf(clip, true))).to.be.below(0.001);
    });
  }

  for (const [name, cause] of Object.entries(PADDED)) {
    it(`has a warning as ${name}, and loop points fix it to the sample`, async () => {
      const clip = await loadClip(fixture(name));
      for (const words of [name, cause, 'loop-start', 'loop-end']) expect(clip.warning).to.contain(words);
      expect(worstError(gapsOf(clip, true))).to.be.above(0.01);
      const gaps = gapsOf(clip, [0.01, 4.01]);
      expect(worstError(gaps)).to.be.below(0.001);
      expect(gaps.slice(0, 72).reduce((sum, gap) => sum + gap)).to.equal(36 * RATE);
    });
  }

  it('has no seam at any rate, though its length is no whole number of the output’s samples', async () => {
    for (const rate of [22050, 44100, 96000]) {
      const period = 4411 / rate;
      const wave = (time) => 0.5 * Math.cos((2 * Math.PI * 10 * time) / period);
      const clip = await loadClip(waveUrl(signal(period, wave, rate), rate));
      const left = mixDown(2, { 0: (link) => play(link, clip, { loop: true }) });
      expect(largestDifference(left.subarray(100), signal(2, wave).subarray(100)), `${rate} Hz`).to.be.below(1e-3);
    }
  });

  it('has headers that are read safely, however they are damaged', async () => {
    const roll = dice(1);
    for (const name of [...EXACT, ...Object.keys(PADDED)]) {
      const bytes = new Uint8Array(await (await fetch(fixture(name))).arrayBuffer());
      for (let trial = 0; trial < 300; trial++) {
        const damaged = bytes.slice(0, roll.pick([roll.integer(80), bytes.length - roll.integer(900)]));
        for (let i = 0; i < 20; i++) damaged[4 + roll.integer(damaged.length)] = roll.integer(256);
        expect(encodingOf(damaged).sampleRate).to.be.at.least(0);
      }
    }
  });
});

describe('a clip that may stream', () => {
  const wave = (seconds) => waveBytes(new Float32Array(8000 * seconds), 8000);

  it('is not decoded when it lasts over a minute, except for those who need samples', async () => {
    const url = bytesUrl(wave(61));
    const streamed = await loadClip(url, { mayStream: true });
    expect([streamed.loaded, streamed.samples, streamed.duration]).to.eql([true, null, 61]);
    expect(() => mixDown(1, { 0: (link) => play(link, streamed) })).to.throw(/cannot be rendered offline/);
    // It is not fetched again.
    URL.revokeObjectURL(url);
    expect((await loadClip(url)).samples.channels[0].length).to.equal(61 * 8000);
    expect(Clip.count).to.equal(1);
  });

  it('shares its samples when it is short', async () => {
    const url = bytesUrl(wave(59));
    const [first, second] = await Promise.all([loadClip(url, { mayStream: true }), loadClip(url)]);
    expect(first.samples).to.equal(second.samples).and.not.to.equal(null);
  });

  it('names the file and the cause when it fails', async () => {
    const failures = [
      ['/no-such-music.ogg', /404/],
      [bytesUrl(new Uint8Array(100_000).fill(7)), /could not be decoded/],
      [bytesUrl(wave(100).subarray(0, 3e6)), /truncated/],
    ];
    for (const [url, cause] of failures) {
      const { error, loaded } = await loadClip(url, { mayStream: true });
      expect(loaded).to.equal(false);
      expect(error.message).to.contain(url).and.to.match(cause);
    }
  });
});
