// How long a file lasts, found without decoding it. Recorders that cannot seek back state no length, so theirs is counted.
import { bigEndian, littleEndian } from './bytes.ts';
import {
  containerOf,
  mp4Boxes,
  oggPages,
  oggRate,
  WAVE_FLOAT,
  WAVE_INTEGER,
  waveData,
  waveFormat,
} from './containers.ts';
import { countFrames } from './mpeg.ts';

/** These are integers, floats, A-law and mu-law. Each block of these holds one sample of each channel. */
const PLAIN_WAVES = [WAVE_INTEGER, WAVE_FLOAT, 6, 7];

function wave(bytes: Uint8Array): number {
  const { tag, sampleRate, frameBytes } = waveFormat(bytes);
  return PLAIN_WAVES.includes(tag) ? waveData(bytes).length / (sampleRate * frameBytes) : 0;
}

/** No page holds more seconds. A stream whose first page says more was recorded from the middle of a broadcast. */
const LONGEST_OGG_PAGE = 31;

/** Sums the length of the first audio stream in each link of a chain. */
function ogg(bytes: Uint8Array): number {
  let seconds = 0;
  let stream: { serial: number; rate: number; position: number } | undefined;
  for (const { at, body } of oggPages(bytes)) {
    const serial = littleEndian(bytes, at + 14);
    const rate = bytes[at + 5] & 2 && oggRate(bytes, body);
    if (rate && stream?.position !== 0) stream = { serial, rate, position: 0 };
    const position = littleEndian(bytes, at + 6, 8);
    // A page on which no packet ends has a position of -1.
    if (serial !== stream?.serial || position >= 2 ** 63) continue;
    const gain = (position - stream.position) / stream.rate;
    if (stream.position || gain < LONGEST_OGG_PAGE) seconds += gain;
    stream.position = position;
  }
  return seconds;
}

/** What its header states (RFC 9639, section 8.2), or 0. */
export const flacDuration = (bytes: Uint8Array): number =>
  (bigEndian(bytes, 21, 5) % 2 ** 36) / (bigEndian(bytes, 18) >>> 12) || 0;

function flac(bytes: Uint8Array): number {
  const stated = flacDuration(bytes);
  if (stated) return stated;
  // Frames are numbered in turn, as UTF-8 would write the number, which tells them from data that looks like one.
  let frames = 0;
  for (let at = 0; (at = bytes.indexOf(0xff, at) + 1);) {
    if (bytes[at] !== 0xf8) continue;
    const length = Math.clz32(~(bytes[at + 3] << 24));
    let number = bytes[at + 3] & (0x7f >> length);
    for (let i = 1; i < length; i++) number = number * 64 + (bytes[at + 3 + i] & 63);
    if (number === frames) frames++;
  }
  return ((frames - 1) * bigEndian(bytes, 10, 2)) / (bigEndian(bytes, 18) >>> 12);
}

function mp4(bytes: Uint8Array): number {
  const boxes = mp4Boxes(bytes);
  const header = boxes.get('mvhd');
  // The header of a file in fragments does not count them.
  if (!header || boxes.has('mvex')) return 0;
  const size = bytes[header + 8] ? 8 : 4;
  const scale = header + 12 + 2 * size;
  const duration = bigEndian(bytes, scale + 4, size);
  // All ones mean that it is not known.
  return duration < 256 ** size - 1 ? duration / bigEndian(bytes, scale) : 0;
}

/** RFC 9559: the segment, its information, a cluster and a group of blocks. */
const WEBM_CONTAINERS = [0x18538067, 0x1549a966, 0x1f43b675, 0xa0];
const WEBM_BLOCKS = [0xa1, 0xa3];
const WEBM_SCALE = 0x2ad7b1;
const WEBM_CLUSTER_TIME = 0xe7;

/** Measures a WebM file from its first block to its last. */
function webm(bytes: Uint8Array): number {
  const widthAt = (at: number): number => Math.clz32(bytes[at]) - 23;
  let [nanoseconds, cluster, first, last] = [1e6, 0, Infinity, 0];
  for (let at = 0; at < bytes.length;) {
    const id = bigEndian(bytes, at, widthAt(at));
    at += widthAt(at);
    const width = widthAt(at);
    const size = (bytes[at] & (0xff >> width)) * 256 ** (width - 1) + bigEndian(bytes, at + 1, width - 1);
    at += width;
    if (WEBM_CONTAINERS.includes(id)) continue;
    if (id === WEBM_SCALE && size <= 8) nanoseconds = bigEndian(bytes, at, size);
    else if (id === WEBM_CLUSTER_TIME && size <= 8) cluster = bigEndian(bytes, at, size);
    else if (WEBM_BLOCKS.includes(id)) {
      last = cluster + ((bigEndian(bytes, at + widthAt(at), 2) << 16) >> 16);
      first = Math.min(first, last);
    }
    at += size;
  }
  return ((last - first) * nanoseconds) / 1e9;
}

/** A file's length in seconds, to within a frame or two, or 0 if it cannot be told. */
export function durationOf(file: Uint8Array): number {
  const [container, bytes] = containerOf(file);
  const seconds = container ? { wave, ogg, flac, mp4, webm }[container](bytes) : countFrames(file).seconds;
  return seconds > 0 && seconds < Infinity ? seconds : 0;
}
