// What a sound file's headers say that `decodeAudioData` does not pass on.
import { mpegFrameAt, textAt, xingHeaderAt } from './truncation.ts';

export interface Encoding {
  /** 0 when it is not known. */
  readonly sampleRate: number;
  /** Why the silence that its encoder added cannot be told from its sound, if it cannot. */
  readonly padding: string | null;
}

const UNKNOWN: Encoding = { sampleRate: 0, padding: null };

/** By the index in an ADTS header. Lower rates are left unknown, since HE-AAC decodes to twice what it states. */
const AAC_RATES = [96000, 88200, 64000, 48000, 44100, 32000];

const MPEG_1_RATES = [44100, 48000, 32000];

/** The MP4 boxes on the way to a track's edit list and its sample description. */
const MP4_CONTAINERS = ['moov', 'trak', 'edts', 'mdia', 'minf', 'stbl'];

function wave(bytes: Uint8Array, view: DataView): Encoding {
  for (let at = 12; at + 16 <= bytes.length;) {
    if (textAt(bytes, at) === 'fmt ') return { sampleRate: view.getUint32(at + 12, true), padding: null };
    const size = view.getUint32(at + 4, true);
    at += 8 + size + (size % 2);
  }
  return UNKNOWN;
}

/** Opus is always decoded at 48 kHz. */
function ogg(bytes: Uint8Array, view: DataView): Encoding {
  const packet = 27 + bytes[26];
  const isVorbis = textAt(bytes, packet + 1) === 'vorb' && packet + 16 <= bytes.length;
  return { sampleRate: isVorbis ? view.getUint32(packet + 12, true) : 0, padding: null };
}

function mp4(bytes: Uint8Array, view: DataView): Encoding {
  const boxes = new Map<string, number>();
  for (let at = 0; at + 8 <= bytes.length && view.getUint32(at) >= 8;) {
    const type = textAt(bytes, at + 4);
    if (!boxes.has(type)) boxes.set(type, at);
    at += MP4_CONTAINERS.includes(type) ? 8 : view.getUint32(at);
  }
  const entry = (boxes.get('stsd') ?? Infinity) + 16;
  if (entry + 36 > bytes.length || textAt(bytes, entry + 4) !== 'mp4a') return UNKNOWN;
  const sampleRate = view.getUint16(entry + 32);
  // Apple's encoders give the padding in a tag, in place of an edit list.
  const tags = boxes.get('udta') ?? 0;
  const tagged = new TextDecoder().decode(bytes.subarray(tags, tags + view.getUint32(tags))).includes('iTunSMPB');
  return {
    sampleRate: AAC_RATES.includes(sampleRate) ? sampleRate : 0,
    padding: boxes.has('elst') || tagged ? null : 'an MP4 file with no edit list',
  };
}

/** MP3 and ADTS frames start with the same run of ones, and differ in the layer. */
function mpeg(bytes: Uint8Array): Encoding {
  const at = mpegFrameAt(bytes);
  const [sync, kind, rate] = bytes.subarray(at, at + 3);
  if (sync !== 0xff || (kind & 0xe0) !== 0xe0) return UNKNOWN;
  if ((kind & 0x06) === 0) return { sampleRate: AAC_RATES[(rate >> 2) & 15] ?? 0, padding: 'a raw AAC (ADTS) file' };
  const divisor = [4, NaN, 2, 1][(kind >> 3) & 3];
  return {
    sampleRate: MPEG_1_RATES[(rate >> 2) & 3] / divisor || 0,
    padding: xingHeaderAt(bytes) === undefined ? 'an MP3 file with no Xing header' : null,
  };
}

export function encodingOf(bytes: Uint8Array): Encoding {
  if (bytes.length < 32) return UNKNOWN;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (textAt(bytes, 0) === 'RIFF') return wave(bytes, view);
  if (textAt(bytes, 0) === 'OggS') return ogg(bytes, view);
  if (textAt(bytes, 0) === 'fLaC') return { sampleRate: view.getUint32(18) >>> 12, padding: null };
  if (textAt(bytes, 4) === 'ftyp') return mp4(bytes, view);
  return mpeg(bytes);
}
