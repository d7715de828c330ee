import { expect } from '@open-wc/testing';
import { Clip } from '../../../../engine/audio/clips/clip.ts';
import { MAX_CLIP_DURATION } from '../../../../engine/audio/clips/decode.ts';
import '../../../support/console.js';
import { fixture, bytesUrl, onset, RATE, signal, tones, waveBytes, waveUrl } from '../../../support/sound.js';

const ENCODINGS = ['click.flac', 'vorbis.ogg', 'opus.ogg', 'aac-editlist.m4a', 'xing.mp3'];

async function load(...urls) {
  const clip = Clip.acquire(urls);
  await clip.settled;
  const { samples, error, duration } = clip;
  clip.release();
  return { samples, duration, message: error?.message };
}

describe('a clip', () => {
  for (const name of ENCODINGS) {
    it(`decodes ${name}, and refuses it when it is cut short`, async () => {
      const { samples, duration } = await load(fixture(name));
      expect(duration).to.be.closeTo(4, 0.001);
      expect(onset(samples.channels[0], 0.5) / RATE).to.be.closeTo(0.25, 0.001);

      const bytes = await (await fetch(fixture(name))).arrayBuffer();
      const url = bytesUrl(bytes.slice(0, bytes.byteLength * 0.85));
      expect((await load(url)).message)
        .to.contain(url)
        .and.to.contain('truncated');
    });
  }

  it('names the file and the cause of each failure', async () => {
    const wave = waveBytes(tones([440]));
    const failures = [
      ['/no-such-sound.ogg', /404/],
      ['/test/support/blank.html', /HTML page/],
      ['/package.json', /could not be decoded/],
      [bytesUrl(new Uint8Array()), /empty/],
      [bytesUrl(wave.subarray(0, 5000)), /truncated, at 5000 of 192044 bytes/],
      [bytesUrl(wave.subarray(0, 14)), /could not be decoded/],
    ];
    for (const [url, cause] of failures)
      expect((await load(url)).message)
        .to.contain(url)
        .and.to.match(cause);
  });

  it('never holds a sample that is not finite', async () => {
    const { samples, message } = await load(waveUrl(Float32Array.of(0, NaN, Infinity, 0.5)));
    // Some decoders mend such samples themselves.
    if (samples) expect(samples.channels[0].every(Number.isFinite)).to.equal(true);
    else expect(message).to.match(/NaN/);
  });

  it('refuses one that is too long', async () => {
    const { message } = await load(waveUrl(new Float32Array(3000 * (MAX_CLIP_DURATION + 1)), 3000));
    expect(message).to.contain(`over the limit of ${MAX_CLIP_DURATION}`);
  });

  it('takes the first format that works, and names all when none does', async () => {
    expect((await load('/missing.ogg', fixture('xing.mp3'))).duration).to.be.closeTo(4, 0.001);
    expect((await load('/missing.ogg', '/missing.mp3')).message).to.match(/missing\.ogg.*404.*missing\.mp3.*404/);
  });

  it('keeps the centre of a surround file', async () => {
    const channels = [0, 0, 0.5, 0, 0, 0].map((level) => signal(0.01, () => level));
    const { samples } = await load(waveUrl(channels));
    expect(samples.channels.map((channel) => channel[100].toFixed(3))).to.eql(['0.354', '0.354']);
  });

  it('is shared, and freed with its last holder', async () => {
    const [first, second] = [0, 1].map(() => Clip.acquire([fixture('vorbis.ogg')]));
    expect(first).to.equal(second);
    await first.settled;
    first.release();
    expect(second.duration).to.be.above(3);
    second.release();
    expect([second.samples, Clip.count]).to.eql([null, 0]);
  });
});
