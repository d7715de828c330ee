// Makes sound files, and measures rendered samples.
import { seededRandom } from '../../engine/core/random.ts';

export const RATE = 48000;

/** Samples from a function of time. */
export const signal = (seconds, at, rate = RATE) =>
  Float32Array.from({ length: Math.round(seconds * rate) }, (_, i) => at(i / rate));

/** A sum of sines. With whole frequencies and whole seconds, it loops without a seam. */
export const tones = (frequencies, seconds = 1, amplitude = 0.25) =>
  signal(seconds, (time) =>
    frequencies.reduce((sum, hertz) => sum + amplitude * Math.sin(2 * Math.PI * hertz * time), 0),
  );

export function noise(seconds, seed = 1) {
  const random = seededRandom(seed);
  return signal(seconds, () => random() - 0.5);
}

/** A WAV file of 32-bit floats, from one channel or a list of them. */
export function waveBytes(samples, rate = RATE) {
  const channels = Array.isArray(samples) ? samples : [samples];
  const frameBytes = 4 * channels.length;
  const bytes = new Uint8Array(44 + frameBytes * channels[0].length);
  const view = new DataView(bytes.buffer);
  bytes.set(new TextEncoder().encode('RIFF    WAVEfmt '));
  bytes.set(new TextEncoder().encode('data'), 36);
  const words = { 4: bytes.length - 8, 16: 16, 24: rate, 28: rate * frameBytes, 40: bytes.length - 44 };
  const halves = { 20: 3, 22: channels.length, 32: frameBytes, 34: 32 };
  for (const [at, value] of Object.entries(words)) view.setUint32(Number(at), value, true);
  for (const [at, value] of Object.entries(halves)) view.setUint16(Number(at), value, true);
  channels.forEach((channel, c) => channel.forEach((x, i) => view.setFloat32(44 + i * frameBytes + 4 * c, x, true)));
  return bytes;
}

export const fixture = (name) => `/test/fixtures/sounds/${name}`;

export const bytesOf = async (name) => new Uint8Array(await (await fetch(fixture(name))).arrayBuffer());

export const bytesUrl = (bytes) => URL.createObjectURL(new Blob([bytes]));

export const waveUrl = (samples, rate) => bytesUrl(waveBytes(samples, rate));

/** A stretch of one channel of an `AudioBuffer`, in seconds. */
export const part = (buffer, channel, from = 0, to = buffer.duration) =>
  buffer.getChannelData(channel).subarray(Math.round(from * buffer.sampleRate), Math.round(to * buffer.sampleRate));

/** A stretch of samples, in seconds. */
export const during = (samples, from, to = Infinity) =>
  samples.subarray(Math.round(from * RATE), Math.round(to * RATE));

export const largestDifference = (samples, expected) =>
  samples.reduce((most, x, i) => Math.max(most, Math.abs(x - (expected[i] ?? 0))), 0);

export const decibels = (amplitude) => 20 * Math.log10(amplitude);

export const rms = (samples) => Math.sqrt(samples.reduce((sum, x) => sum + x * x, 0) / samples.length);

export const peak = (samples) => samples.reduce((most, x) => Math.max(most, Math.abs(x)), 0);

/** The largest change from one sample to the next: a click shows as a large one. */
export const largestStep = (samples) => peak(samples.subarray(1).map((x, i) => x - samples[i]));

/** The index of the first sample that reaches a share of the peak. */
export function onset(samples, share = 0.1) {
  const threshold = share * peak(samples);
  return samples.findIndex((x) => Math.abs(x) >= threshold);
}

/** The amplitude at one frequency, under a Hann window. */
export function amplitudeAt(samples, frequency, rate = RATE) {
  let [real, imaginary] = [0, 0];
  samples.forEach((x, i) => {
    const windowed = x * (1 - Math.cos((2 * Math.PI * i) / samples.length));
    real += windowed * Math.cos((2 * Math.PI * frequency * i) / rate);
    imaginary += windowed * Math.sin((2 * Math.PI * frequency * i) / rate);
  });
  return (2 * Math.hypot(real, imaginary)) / samples.length;
}

/** The frequency of a single tone, from its rising zero crossings. */
export function frequencyOf(samples, rate = RATE) {
  const crossings = [];
  for (let i = 1; i < samples.length; i++)
    if (samples[i - 1] < 0 && samples[i] >= 0) crossings.push(i - samples[i] / (samples[i] - samples[i - 1]));
  return (rate * (crossings.length - 1)) / (crossings.at(-1) - crossings[0]);
}
