import { expect } from '@open-wc/testing';
import '../../../support/console.js';
import { loadClip } from '../../../support/mixing.js';
import { amplitudeAt, bytesOf, bytesUrl, fixture, tones, waveUrl } from '../../../support/sound.js';

describe('a surround file', () => {
  const GAINS = {
    L: [1, 0],
    R: [0, 1],
    C: [0.71, 0.71],
    M: [0.5, 0.5],
    // Vorbis codes the LFE coarsely: ffmpeg too finds this file's 1.26 times as loud as its source.
    V: [0.63, 0.63],
    l: [0.71, 0],
    r: [0, 0.71],
    q: [0.5, 0],
    p: [0, 0.5],
  };

  /** The tone of each channel, on each side, within a stretch given in seconds. */
  function expectMix({ samples, error }, layout, toneOf = (channel) => 100 * (channel + 1), [from, to] = [0.14, 0.29]) {
    expect(error).to.equal(null);
    expect(samples.channels).to.have.length(2);
    const { sampleRate } = samples;
    [...layout].forEach((speaker, channel) => {
      for (const side of [0, 1]) {
        const steady = samples.channels[side].subarray(from * sampleRate, to * sampleRate);
        const gain = amplitudeAt(steady, toneOf(channel), sampleRate) / 0.1;
        expect(gain, `channel ${channel}, side ${side}`).to.be.closeTo(GAINS[speaker][side], 0.1);
      }
    });
  }

  for (const layout of ['LRC', 'qpqp', 'LRClr', 'LRCMlr', 'LRCMMlr', 'LRCMlrlr', 'LRCMlrlrlrlr']) {
    it(`has each of ${layout.length} channels on its side`, async () => {
      const channels = [...layout].map((_, channel) => tones([100 * (channel + 1)], 0.3, 0.1));
      expectMix(await loadClip(waveUrl(channels)), layout);
    });
  }

  const FILES = {
    '4.0.wav': 'LRCM',
    '4.0.flac': 'LRCM',
    '4.0.m4a': 'LRCM',
    '4.0.aac': 'LRCM',
    '6.1.flac': 'LRCMMlr',
    '6.1-u8.wav': 'LRCMMlr',
    '6.1-s24le.wav': 'LRCMMlr',
    '6.1-s32le.wav': 'LRCMMlr',
    '6.1-f64le.wav': 'LRCMMlr',
    '3.0.opus': 'LRC',
    '7.1.opus': 'LRCMlrlr',
  };
  for (const [name, layout] of Object.entries(FILES))
    it(`keeps the layout of ${name}`, async () => expectMix(await loadClip(fixture(`surround/${name}`)), layout));

  describe('in Vorbis', () => {
    const toneOf = (channel) => 40 + 10 * channel;
    const LAYOUTS = { '3.0': 'LRC', quad: 'qpqp', '5.0': 'LRClr', 5.1: 'LRCVlr', 6.1: 'LRCMMlr', 7.1: 'LRCMlrlr' };

    for (const [name, layout] of Object.entries(LAYOUTS)) {
      it(`keeps the bass of each channel of ${name}, and its length`, async () => {
        const clip = await loadClip(fixture(`surround/${name}.ogg`));
        expectMix(clip, layout, toneOf, [0.1, 0.4]);
        expect(clip.duration).to.equal(0.5);
      });
    }

    it('begins on its first sample', async () => {
      const [left] = (await loadClip(fixture('surround/3.0.ogg'))).samples.channels;
      const wave = (channel, i) => 0.1 * Math.sin((2 * Math.PI * toneOf(channel) * i) / 48000);
      const misfit = (shift) =>
        left.reduce(
          (sum, sample, i) => sum + (sample - wave(0, i + shift) - Math.SQRT1_2 * wave(2, i + shift)) ** 2,
          0,
        );
      expect(misfit(0)).to.be.below(Math.min(misfit(-2), misfit(2)));
    });

    it('plays each link of a chain', async () => {
      const links = await Promise.all(['surround/3.0.ogg', 'surround/5.0.ogg'].map(bytesOf));
      const clip = await loadClip(URL.createObjectURL(new Blob(links)));
      expectMix(clip, 'LRC', toneOf, [0.1, 0.4]);
      expectMix(clip, 'LRClr', toneOf, [0.6, 0.9]);
    });

    it('is decoded, though it is long enough to stream', async () => {
      const { stream, duration } = await loadClip(fixture('long/surround.ogg'), { mayStream: true });
      expect([stream, duration]).to.eql([null, 70]);
    });

    it('is refused in WebM, cut short or damaged, with the cause', async () => {
      const bytes = await bytesOf('surround/5.1.ogg');
      const causeOf = async (url) => (await loadClip(url)).error.message;
      expect(await causeOf(fixture('surround/3.0.webm'))).to.match(/surround Vorbis in WebM.*as Ogg/);
      expect(await causeOf(bytesUrl(bytes.slice(0, -20)))).to.contain('truncated');
      expect(await causeOf(bytesUrl(bytes.fill(0xff, 400, 900)))).to.contain('damaged');
    });
  });
});
