// What a sound file's headers say that `decodeAudioData` does not pass on.
import { bigEndian, textAt } from './formats/bytes.ts';
import {
  containerOf,
  mp4Boxes,
  oggRate,
  VORBIS_HEADER,
  WAVE_FLOAT,
  WAVE_INTEGER,
  waveFormat,
} from './formats/containers.ts';
import { AAC_RATES, extentOf, firstFrame, summaryOf, type Extent } from './formats/mpeg.ts';

export type OwnDecoder = 'pcm' | 'vorbis';

export interface Encoding {
  /** It is 0 when the headers do not say. */
  readonly sampleRate: number;
  /** Which speakers its channels are for, as a WAV file's channel mask; 0 for the usual ones. */
  readonly speakers: number;
  /** Why the silence that its encoder added cannot be told from its sound, if it cannot. */
  readonly padding: string | null;
  /** Where an MP3 file says that its sound lies. Browsers trim to that only for the tags that they know. */
  readonly extent: Extent | null;
  /** Some browsers decode some surround files wrongly, with no error. Those are decoded by our own code, and whole. */
  readonly ownDecoder: OwnDecoder | null;
}

/** Lower rates are left unknown, since HE-AAC decodes to twice what it states. */
const aacRate = (stated: number): number => (stated >= 32000 && AAC_RATES.includes(stated) ? stated : 0);

/** AAC's four channels are left, right, centre and back, where other formats have two pairs. */
const aacSpeakers = (configuration: number): number => (configuration === 4 ? 0x107 : 0);

/** Firefox reads a WAV file in pieces of this size, and scrambles the channels if a frame lies across two. */
const FIREFOX_PIECE = 768;

function wave(bytes: Uint8Array): Partial<Encoding> {
  const { tag, channels, sampleRate, frameBytes, speakers } = waveFormat(bytes);
  const isPcm = sampleRate > 0 && (tag === WAVE_INTEGER || tag === WAVE_FLOAT);
  return { sampleRate, speakers, ownDecoder: isPcm && channels > 2 && FIREFOX_PIECE % frameBytes ? 'pcm' : null };
}

/** A WebM file may keep some kilobytes free ahead of its list of tracks. */
const HEADER_BYTES = 2 ** 14;

/** Past two channels, Chromium loses much of a Vorbis stream's bass, and Firefox leaves the channels out of order. */
function vorbis(bytes: Uint8Array): Partial<Encoding> {
  const header = textAt(bytes, 0, HEADER_BYTES).indexOf(VORBIS_HEADER);
  return { ownDecoder: header >= 0 && bytes[header + 11] > 2 ? 'vorbis' : null };
}

const ogg = (bytes: Uint8Array): Partial<Encoding> => ({
  sampleRate: oggRate(bytes, 27 + bytes[26]),
  ...vorbis(bytes),
});

/** RFC 9639, sections 8.2 and 8.6.2. */
function flac(bytes: Uint8Array): Partial<Encoding> {
  let comments = '';
  for (let at = 4, last = false; !last && at < bytes.length; at += 4 + bigEndian(bytes, at + 1, 3)) {
    if ((bytes[at] & 0x7f) === 4) comments = textAt(bytes, at + 4, bigEndian(bytes, at + 1, 3));
    last = bytes[at] > 0x7f;
  }
  const speakers = Number(/CHANNEL_MASK=(0x[\da-f]+)/i.exec(comments)?.[1] ?? 0);
  return { sampleRate: bigEndian(bytes, 18) >>> 12, speakers };
}

function mp4(bytes: Uint8Array): Partial<Encoding> {
  const boxes = mp4Boxes(bytes);
  const textOf = (at = 0): string => textAt(bytes, at, bigEndian(bytes, at));
  const entry = (boxes.get('stsd') ?? Infinity) + 16;
  if (textAt(bytes, entry + 4) !== 'mp4a') return {};
  // The decoder's configuration lies in three nested descriptors. Each has a tag, a length, and then these many bytes.
  let at = entry + textOf(entry).indexOf('esds') + 8;
  for (const fields of [3, 13, 0]) {
    while (bytes[++at] > 0x7f);
    at += 1 + fields;
  }
  // Apple's encoders give the padding in a tag, in place of an edit list.
  const trimmed = boxes.has('elst') || textOf(boxes.get('udta')).includes('iTunSMPB');
  return {
    sampleRate: aacRate(bigEndian(bytes, entry + 32, 2)),
    speakers: aacSpeakers((bytes[at + 1] >> 3) & 15),
    padding: trimmed ? null : 'an MP4 file with no edit list',
  };
}

function mpeg(bytes: Uint8Array): Partial<Encoding> {
  const frame = firstFrame(bytes);
  if (!frame) return {};
  const { at, sampleRate, isAac } = frame;
  if (isAac) {
    const speakers = aacSpeakers((bigEndian(bytes, at + 2, 2) >> 6) & 7);
    return { sampleRate: aacRate(sampleRate), speakers, padding: 'a raw AAC (ADTS) file' };
  }
  const extent = extentOf(bytes, frame);
  const missing = summaryOf(bytes, frame) ? 'LAME tag' : 'Xing header';
  return { sampleRate, extent, padding: extent ? null : `an MP3 file with no ${missing}` };
}

/** The start of a file is enough for all but an MP4 file whose index comes last. */
export function encodingOf(file: Uint8Array): Encoding {
  const [container, bytes] = containerOf(file);
  const stated = container ? { wave, ogg, flac, mp4, webm: vorbis }[container](bytes) : mpeg(file);
  return { sampleRate: 0, speakers: 0, padding: null, extent: null, ownDecoder: null, ...stated };
}
