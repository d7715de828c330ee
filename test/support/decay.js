// Measures how samples die away, as ISO 3382 does for a room. It needs no browser.

/** The octaves that stand for the low, mid and high band. */
export const OCTAVES = [125, 1000, 8000];

/** Of each edge. With gentler ones, a slow band would be measured in a quick one's octave. */
const EDGE_ORDER = 8;

function filterInPlace(samples, highpass, frequency, rate) {
  const k = Math.tan((Math.PI * frequency) / rate);
  for (let pole = 1; pole < EDGE_ORDER; pole += 2) {
    const damping = 2 * k * Math.cos((pole * Math.PI) / (2 * EDGE_ORDER));
    const scale = 1 / (1 + damping + k * k);
    const b0 = highpass ? scale : k * k * scale;
    const [b1, a1, a2] = [highpass ? -2 * b0 : 2 * b0, 2 * (k * k - 1) * scale, (1 - damping + k * k) * scale];
    for (let i = 0, s1 = 0, s2 = 0; i < samples.length; i++) {
      // The offset keeps silence from decaying into slow denormal numbers.
      const x = samples[i] + 1e-30;
      const y = (samples[i] = b0 * x + s1);
      s1 = b1 * x + s2 - a1 * y;
      s2 = b0 * x - a2 * y;
    }
  }
}

/** What lies between two frequencies, by Butterworth filters. An edge at 0 or past Nyquist is left open. */
export function bandPass(samples, from, to, rate = 48000) {
  const out = Float64Array.from(samples);
  if (from > 0) filterInPlace(out, true, from, rate);
  if (to < rate / 2) filterInPlace(out, false, to, rate);
  return out;
}

export const octave = (samples, middle, rate) => bandPass(samples, middle / Math.SQRT2, middle * Math.SQRT2, rate);

export const energy = (samples) => samples.reduce((sum, x) => sum + x * x, 0);

/** The energy that is still to come at each sample, in decibels of the whole. */
export function schroeder(samples) {
  const curve = new Float64Array(samples.length);
  for (let i = samples.length - 1, sum = 0; i >= 0; i--) curve[i] = sum += samples[i] ** 2;
  const whole = curve[0];
  return curve.map((left) => 10 * Math.log10(left / whole));
}

/** The seconds for a fall of 60 dB, by a least-squares line from -5 to -35 dB. NaN for silence. */
export function t30(samples, rate = 48000) {
  const curve = schroeder(samples);
  const [from, to] = [-5, -35].map((level) => curve.findIndex((decibels) => decibels <= level));
  if (to <= from) return NaN;
  const middle = (from + to - 1) / 2;
  let [moment, spread] = [0, 0];
  for (let i = from; i < to; i++) {
    moment += (i - middle) * curve[i];
    spread += (i - middle) ** 2;
  }
  return (-60 * spread) / moment / rate;
}

/** `t30` in each of `OCTAVES`. */
export const octaveT30s = (samples, rate = 48000) => OCTAVES.map((middle) => t30(octave(samples, middle, rate), rate));
