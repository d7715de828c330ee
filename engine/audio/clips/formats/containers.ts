// Finds the parts of WAV, Ogg and MP4 files.
import { bigEndian, littleEndian, tagsEnd, textAt } from './bytes.ts';

export type Container = 'wave' | 'ogg' | 'flac' | 'mp4' | 'webm';

const SIGNATURES = new Map<string, Container>([
  ['RIFF', 'wave'],
  ['RF64', 'wave'],
  ['OggS', 'ogg'],
  ['fLaC', 'flac'],
  ['\x1aE\xdf\xa3', 'webm'],
]);

/** What a file is, if not a bare run of frames or unknown, and its bytes after any ID3 tags. */
export function containerOf(file: Uint8Array): [Container | undefined, Uint8Array] {
  const bytes = file.subarray(tagsEnd(file));
  return [textAt(bytes, 4) === 'ftyp' ? 'mp4' : SIGNATURES.get(textAt(bytes, 0)), bytes];
}

/** Where the content of a chunk begins, or 0. Its size is in the four bytes before. */
export function waveChunk(bytes: Uint8Array, name: string): number {
  for (let at = 12; at + 8 <= bytes.length;) {
    if (textAt(bytes, at) === name) return at + 8;
    const size = littleEndian(bytes, at + 4);
    at += 8 + size + (size % 2);
  }
  return 0;
}

export const WAVE_INTEGER = 1;
export const WAVE_FLOAT = 3;

export interface WaveFormat {
  /** How its samples are coded. */
  readonly tag: number;
  readonly channels: number;
  readonly sampleRate: number;
  readonly frameBytes: number;
  /** Its channel mask, or 0. */
  readonly speakers: number;
}

/** It is all zeros for a file that has no format chunk. */
export function waveFormat(bytes: Uint8Array): WaveFormat {
  const format = waveChunk(bytes, 'fmt ') || bytes.length;
  const field = (offset: number, size: number): number => littleEndian(bytes, format + offset, size);
  const isExtensible = field(0, 2) === 0xfffe;
  return {
    tag: field(isExtensible ? 24 : 0, 2),
    channels: field(2, 2),
    sampleRate: field(4, 4),
    frameBytes: field(12, 2),
    speakers: isExtensible ? field(20, 4) : 0,
  };
}

/** Its coded samples. A recorder that cannot seek back states a size of 0, or one past the end. */
export function waveData(bytes: Uint8Array): Uint8Array {
  const data = waveChunk(bytes, 'data') || bytes.length;
  return bytes.subarray(data, data + (littleEndian(bytes, data - 4) || Infinity));
}

/** How the first packet of a Vorbis stream begins, in any container. */
export const VORBIS_HEADER = '\x01vorbis';

/** The pages of an Ogg file (RFC 3533, section 6). The last may end past the end of the file. */
export function* oggPages(bytes: Uint8Array): Generator<{ at: number; body: number; end: number }> {
  for (let at = 0; textAt(bytes, at) === 'OggS';) {
    const body = at + 27 + (bytes[at + 26] ?? 0);
    const end = bytes.subarray(at + 27, body).reduce((sum, size) => sum + size, body);
    yield { at, body, end };
    at = end;
  }
}

/** The sample rate that a stream's first packet states, or 0 if it is not sound. Opus is always decoded at 48 kHz. */
export function oggRate(bytes: Uint8Array, packet: number): number {
  if (textAt(bytes, packet + 1) === 'vorb') return littleEndian(bytes, packet + 12);
  if (textAt(bytes, packet + 1) === 'FLAC') return bigEndian(bytes, packet + 27) >>> 12;
  return textAt(bytes, packet) === 'Opus' ? 48000 : 0;
}

/** The boxes that enclose a track's edit list and its sample description. */
const MP4_CONTAINERS = ['moov', 'trak', 'edts', 'mdia', 'minf', 'stbl'];

/** Where the first box of each type begins. */
export function mp4Boxes(bytes: Uint8Array): Map<string, number> {
  const boxes = new Map<string, number>();
  for (let at = 0; at + 8 <= bytes.length;) {
    const size = bigEndian(bytes, at) === 1 ? bigEndian(bytes, at + 8, 8) : bigEndian(bytes, at);
    if (size < 8) break;
    const type = textAt(bytes, at + 4);
    if (!boxes.has(type)) boxes.set(type, at);
    at += MP4_CONTAINERS.includes(type) ? 8 : size;
  }
  return boxes;
}
