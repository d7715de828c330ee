import { SAMPLE_RATE, strike, toWav } from './sounds.mjs';

const hertzOf = (note) => 440 * 2 ** ((note - 69) / 12);

/** Four bars of electric piano and bass that loop, never silent, so that a dip in them is easy to hear. */
function tune() {
  const beat = 0.25;
  const chords = [
    [48, 60, 64, 67, 71],
    [45, 60, 64, 67, 69],
    [41, 60, 64, 65, 69],
    [43, 59, 62, 65, 67],
  ];
  const samples = new Float32Array(chords.length * 8 * beat * SAMPLE_RATE);
  const tine = [
    [1, 0.5, 0.45],
    [2, 0.2, 0.3],
    [3, 0.12, 0.2],
    [5, 0.06, 0.1],
    [8, 0.04, 0.05],
    [14, 0.03, 0.02],
  ];
  const string = [
    [1, 0.6, 0.6],
    [2, 0.4, 0.4],
    [3, 0.15, 0.2],
  ];
  chords.forEach(([bass, ...notes], bar) => {
    for (const at of [0, 3, 6]) strike(samples, (8 * bar + at) * beat, string, hertzOf(bass));
    [0, 2, 1, 3, 2, 1, 3, 2].forEach((note, at) => strike(samples, (8 * bar + at) * beat, tine, hertzOf(notes[note])));
  });
  return toWav(samples);
}

/** The first three resonances of a throat saying "ah", "eh", "ee", "oh" and "oo", roughly, in hertz. */
const VOWELS = [
  [730, 1100, 2450],
  [530, 1850, 2480],
  [280, 2250, 3000],
  [550, 850, 2400],
  [310, 870, 2250],
];

/** A sentence in no language, then a pause: the harmonics of a falling pitch, weighed by vowels that glide. */
function announcement() {
  const samples = new Float32Array(5 * SAMPLE_RATE);
  const lengths = [0.16, 0.14, 0.3, 0.15, 0.17, 0.34, 0.14, 0.15, 0.2, 0.45];
  let [at, phase, vowel] = [0, 0, VOWELS[0]];
  for (const [syllable, seconds] of lengths.entries()) {
    const [before, count] = [vowel, Math.round(seconds * SAMPLE_RATE)];
    vowel = VOWELS[[1, 2, 0, 4, 1, 3, 2, 0, 1, 4][syllable]];
    for (let i = 0; i < count; i++, at++) {
      const swell = Math.sin((Math.PI * i) / count);
      const pitch = 150 - (18 * at) / SAMPLE_RATE + 70 * seconds * swell;
      const formants = vowel.map((hertz, k) => before[k] + (hertz - before[k]) * Math.min((3 * i) / count, 1));
      phase += (2 * Math.PI * pitch) / SAMPLE_RATE;
      for (let harmonic = 1; harmonic <= 28; harmonic++) {
        const weight = formants.reduce((sum, hertz) => sum + 1 / (1 + ((harmonic * pitch - hertz) / 80) ** 2), 0.02);
        samples[at] += (swell ** 0.7 * weight * Math.sin(harmonic * phase)) / harmonic ** 0.8;
      }
    }
  }
  return toWav(samples);
}

export const busSounds = () => ({ tune: tune(), announcement: announcement() });
