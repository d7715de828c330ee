// MP3 and raw AAC (ADTS) files, which are a bare run of frames.
import { bigEndian, tagsEnd, textAt } from './bytes.ts';

const MPEG_1_RATES = [44100, 48000, 32000];
export const AAC_RATES = [96000, 88200, 64000, 48000, 44100, 32000, 24000, 22050, 16000, 12000, 11025, 8000, 7350];

/** In units of 8 kbit/s: MPEG-1 layers III, II and I, then MPEG-2 layers III and II, and I. */
const BIT_RATES = [
  [4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 28, 32, 40],
  [4, 6, 7, 8, 10, 12, 14, 16, 20, 24, 28, 32, 40, 48],
  [4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56],
  [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 18, 20],
  [4, 6, 7, 8, 10, 12, 14, 16, 18, 20, 22, 24, 28, 32],
];

/** The samples by which every MP3 decoder lags. Tags leave them out of the delay, and count them in the padding. */
const DECODER_DELAY = 529;

export interface Frame {
  readonly at: number;
  readonly end: number;
  readonly samples: number;
  readonly sampleRate: number;
  readonly isAac: boolean;
}

function frameAt(bytes: Uint8Array, at: number): Frame | null {
  const kind = bytes[at + 1];
  const rates = bytes[at + 2];
  if (bytes[at] !== 0xff || (kind & 0xe0) !== 0xe0) return null;
  // The two start with the same run of ones, and differ in the layer: 1 to 3 here are layers III to I.
  const layer = (kind >> 1) & 3;
  if (!layer) {
    const size = (bigEndian(bytes, at + 3, 3) >> 5) & 0x1fff;
    const sampleRate = AAC_RATES[(rates >> 2) & 15];
    const samples = 1024 * (1 + (bytes[at + 6] & 3));
    return size > 7 && sampleRate ? { at, end: at + size, samples, sampleRate, isAac: true } : null;
  }
  const divisor = [4, NaN, 2, 1][(kind >> 3) & 3];
  const sampleRate = MPEG_1_RATES[(rates >> 2) & 3] / divisor;
  const samples = layer === 3 ? 384 : layer === 1 && divisor > 1 ? 576 : 1152;
  const bytesASecond = 1000 * BIT_RATES[divisor === 1 ? layer - 1 : layer === 3 ? 4 : 3][(rates >> 4) - 1];
  const slot = layer === 3 ? 4 : 1;
  const size = slot * (Math.floor((samples * bytesASecond) / sampleRate / slot) + ((rates >> 1) & 1));
  return size ? { at, end: at + size, samples, sampleRate, isAac: false } : null;
}

/** Other data may look like a header, so one counts only if another follows it. */
function findFrame(bytes: Uint8Array, from: number): Frame | null {
  for (let at = from; (at = bytes.indexOf(0xff, at)) >= 0; at++) {
    const frame = frameAt(bytes, at);
    if (frame && frameAt(bytes, frame.end)?.sampleRate === frame.sampleRate) return frame;
  }
  return null;
}

/** Returns null if it is no MP3 or ADTS file. Taggers may leave more padding than their tag owns up to. */
export function firstFrame(bytes: Uint8Array): Frame | null {
  const at = tagsEnd(bytes);
  return frameAt(bytes, at) ?? (at ? findFrame(bytes, at) : null);
}

/** The whole frames that are really there, whatever a header says, and the seconds that they last. */
export function countFrames(bytes: Uint8Array): { frames: number; seconds: number } {
  let [frames, seconds] = [0, 0];
  for (let frame = firstFrame(bytes); frame && frame.end <= bytes.length; frames++) {
    seconds += frame.samples / frame.sampleRate;
    frame = frameAt(bytes, frame.end) ?? findFrame(bytes, frame.end);
  }
  return { frames, seconds };
}

/** What a Xing or VBRI header, which fills the first frame, says of the file. What it does not say is 0. */
export interface Summary {
  /** The count leaves out the frame that holds the header. */
  readonly frames: number;
  /** The size in bytes leaves out ID3 tags. */
  readonly size: number;
  /** Where a LAME tag would begin. */
  readonly lame: number;
}

export function summaryOf(bytes: Uint8Array, { at: start }: Frame): Summary | null {
  if (textAt(bytes, start + 36) === 'VBRI')
    return { frames: bigEndian(bytes, start + 50), size: bigEndian(bytes, start + 46), lame: 0 };
  // Its place depends on the MPEG version and the channel count.
  const xing = [13, 21, 36].map((offset) => start + offset).find((at) => /Xing|Info/.test(textAt(bytes, at)));
  if (!xing) return null;
  let at = xing + 8;
  const [frames, size] = [4, 4, 100, 4].map((length, field) =>
    bytes[xing + 7] & (1 << field) ? bigEndian(bytes, (at += length) - length) : 0,
  );
  return { frames, size, lame: at };
}

/** In samples: how long the sound truly is, and how much silence a decoder gives after it. */
export interface Extent {
  readonly length: number;
  readonly after: number;
}

/** It reads a LAME tag, or the comment that iTunes writes. Nothing else records what an encoder added. */
export function extentOf(bytes: Uint8Array, first: Frame): Extent | null {
  const { frames = 0, lame = 0 } = summaryOf(bytes, first) ?? {};
  const gaps = frames && lame && /^[A-Z]\w/.test(textAt(bytes, lame)) ? bigEndian(bytes, lame + 21, 3) : 0;
  let padding = gaps & 0xfff;
  let length = frames * first.samples - (gaps >> 12) - padding;
  if (!padding) {
    const stated = /iTunSMPB\W+\w{8} \w{8} (\w{8}) (\w{16})/.exec(textAt(bytes, 0, first.at));
    [padding, length] = [1, 2].map((field) => parseInt(stated?.[field] ?? '', 16));
  }
  return length > 0 && padding >= 0 ? { length, after: Math.max(padding - DECODER_DELAY, 0) } : null;
}
