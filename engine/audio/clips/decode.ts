import { OfflineAudioContext, type IOfflineAudioContext } from 'standardized-audio-context';
import { MAX_SAMPLE_RATE, MIN_SAMPLE_RATE, type Samples } from '../dsp/samples.ts';
import { downMix, downMixGains } from '../dsp/down-mix.ts';
import { encodingOf, type Encoding, type OwnDecoder } from './encoding.ts';
import { containerOf } from './formats/containers.ts';
import { durationOf } from './formats/duration.ts';
import type { Extent } from './formats/mpeg.ts';
import { Stream } from './stream.ts';
import { decodePcm } from './surround/pcm.ts';
import { statedDuration, statedLength } from './truncation.ts';

/** A clip may last this many seconds, since decoded stereo takes 23 MB a minute. */
export const MAX_CLIP_DURATION = 1200;

/**
 * A clip is decoded at its own rate where that is known and in the range that Web Audio promises. The browser's
 * resampler would blur both ends into silence and round the length, and either makes a seam in a loop. Any
 * other clip is decoded at this rate.
 */
const FALLBACK_RATE = 48000;

/** No recording comes near +60 dB. Past it lie the values that would overflow the filters that all voices share. */
const MAX_SAMPLE = 1000;

/** Resampling may round a clip's length; this is far more than that, in seconds. */
const DURATION_SLACK = 0.01;

/** A file's headers count its encoder's padding too, so they may overstate its length by this many seconds. */
const PADDING_SLACK = 0.5;

/** These samples cover the most delay that a tag can state, a decoder's own and a frame. More means a wrong tag. */
const MAX_LEAD_IN = 6000;

/** There is a context for each sample rate. None is the live one, so clips serve any mixer and need no gesture. */
const decoders = new Map<number, IOfflineAudioContext>();

export interface Decoded {
  readonly samples: Samples;
  /** Why the silence that its encoder added could not be trimmed, if it could not. */
  readonly padding: string | null;
}

function toStereo(channels: Float32Array[], speakers: number): Float32Array[] {
  if (channels.length <= 2) return channels;
  const stereo = [0, 1].map(() => new Float32Array(channels[0].length));
  downMix(channels, downMixGains(channels.length, speakers), stereo);
  return stereo;
}

/** It counts from the end, since a browser may have dropped the start, or played the header's frame as silence. */
function trim(channel: Float32Array, { length, after }: Extent): Float32Array {
  const start = channel.length - after - length;
  return start >= 0 && start < MAX_LEAD_IN && channel.length > length ? channel.slice(start, start + length) : channel;
}

function checkDuration(seconds: number, slack: number): void {
  if (seconds > MAX_CLIP_DURATION + slack)
    throw new Error(`it lasts ${Math.ceil(seconds - slack)} seconds, over the limit of ${MAX_CLIP_DURATION}`);
}

function isSane(channel: Float32Array): boolean {
  for (let i = 0; i < channel.length; i++) if (!(Math.abs(channel[i]) <= MAX_SAMPLE)) return false;
  return true;
}

export function checkLength(bytes: Uint8Array): void {
  const length = statedLength(bytes);
  if (length > bytes.length) throw new Error(`it is truncated, at ${bytes.length} of ${length} bytes or more`);
}

async function decodeInBrowser(bytes: Uint8Array<ArrayBuffer>, encoding: Encoding): Promise<Samples> {
  const { sampleRate, speakers, extent } = encoding;
  const duration = statedDuration(bytes);
  const rate = sampleRate >= MIN_SAMPLE_RATE && sampleRate <= MAX_SAMPLE_RATE ? sampleRate : FALLBACK_RATE;
  const decoder = decoders.get(rate) ?? new OfflineAudioContext(1, 1, rate);
  decoders.set(rate, decoder);
  const buffer = await decoder.decodeAudioData(bytes.buffer).catch(() => {
    throw new Error('it could not be decoded: it is damaged, truncated or in no sound format that this browser reads');
  });
  if (buffer.duration < duration - DURATION_SLACK)
    throw new Error(`it is truncated, at ${buffer.duration.toFixed(2)} of ${duration.toFixed(2)} seconds`);
  checkDuration(buffer.duration, 0);
  const decoded = Array.from({ length: buffer.numberOfChannels }, (_, i) => buffer.getChannelData(i));
  const channels = toStereo(decoded, speakers).map((channel) => (extent ? trim(channel, extent) : channel));
  return { channels, sampleRate: buffer.sampleRate };
}

async function decodeSurround(file: Uint8Array, decoder: OwnDecoder, signal: AbortSignal): Promise<Samples> {
  const [container, bytes] = containerOf(file);
  if (decoder === 'pcm') return decodePcm(bytes);
  if (container === 'webm')
    throw new Error(
      'it is surround Vorbis in WebM, which browsers decode wrongly; save it as Ogg, or encode it as Opus',
    );
  const { decodeVorbis } = await import('./surround/vorbis.ts');
  return decodeVorbis({ bytes, maxDuration: MAX_CLIP_DURATION }, signal);
}

/** Decodes a sound file, whose bytes are used up. Its errors give the cause alone; the caller names the file. */
export async function decodeSamples(bytes: Uint8Array<ArrayBuffer>, signal: AbortSignal): Promise<Decoded> {
  if (!bytes.length) throw new Error('it is empty');
  checkLength(bytes);
  const isPage = /^\s*<(!doctype|html)/i.test(String.fromCharCode(...bytes.subarray(0, 64)));
  if (isPage) throw new Error('it is an HTML page, not sound; check the URL');

  // An hour of sound fits in a few megabytes, and takes gigabytes to decode.
  checkDuration(durationOf(bytes) || (await Stream.durationOf(new Blob([bytes]))), PADDING_SLACK);

  const encoding = encodingOf(bytes);
  const { ownDecoder, padding } = encoding;
  const samples = await (ownDecoder ? decodeSurround(bytes, ownDecoder, signal) : decodeInBrowser(bytes, encoding));
  if (!samples.channels.every(isSane)) throw new Error('it holds samples that are NaN or far beyond full scale');
  return { samples, padding };
}
