import type { Samples } from '../../dsp/samples.ts';
import { downMixGains } from '../../dsp/down-mix.ts';
import { littleEndian } from '../formats/bytes.ts';
import { WAVE_FLOAT, waveData, waveFormat } from '../formats/containers.ts';

/** Reads the sample at a place, as a share of full scale. */
function sampleReader(bytes: Uint8Array, isFloat: boolean, size: number): (at: number) => number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (isFloat) return size === 8 ? (at) => view.getFloat64(at, true) : (at) => view.getFloat32(at, true);
  if (size === 1) return (at) => bytes[at] / 128 - 1;
  return (at) => (littleEndian(bytes, at, size) << (32 - 8 * size)) / 2 ** 31;
}

/** A WAV file of three or more channels of integers or floats. */
export function decodePcm(bytes: Uint8Array): Samples {
  const { tag, channels, sampleRate, frameBytes, speakers } = waveFormat(bytes);
  const size = frameBytes / channels;
  const data = waveData(bytes);
  const frames = Math.floor(data.length / frameBytes);
  if (!frames || !(tag === WAVE_FLOAT ? [4, 8] : [1, 2, 3, 4]).includes(size)) throw new Error('it is damaged');
  const read = sampleReader(data, tag === WAVE_FLOAT, size);
  const [left, right] = [new Float32Array(frames), new Float32Array(frames)];
  downMixGains(channels, speakers).forEach(([toLeft, toRight], channel) => {
    for (let frame = 0; frame < frames; frame++) {
      const sample = read(frame * frameBytes + channel * size);
      left[frame] += toLeft * sample;
      right[frame] += toRight * sample;
    }
  });
  return { channels: [left, right], sampleRate };
}
