// Chooses values for attributes. An attribute's own converter says which candidates are good and which are bad.
import { BAKES, IMAGES, MODELS, ODD_FILES, PANORAMAS, SOUNDS } from './files.js';

const COLORS = ['white', 'tomato', '#48c', 'rgb(40 200 90)', 'color(srgb-linear 0.7 0.7 0.2)', 'currentcolor'];
const BUSES = ['effects', 'music', 'master', 'a', 'b'];
const NODES = ['Root', 'Tip', 'Flag', 'Leaf'];
const EVENTS = ['click', 'ping', 'ended', 'meep-frame', 'ping click'];

/** For the attributes whose converters would take almost anything, or whose usual numbers are not near 1. */
const USUAL = {
  'meep-model src': MODELS,
  'acoustic-field src': BAKES,
  'meep-node name': NODES,
  'meep-material name': ['Paint', 'Glow'],
  'audio-bus name': BUSES,
  src: [...SOUNDS, `${SOUNDS[3]}, ${SOUNDS[2]}`],
  texture: IMAGES,
  sky: [...PANORAMAS, ...COLORS],
  animation: ['wave', 'bend', 'turn'],
  node: NODES,
  bus: BUSES,
  by: BUSES,
  parameter: ['speed'],
  case: ['1', '2'],
  when: ['1', '2'],
  'play-on': EVENTS,
  'stop-on': EVENTS,
  fov: ['40', '60', '90'],
  near: ['0.02', '0.1'],
  far: ['50', '1000'],
  range: ['5', '20'],
  angle: ['20', '60'],
  swing: ['90', '-120'],
  frequency: ['200', '3000'],
  show: ['all', 'none', 'emitters ranges paths', 'rooms portals doors probes'],
  voices: ['4', '64'],
  'distance-max': ['10', '100'],
};

/** The first few that an attribute takes are its usual ones. */
const LADDER = [1, 0.5, 2, 0.25, 3, 4, 8, 16, 0.1, 0.9, 512, 1024].map(String);
const WORDS = ['', 'on', 'off', '20 50', '25%', '250ms', '-6dB', '2st', '0:1 20:0.3 40:0'];

const LIMITS = '0 -0 1e-300 1e-30 1e-7 -1e-7 0.001 0.999999 -1 16 90 179.999 360 1000 -1000 65536 1e9 1e15 -1e15'.split(
  ' ',
);
const ODD_TEXT = [
  ...[
    '',
    ' ',
    'NaN',
    'Infinity',
    '-Infinity',
    '1e999',
    '1e16',
    'null',
    'undefined',
    '1,5',
    '1 2',
    '1 2 3 4',
    '1px',
    '%s %c',
  ],
  ...[
    '#',
    '#nothing',
    '#a #a',
    'http://[',
    '__proto__',
    'constructor',
    '💥',
    'x'.repeat(2000),
    '1 NaN 1',
    '60dB',
    '-900dB',
  ],
  ...[
    'black',
    'transparent',
    'rgb(0 0 0 / 0.5)',
    'color(srgb-linear 1e15 0 1e15)',
    'color(srgb 1e15 -1 0)',
    'var(--none)',
  ],
  ...['0:0', '1:1 1:0', '0:1000 1e-30:0 1e15:1000', '2:1 1:1', '-50 0', '60 100', '1e15%'],
];
const ODD_OBJECTS = [
  ...[null, undefined, NaN, Infinity, -1, 0, true, false, 1n, Symbol('odd'), () => {}, {}, Object.create(null)],
  ...[[], [1, 2], [0, 0, 0], [NaN, 0, 0], [[1, 2]], [null], Float32Array.of(1, 2, 3), { x: 1, y: 1, z: 1 }],
  ...[{ src: SOUNDS[0], volume: 0.5 }, { type: 'random', children: [] }, new Date(0)],
];

export class Values {
  /** `reference(...tags)` gives the `#id` of some element. */
  constructor(dice, reference) {
    Object.assign(this, { dice, reference });
  }

  /** What a page would write. */
  usual(element, spec) {
    const { dice, reference } = this;
    const listed = USUAL[`${element.localName} ${spec.attribute}`] ?? USUAL[spec.attribute];
    if (listed) return dice.pick(listed);
    const good = (candidates) => candidates.filter((value) => isGood(element, spec, value));
    const numbers = (count, low, high) =>
      Array.from({ length: count }, () => dice.between(low, high).toFixed(2)).join(' ');
    if (spec.attribute === 'position') return `${numbers(1, -3, 3)} ${numbers(1, 0, 2)} ${numbers(1, -3, 3)}`;
    if (spec.attribute === 'rotation') return numbers(3, -180, 180);
    const keywords = /one of (.*?)(, or |$)/.exec(spec.converter.expected)?.[1].split(', ') ?? [];
    const lists = [numbers(3, -2, 2), numbers(3, 0.2, 3), numbers(3, 0, 1), numbers(2, 1, 8)];
    const corners = `${numbers(3, -5, 0)} ${numbers(3, 1, 5)}`;
    const references = [
      reference(),
      reference('audio-event', 'audio-random'),
      `${reference('acoustic-room')} ${reference('acoustic-room')}`,
    ];
    const groups = [keywords, good(LADDER).slice(0, 5), lists, [corners], WORDS, COLORS, references].map(good);
    const found = groups.filter((group) => group.length);
    if (!found.length) throw new Error(`The soak knows no value for <${element.localName} ${spec.attribute}>.`);
    // Three numbers are a colour too, and any text is a label.
    return dice.pick(dice.pick(found));
  }

  /** Legal, but at or near a limit. */
  extreme(element, spec) {
    const good = this.#odd().filter((value) => isGood(element, spec, value));
    if (USUAL[spec.attribute]?.[0].includes('/') && this.dice.next() < 0.7) return this.dice.pick(ODD_FILES);
    return good.length ? this.dice.pick(good) : this.usual(element, spec);
  }

  /** Text that is refused. Some attributes refuse none. */
  bad(element, spec) {
    return this.dice.pick(this.#odd().filter((value) => !isGood(element, spec, value)));
  }

  /** For a property: not text, and mostly wrong. */
  object() {
    return this.dice.pick(ODD_OBJECTS);
  }

  #odd() {
    const { pick } = this.dice;
    const list = (count) => Array.from({ length: count }, () => pick([pick(LIMITS), pick(LIMITS), '0', '1'])).join(' ');
    return [...LIMITS, ...ODD_TEXT, '0 0 0', '0 1 0', ...[2, 3, 3, 3, 3, 3, 3, 6, 6].map(list)];
  }
}

const isGood = (element, { converter, attribute }, value) =>
  converter.parse(value, { element, attribute }) !== undefined;
