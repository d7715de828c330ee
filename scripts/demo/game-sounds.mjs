import { seeded } from './random.mjs';
import { SAMPLE_RATE, strike, toWav } from './sounds.mjs';

const silence = (seconds) => new Float32Array(Math.round(seconds * SAMPLE_RATE));

/** Adds a burst of noise that dies away. `smoothing` from 0 to 1 dulls it. */
function scuff(samples, random, { time, amplitude, decay, smoothing }) {
  let level = 0;
  for (let i = 0, at = Math.round(time * SAMPLE_RATE); at < samples.length; i++, at++) {
    level = smoothing * level + (1 - smoothing) * (2 * random() - 1);
    samples[at] += amplitude * level * Math.exp(-i / SAMPLE_RATE / decay);
  }
}

/** A heel and then a toe, on a floor that rings with these modes. */
function step(modes, smoothing, random) {
  const samples = silence(0.36);
  for (const [time, force] of [
    [0.004, 1],
    [0.06 + 0.03 * random(), 0.45],
  ]) {
    const struck = modes.map(([hertz, amplitude, decay]) => [hertz * (0.9 + 0.2 * random()), amplitude * force, decay]);
    strike(samples, time, struck);
    scuff(samples, random, { time, amplitude: force, decay: 0.012, smoothing });
  }
  return toWav(samples);
}

const BOARDS = [
  [95, 1, 0.028],
  [180, 0.8, 0.025],
  [330, 0.5, 0.018],
  [720, 0.25, 0.01],
];
const TILES = [
  [140, 0.35, 0.01],
  [1150, 0.4, 0.007],
  [2300, 0.45, 0.006],
  [3900, 0.3, 0.004],
];
const FLAGSTONES = [
  [120, 0.7, 0.012],
  [620, 0.5, 0.008],
  [1500, 0.45, 0.005],
  [2700, 0.2, 0.003],
];
const PILE = [
  [70, 1, 0.02],
  [135, 0.5, 0.014],
];

/** A latch that is lifted, and falls back. */
function latch() {
  const samples = silence(0.3);
  const modes = [
    [170, 0.5, 0.02],
    [930, 0.6, 0.008],
    [2450, 0.5, 0.006],
    [4100, 0.3, 0.004],
  ];
  strike(samples, 0.004, modes, 1.2);
  strike(samples, 0.09, modes);
  return toWav(samples);
}

/** Dry, so that all that rings afterwards is the room: a crack, and the hollow between the palms. */
function clap(random) {
  const samples = silence(0.12);
  scuff(samples, random, { time: 0.002, amplitude: 1, decay: 0.007, smoothing: 0.25 });
  strike(samples, 0.002, [
    [210, 0.15, 0.008],
    [780, 0.4, 0.006],
    [1240, 0.4, 0.005],
  ]);
  return toWav(samples);
}

/** A thump on stuffed sackcloth, and a grunt that falls in pitch through the two formants of a vowel. */
function hurt(hertz, formants, random) {
  const samples = silence(0.42);
  strike(samples, 0.003, [[95, 2.4, 0.03]]);
  scuff(samples, random, { time: 0.003, amplitude: 2.5, decay: 0.015, smoothing: 0.7 });
  for (let time = 0.04; time < 0.3; time += 1 / (hertz * (1.15 - time) + 6 * random())) {
    const force = Math.sin((Math.PI * (time - 0.04)) / 0.26) ** 0.7 * (1 - 2 * time);
    strike(
      samples,
      time,
      formants.map((formant, i) => [formant, force / (i + 1), 0.004]),
    );
  }
  return toWav(samples);
}

/** Many small stones that slip, the most just after the heel lands. */
function gravelStep(random) {
  const samples = silence(0.36);
  strike(samples, 0.004, [[80, 0.5, 0.02]]);
  for (let stone = 0; stone < 90; stone++) {
    const time = 0.26 * random() ** 1.6;
    scuff(samples, random, { time, amplitude: random() * (1 - time / 0.3), decay: 0.0025, smoothing: 0.6 * random() });
  }
  return toWav(samples);
}

/** A second of an engine that fires this often. Each firing rings the exhaust, and faster ones rasp more. */
function engine(firings, rasp, random) {
  const samples = silence(1);
  for (let i = 0; i < firings; i++) {
    const force = (i % 4 ? 0.75 : 1) + 0.15 * random();
    const modes = [
      [62, 1, 0.025],
      [131, 0.7, 0.016],
      [290, 0.3 + rasp, 0.008],
      [760, rasp, 0.004],
      [1900, rasp / 2, 0.002],
    ];
    strike(
      samples,
      i / firings,
      modes.map(([hertz, amplitude, decay]) => [hertz, amplitude * force, decay]),
    );
  }
  return toWav(samples);
}

/** Short notes, each `[time, hertz]`. */
function blips(notes, decay) {
  const samples = silence(notes.at(-1)[0] + 9 * decay);
  for (const [time, hertz] of notes)
    strike(samples, time, [
      [hertz, 1, decay],
      [hertz * 3, 0.15, decay / 3],
    ]);
  return toWav(samples);
}

export function gameSounds() {
  const between = seeded(7);
  const random = () => between(0, 1);
  const takes = (name, make) => [1, 2, 3].map((take) => [`${name}-${take}`, make()]);
  return Object.fromEntries([
    ...takes('step-wood', () => step(BOARDS, 0.85, random)),
    ...takes('step-tile', () => step(TILES, 0.3, random)),
    ...takes('step-gravel', () => gravelStep(random)),
    ['engine-idle', engine(24, 0.05, random)],
    ['engine-cruise', engine(56, 0.25, random)],
    ['engine-race', engine(112, 0.8, random)],
    ['ui-tick', blips([[0, 1760]], 0.006)],
    ['ui-pop', blips([[0, 587]], 0.025)],
    [
      'ui-done',
      blips(
        [
          [0, 659],
          [0.08, 880],
          [0.16, 1319],
        ],
        0.06,
      ),
    ],
    ['clap', clap(random)],
    ...takes('step-stone', () => step(FLAGSTONES, 0.55, random)),
    ...takes('step-carpet', () => step(PILE, 0.96, random)),
    ['latch', latch()],
    ['hurt-1', hurt(150, [620, 1050], random)],
    ['hurt-2', hurt(125, [400, 820], random)],
    ['hurt-3', hurt(175, [560, 1650], random)],
  ]);
}
