import { OfflineAudioContext, type IOfflineAudioContext } from 'standardized-audio-context';
import type { Samples } from './commands.ts';
import { encodingOf } from './encoding.ts';
import { statedDuration, statedLength } from './truncation.ts';

/** In seconds. Decoded stereo takes 23 MB a minute. */
export const MAX_CLIP_DURATION = 1200;

/**
 * A clip is decoded at its own rate where that is known and in the range that Web Audio promises. The browser's
 * resampler would blur both ends into silence and round the length, and either makes a seam in a loop.
 */
const MIN_RATE = 8000;
const MAX_RATE = 96000;
const FALLBACK_RATE = 48000;

/** No recording comes near +60 dB. Past it lie the values that would overflow the filters that all voices share. */
const MAX_SAMPLE = 1000;

/** Resampling may round a clip's length; this is far more than that, in seconds. */
const DURATION_SLACK = 0.01;

/** What channels past the first two add to the left and the right, by channel count: Web Audio's down-mixing rules. */
// prettier-ignore
const SURROUND: Record<number, readonly (readonly [number, number])[]> = {
  4: [[1, 0], [0, 1]],
  6: [[Math.SQRT1_2, Math.SQRT1_2], [0, 0], [Math.SQRT1_2, 0], [0, Math.SQRT1_2]],
};

/** By sample rate. They are not the live context, so that clips serve any mixer and need no gesture. */
const decoders = new Map<number, IOfflineAudioContext>();

export interface Decoded {
  readonly samples: Samples;
  /** See `Encoding`. */
  readonly padding: string | null;
}

function toStereo(channels: Float32Array[]): Float32Array[] {
  const scale = channels.length === 4 ? 0.5 : 1;
  const extras = SURROUND[channels.length];
  if (!extras) return channels.slice(0, 2);
  return [0, 1].map((side) =>
    channels[side].map(
      (sample, i) => scale * extras.reduce((sum, gains, extra) => sum + gains[side] * channels[extra + 2][i], sample),
    ),
  );
}

function isSane(channel: Float32Array): boolean {
  for (let i = 0; i < channel.length; i++) if (!(Math.abs(channel[i]) <= MAX_SAMPLE)) return false;
  return true;
}

export function checkLength(bytes: Uint8Array): void {
  const length = statedLength(bytes);
  if (length > bytes.length) throw new Error(`it is truncated, at ${bytes.length} of ${length} bytes or more`);
}

/** Decodes a sound file, whose bytes are used up. Its errors give the cause alone; the caller names the file. */
export async function decodeSamples(bytes: Uint8Array<ArrayBuffer>): Promise<Decoded> {
  if (!bytes.length) throw new Error('it is empty');
  checkLength(bytes);
  const duration = statedDuration(bytes);
  const isPage = /^\s*<(!doctype|html)/i.test(String.fromCharCode(...bytes.subarray(0, 64)));
  if (isPage) throw new Error('it is an HTML page, not sound; check the URL');

  const { sampleRate, padding } = encodingOf(bytes);
  const rate = sampleRate >= MIN_RATE && sampleRate <= MAX_RATE ? sampleRate : FALLBACK_RATE;
  const decoder = decoders.get(rate) ?? new OfflineAudioContext(1, 1, rate);
  decoders.set(rate, decoder);
  const buffer = await decoder.decodeAudioData(bytes.buffer).catch(() => {
    throw new Error('it could not be decoded: it is damaged, truncated or in no sound format that this browser reads');
  });
  if (buffer.duration < duration - DURATION_SLACK)
    throw new Error(`it is truncated, at ${buffer.duration.toFixed(2)} of ${duration.toFixed(2)} seconds`);
  if (buffer.duration > MAX_CLIP_DURATION)
    throw new Error(`it lasts ${Math.ceil(buffer.duration)} seconds, over the limit of ${MAX_CLIP_DURATION}`);
  const channels = toStereo(Array.from({ length: buffer.numberOfChannels }, (_, i) => buffer.getChannelData(i)));
  if (!channels.every(isSane)) throw new Error('it holds samples that are NaN or far beyond full scale');
  return { samples: { channels, sampleRate: buffer.sampleRate }, padding };
}
