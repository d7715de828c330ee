// Ogg Vorbis, through libvorbis. Sections are those of the Vorbis I specification.
import wasm from 'ogv/dist/ogv-decoder-audio-vorbis-wasm.wasm?base64';
import { concatenate } from '../../../core/concatenate.ts';
import { decodeBase64 } from '../../../core/inlined.ts';
import { serveJobs } from '../../../core/workers/serve.ts';
import type { Samples } from '../../dsp/samples.ts';
import { downMix, downMixGains, type Gains } from '../../dsp/down-mix.ts';
import { littleEndian, textAt } from '../formats/bytes.ts';
import { oggPages, VORBIS_HEADER } from '../formats/containers.ts';

export interface VorbisJob {
  readonly bytes: Uint8Array;
  /** Decoding stops soon after so many seconds, whatever the file's pages say. */
  readonly maxDuration: number;
}

/** The decoder's methods take callbacks, but call them at once. */
interface Libvorbis {
  audioFormat: { channels: number; rate: number } | null;
  /** What the last packet gave. */
  audioBuffer: Float32Array[];
  init(done: () => void): void;
  processHeader(packet: Uint8Array, done: (ok: number) => void): void;
  processAudio(packet: Uint8Array, done: (ok: number) => void): void;
}

/** Defined by the decoder's own script, which runs ahead of this one. */
declare const OGVDecoderAudioVorbisW: (options: { wasmBinary: Uint8Array }) => Promise<Libvorbis>;

interface Page {
  /** The packets that end on this page. */
  readonly packets: Uint8Array[];
  /** The frames of the stream up to the end of those packets. */
  readonly position: number;
}

/** For each count of channels, where each of them lies in the order of a WAV file (section 4.3.9). */
const PLACES: Record<number, number[] | undefined> = {
  3: [0, 2, 1],
  5: [0, 2, 1, 3, 4],
  6: [0, 2, 1, 4, 5, 3],
  7: [0, 2, 1, 5, 6, 4, 3],
  8: [0, 2, 1, 6, 7, 4, 5, 3],
};

function gainsFor(count: number): Gains[] {
  // A later link of a chain may be mono or stereo.
  if (count === 1) return [[1, 1]];
  const gains = downMixGains(count, count === 2 ? 0b11 : 0);
  return PLACES[count]?.map((place) => gains[place]) ?? gains;
}

/** The pages of the first Vorbis stream in each link of a chain (RFC 3533, sections 4 and 5). */
function linksOf(bytes: Uint8Array): Page[][] {
  const links: Page[][] = [];
  let serial: number | undefined;
  let parts: Uint8Array[] = [];
  for (const { at, body } of oggPages(bytes)) {
    const begins = bytes[at + 5] & 2 && textAt(bytes, body, VORBIS_HEADER.length) === VORBIS_HEADER;
    if (begins && links.at(-1)?.length !== 1) {
      [serial, parts] = [littleEndian(bytes, at + 14), []];
      links.push([]);
    }
    if (littleEndian(bytes, at + 14) !== serial) continue;
    const packets: Uint8Array[] = [];
    let end = body;
    for (const size of bytes.subarray(at + 27, body)) {
      parts.push(bytes.subarray(end, (end += size)));
      if (size < 255) packets.push(concatenate(Uint8Array, parts.splice(0)));
    }
    if (packets.length) links[links.length - 1].push({ packets, position: littleEndian(bytes, at + 6, 8) });
  }
  return links;
}

function check(ok: unknown): asserts ok {
  if (!ok) throw new Error('it is damaged');
}

/** Yields stereo a page at a time, without the frames that the encoder added at either end (section A.2). */
async function* decodeLink(pages: readonly Page[]): AsyncGenerator<Samples> {
  const decoder = await OGVDecoderAudioVorbisW({ wasmBinary: decodeBase64(wasm) });
  decoder.init(() => {});
  let reached = 0;
  for (const page of pages) {
    const blocks: Float32Array[][] = [];
    for (const packet of page.packets) {
      if (!decoder.audioFormat) decoder.processHeader(packet, check);
      else if (packet.length) {
        decoder.processAudio(packet, check);
        blocks.push(decoder.audioBuffer);
      }
    }
    const frames = blocks.reduce((sum, [first]) => sum + (first?.length ?? 0), 0);
    if (!decoder.audioFormat || !frames) continue;
    const { channels: count, rate: sampleRate } = decoder.audioFormat;
    const channelOf = (index: number): Float32Array[] => blocks.flatMap((block) => block[index] ?? []);
    const all = Array.from({ length: count }, (_, index) => concatenate(Float32Array, channelOf(index)));
    const stereo = [new Float32Array(frames), new Float32Array(frames)];
    downMix(all, gainsFor(count), stereo);
    const added = Math.max(0, reached + frames - page.position);
    const [from, to] = page === pages.at(-1) ? [0, Math.max(0, frames - added)] : [reached ? 0 : added, frames];
    reached = page.position;
    yield { channels: stereo.map((side) => side.subarray(from, to)), sampleRate };
  }
}

serveJobs(async ({ bytes, maxDuration }: VorbisJob): Promise<Samples> => {
  const sides: Float32Array[][] = [[], []];
  let [sampleRate, frames] = [0, 0];
  for (const link of linksOf(bytes)) {
    for await (const piece of decodeLink(link)) {
      if (piece.sampleRate !== (sampleRate ||= piece.sampleRate)) throw new Error('its sample rate changes midway');
      piece.channels.forEach((channel, side) => sides[side].push(channel));
      frames += piece.channels[0].length;
      if (frames > maxDuration * sampleRate)
        throw new Error(`it lasts longer than the limit of ${maxDuration} seconds`);
    }
  }
  check(frames);
  return { channels: sides.map((pieces) => concatenate(Float32Array, pieces)), sampleRate };
});
