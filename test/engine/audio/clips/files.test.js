import { expect } from '@open-wc/testing';
import { encodingOf } from '../../../../engine/audio/clips/encoding.ts';
import { durationOf } from '../../../../engine/audio/clips/formats/duration.ts';
import { statedLength } from '../../../../engine/audio/clips/truncation.ts';
import '../../../support/console.js';
import { loadClip } from '../../../support/mixing.js';
import { dice } from '../../../support/random.js';
import { bytesOf, bytesUrl, fixture, onset, RATE, waveBytes } from '../../../support/sound.js';

const joined = async (...parts) => new Uint8Array(await new Blob(parts).arrayBuffer());
const load = (bytes) => loadClip(bytesUrl(bytes));

/** An ID3v2.4 tag of one frame. */
function id3(name, content) {
  const size = (length) => Uint8Array.from([21, 14, 7, 0], (shift) => (length >> shift) & 127);
  return joined('ID3\x04\0\0', size(content.length + 10), name, size(content.length), '\0\0', content);
}

/** The MP3 fixtures begin with a tag of this size. */
const TAG = 45;

describe('an MP3 file', () => {
  it('is refused wherever it is cut, whatever its cover art, and plays whole', async () => {
    expect((await loadClip(fixture('cover-cut.mp3'))).error.message).to.contain('truncated');
    const roll = dice(1);
    const frames = (await bytesOf('xing.mp3')).subarray(TAG);
    const art = await id3(
      'APIC',
      Uint8Array.from({ length: 100_000 }, () => roll.integer(256)),
    );
    for (const tags of [[], [art], [art, art], [art, new Uint8Array(500)]]) {
      const whole = await joined(...tags, frames);
      expect((await load(whole)).duration).to.be.closeTo(4, 0.001);
      const lengths = [
        whole.length - 1,
        ...Array.from({ length: 50 }, () => whole.length - roll.integer(frames.length - 999) - 1),
      ];
      if (tags.length) lengths.push(5000);
      for (const length of lengths) expect(statedLength(whole.subarray(0, length)), `${length}`).to.be.above(length);
    }
  });

  it('is whole though its Xing header counts the tags in its size', async () => {
    const bytes = await bytesOf('xing.mp3');
    new DataView(bytes.buffer).setUint32(TAG + 33, bytes.length);
    expect((await load(bytes)).error).to.equal(null);
  });

  it('warns of a gap with a Xing header and no LAME tag', async () => {
    expect((await loadClip(fixture('xing-without-lame.mp3'))).warning).to.match(/gap.*no LAME tag.*loop-start/);
  });

  it('is trimmed to the sample by another encoder’s tag, or by iTunes’s comment', async () => {
    const renamed = await bytesOf('xing.mp3');
    renamed.set(new TextEncoder().encode('GOGO'), TAG + 141);
    const comment = await id3('COMM', '\0engiTunSMPB\0 00000000 00000240 000003C0 000000000002EE00 00000000');
    const commented = ['noxing.mp3', 'xing-without-lame.mp3'].map(async (name) =>
      joined(comment, (await bytesOf(name)).subarray(TAG)),
    );
    for (const bytes of [renamed, ...(await Promise.all(commented))]) {
      const { samples, warning } = await load(bytes);
      const [channel] = samples.channels;
      expect([warning, channel.length]).to.eql([null, 4 * RATE]);
      // A browser that reads iTunes's comment itself may leave in the decoder's delay.
      expect(onset(channel, 0.5) - RATE / 4).to.be.oneOf(bytes === renamed ? [0] : [0, 529]);
    }
  });
});

describe('a file of over 20 minutes', () => {
  const { decodeAudioData } = BaseAudioContext.prototype;
  let largestDecoded;
  beforeEach(() => {
    largestDecoded = 0;
    BaseAudioContext.prototype.decodeAudioData = function (bytes, ...rest) {
      largestDecoded = Math.max(largestDecoded, bytes?.byteLength ?? 0);
      return decodeAudioData.call(this, bytes, ...rest);
    };
  });
  afterEach(() => (BaseAudioContext.prototype.decodeAudioData = decodeAudioData));

  const repeated = (name, from) => async () => joined(...Array(315).fill((await bytesOf(name)).subarray(from)));
  const LONG = ['opus.ogg', 'vorbis.ogg', 'unstated.webm', 'stated.flac', 'unstated.flac', 'aac.m4a', 'fragments.m4a'];
  const MAKERS = {
    ...Object.fromEntries(LONG.map((name) => [name, () => bytesOf(`long/${name}`)])),
    'MP3 with no header': repeated('noxing.mp3', TAG),
    'MP3 whose header says 4 s': repeated('xing.mp3', 0),
    'raw AAC': repeated('adts.aac', 0),
    'chained Ogg': repeated('vorbis.ogg', 0),
    WAV: () => waveBytes(new Float32Array(3000 * 1260), 3000),
  };
  for (const [name, make] of Object.entries(MAKERS)) {
    it(`is refused before it is decoded, as ${name}`, async () => {
      expect((await load(await make())).error.message).to.match(/lasts 12[5-8]\d seconds, over the limit of 1200/);
      expect(largestDecoded).to.equal(0);
    });
  }

  it('is told from a short one by the length that the browser decodes', async () => {
    for (const name of [
      'click.flac',
      'vorbis.ogg',
      'opus.ogg',
      'opus.webm',
      'aac-editlist.m4a',
      'adts.aac',
      'noxing.mp3',
    ])
      expect(durationOf(await bytesOf(name)), name).to.be.closeTo((await loadClip(fixture(name))).duration, 0.05);
    expect(largestDecoded).to.be.above(0);
  });

  it('has headers that are read safely, however they are damaged', async () => {
    const roll = dice(2);
    for (const name of [
      'opus.ogg',
      'opus.webm',
      'xing.mp3',
      'surround/4.0.wav',
      'surround/4.0.flac',
      'surround/4.0.m4a',
    ]) {
      const bytes = await bytesOf(name);
      for (let trial = 0; trial < 200; trial++) {
        const damaged = bytes.slice(0, roll.pick([roll.integer(200), bytes.length]));
        for (let i = 0; i < 20; i++) damaged[4 + roll.integer(roll.pick([200, damaged.length]))] = roll.integer(256);
        for (const value of [durationOf(damaged), statedLength(damaged), encodingOf(damaged).speakers])
          expect(value).to.be.at.least(0).and.below(Infinity);
      }
    }
  });
});
