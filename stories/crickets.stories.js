import { html } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { seededRandom } from '../engine/core/random.ts';
import { openSound } from '../engine/index.ts';
import { slider } from './support/controls.js';

export default { title: 'Crickets' };

/** One cricket to each square of a grid, so that those near the ear are easy to find and light up. */
const [COLUMNS, ROWS, SPACING] = [400, 250, 2];
const [MOST_VOICES, NEARBY] = [96, 10];
const RATE = 24000;

/** A WAV file of one chirp, which is a few strokes of a wing, and the silence after it. */
function chirp(hertz, strokes, seconds) {
  const samples = Int16Array.from({ length: seconds * RATE }, (_, i) => {
    const stroke = i / RATE / 0.035;
    const envelope = stroke < strokes ? Math.sin(Math.PI * stroke) ** 4 : 0;
    return 16000 * envelope * Math.sin((2 * Math.PI * hertz * i) / RATE);
  });
  const words = (...values) => Uint32Array.from(values);
  const format = [words(16), Uint16Array.of(1, 1), words(RATE, 2 * RATE), Uint16Array.of(2, 16)];
  const size = samples.byteLength;
  return URL.createObjectURL(new Blob(['RIFF', words(size + 36), 'WAVEfmt ', ...format, 'data', words(size), samples]));
}

/** Each cricket draws its own chirps and pitches, so the field never falls into step. */
const CRICKET = {
  root: {
    type: 'random',
    pitchJitter: [0.92, 1.08],
    children: [chirp(4300, 3, 0.5), chirp(4500, 4, 0.75), chirp(4100, 2, 1.25)].map((src) => ({ type: 'clip', src })),
  },
  loop: true,
  bus: 'ambient',
  volume: 0.3,
  distanceMax: 30,
};

async function populate(scene) {
  const sound = await openSound(scene.engine);
  const cricket = sound.define(CRICKET, { acoustics: false });
  const random = seededRandom(1);
  const along = (cell, cells) => (cell - cells / 2 + random()) * SPACING;
  const crickets = Array.from({ length: COLUMNS * ROWS }, (_, i) =>
    cricket.play({
      at: [along(i % COLUMNS, COLUMNS), 0.06, along(Math.floor(i / COLUMNS), ROWS)],
      volume: 0.6 + 0.4 * random(),
    }),
  );
  const timer = setInterval(() => {
    if (scene.isConnected) return showVoices(scene, crickets, sound.stats);
    clearInterval(timer);
    sound.dispose();
  }, 200);
  showVoices(scene, crickets, sound.stats);
}

/** Until sound is unlocked none has a voice, so the nearest glow dimly instead. */
function showVoices(scene, crickets, { live, dormant }) {
  const [x, , z] = scene.querySelector('meep-camera').worldPosition;
  const [column, row] = [Math.floor(x / SPACING + COLUMNS / 2), Math.floor(z / SPACING + ROWS / 2)];
  const near = [];
  for (let r = row - NEARBY; r <= row + NEARBY; r++)
    near.push(
      ...crickets.slice(Math.max(r * COLUMNS + column - NEARBY, 0), Math.max(r * COLUMNS + column + NEARBY, 0)),
    );
  const away = ({ position }) => Math.hypot(position[0] - x, position[2] - z);
  const lit = live ? near.filter(({ state }) => state === 'live') : near.sort((a, b) => away(a) - away(b));
  scene.querySelectorAll('.glow').forEach((glow, i) => {
    const [hidden, color] = [!lit[i], live ? '#e4ff7a' : '#6d8455'];
    if (glow.hidden !== hidden) glow.hidden = hidden;
    if (lit[i] && `${glow.position}` !== `${lit[i].position}`) glow.position = lit[i].position;
    if (glow.getAttribute('color') !== color) glow.setAttribute('color', color);
  });
  scene.querySelector('output').value = `${live} live, ${dormant.toLocaleString('en')} dormant`;
}

const populated = new WeakSet();
const populateOnce = (scene) => {
  if (!scene || populated.has(scene)) return;
  populated.add(scene);
  void populate(scene);
};

const scatter = seededRandom(2);
const trees = Array.from({ length: 70 }, () => {
  const [angle, distance, size] = [2 * Math.PI * scatter(), 12 + 60 * scatter(), 1 + scatter()];
  return html`<meep-group position="${distance * Math.cos(angle)} 0 ${distance * Math.sin(angle)}" scale=${size}>
    <meep-cylinder position="0 0.7 0" radius="0.12" height="1.4" color="#4a382c"></meep-cylinder>
    <meep-sphere position="0 2.2 0" radius="1.1" color="#557a63" specular="0"></meep-sphere>
  </meep-group>`;
});
const glows = Array.from(
  { length: MOST_VOICES },
  () => html`<meep-sphere class="glow" radius="0.05" unlit shadows="off" collision="off" hidden></meep-sphere>`,
);

export const Crickets = {
  name: '100,000 crickets',
  args: { voices: 64 },
  argTypes: { voices: slider(1, MOST_VOICES, 1) },
  render: ({ voices }) => html`
    <meep-scene
      alt="A meadow at dusk, with a glow on each cricket that can be heard"
      sky="media/evening.hdr"
      sky-intensity="0.5"
      voices=${voices}
      ${ref(populateOnce)}
    >
      <meep-camera position="0 1.6 0" look-at="0 0 -7" fov="65" controls="walk"></meep-camera>
      <meep-light type="directional" direction="0.8 -0.35 0.3" color="#ffc79a" intensity="1.4"></meep-light>
      <meep-plane size="${COLUMNS * SPACING} ${ROWS * SPACING}" color="#6f8f6a" specular="0" shadows="off"></meep-plane>
      ${trees} ${glows}
      <p slot="hud" class="caption">Walk with W, A, S and D. The crickets that have a voice glow. <output></output></p>
    </meep-scene>
  `,
};
