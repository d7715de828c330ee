import { html } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { audio } from '../elements/index.ts';
import { attributes } from './support/attributes.js';
import { choice, slider } from './support/controls.js';
import './support/buttons.css';
import './support/desk.css';
import { stage } from './support/stage.js';

export default { title: 'Sound events' };

const takes = (floor) => [1, 2, 3].map((take) => html`<audio-clip src="media/step-${floor}-${take}.wav"></audio-clip>`);

/** A strip of floor, laid in squares so that its texture keeps its size. */
const strip = (z, material, surface) =>
  html`<meep-group position="0 0.01 ${z}" acoustic-material=${material}>
    ${[-2.4, 0, 2.4].map((x) => html`<meep-box position="${x} 0 0" size="2.4 0.02 2.4" ${attributes(surface)}></meep-box>`)}
  </meep-group>`;

const PEBBLES = Array.from({ length: 220 }, (_, i) => ({
  position: `${((i * 0.7549) % 1) * 7 - 3.5} 0.02 ${((i * 0.5698) % 1) * 2.3 - 3.55}`,
  rotation: `${i * 47} ${i * 113} 0`,
  size: 0.03 + ((i * 0.618) % 1) * 0.05,
  color: ['#8d8578', '#c9c0b0', '#6f6a63'][i % 3],
  collision: false,
}));

export const Footsteps = {
  name: 'Footsteps by surface',
  args: { 'pitch-jitter': '1.5st', 'volume-jitter': '2dB' },
  argTypes: { 'pitch-jitter': choice('0', '1.5st', '5st'), 'volume-jitter': choice('0', '2dB', '9dB') },
  render: (jitters) =>
    stage(
      html`${strip(2.4, 'wood', { texture: 'media/floorboards.svg' })}
        ${strip(0, 'tile', { texture: 'media/tiles.svg', roughness: 0.3 })}
        ${strip(-2.4, 'gravel', { color: '#a89f90', specular: 0 })}
        ${PEBBLES.map((pebble) => html`<meep-box ${attributes(pebble)}></meep-box>`)}
        <meep-model src="media/houseplant.glb" position="-2.6 0 -1.6"></meep-model>
        <meep-model src="media/armchair.glb" position="2.3 0.02 -0.2" rotation="0 -50 0"></meep-model>
        <audio-trigger for="#walker" play-on="meep-footstep" volume="-8dB">
          <audio-switch parameter="floor">
            <audio-random case="tile" ${attributes(jitters)}>${takes('tile')}</audio-random>
            <audio-random case="gravel" ${attributes(jitters)}>${takes('gravel')}</audio-random>
            <audio-random ${attributes(jitters)}>${takes('wood')}</audio-random>
          </audio-switch>
        </audio-trigger>`,
      {
        alt: 'Strips of floorboards, tiles and gravel',
        caption: 'Click, then walk with W A S D. A switch picks the floor, and a random container one of three takes.',
        camera: { id: 'walker', position: '0 1.6 4.6', 'look-at': '0 0.2 0', fov: 55, controls: 'walk' },
        radius: 5.4,
      },
    ),
};

// The event does not bubble, but every event passes the document on its way down.
document.addEventListener('meep-footstep', ({ hit }) => audio.setParameter('floor', hit.acousticMaterial), {
  capture: true,
});

const wheel = (x, z) =>
  html`<meep-cylinder position="${x} 0.2 ${z}" rotation="90 0 0" radius="0.2" height="0.14" color="#2b211c">
    <meep-cylinder radius="0.1" height="0.15" color="#f4ecdd"></meep-cylinder>
  </meep-cylinder>`;

export const Engine = {
  name: 'An engine blended by speed',
  args: { speed: 20 },
  argTypes: { speed: slider(0, 200, 1) },
  render: ({ speed }) =>
    stage(
      html`<meep-group acoustic-transmission="1" rotation="0 -15 0">
        <meep-capsule
          position="0 0.36 0"
          rotation="0 0 90"
          radius="0.24"
          height="1.8"
          scale="0.9 1 1.4"
          color="#c4432c"
          roughness="0.25"
        ></meep-capsule>
        <meep-sphere position="-0.2 0.66 0" radius="0.14" color="#f4ecdd" roughness="0.3"></meep-sphere>
        <meep-box
          position="0.1 0.63 0"
          rotation="0 0 25"
          size="0.02 0.16 0.34"
          color="#bfe3ea"
          opacity="0.6"
        ></meep-box>
        ${[-0.55, 0.55].flatMap((x) => [wheel(x, -0.4), wheel(x, 0.4)])}
        <audio-emitter
          position="0.5 0.4 0"
          loop
          autoplay
          distance-min="2"
          volume="-6dB"
          pitch=${0.85 + speed / 400}
          ${ref((emitter) => emitter?.setParameter('speed', speed))}
        >
          <audio-blend parameter="speed">
            <audio-clip src="media/engine-idle.wav" loop curve="0:1 30:0.7 70:0"></audio-clip>
            <audio-clip src="media/engine-cruise.wav" loop curve="10:0 70:1 110:0.8 160:0"></audio-clip>
            <audio-clip src="media/engine-race.wav" loop curve="90:0 170:1"></audio-clip>
          </audio-blend>
        </audio-emitter>
      </meep-group>`,
      {
        alt: 'A small red racing car',
        caption: `${speed} km/h. Three loops play at once, each with a curve over the speed. Change it in the controls.`,
      },
    ),
};

export const Interface = {
  name: 'Interface clicks, with no scene',
  args: { 'pitch-jitter': '1st', cooldown: '40ms' },
  argTypes: { 'pitch-jitter': choice('0', '1st', '7st'), cooldown: choice('0', '40ms', '1s') },
  render: ({ cooldown, ...jitter }) => {
    const onHover = html`<audio-trigger
      play-on="pointerenter focus"
      sound="#tick"
      cooldown=${cooldown}
    ></audio-trigger>`;
    return html`<main class="desk">
      <section>
        <audio-event id="tick" src="media/ui-tick.wav" volume="-18dB" max-instances="2"></audio-event>
        <audio-event id="pop" volume="-9dB">
          <audio-random ${attributes(jitter)}><audio-clip src="media/ui-pop.wav"></audio-clip></audio-random>
        </audio-event>
        <h1>Buttons that sound</h1>
        <p>Each trigger listens to its parent, and shares a named event with the others.</p>
        <div class="desk-buttons">
          <button>Pop ${onHover}<audio-trigger sound="#pop"></audio-trigger></button>
          <button>
            A sequence ${onHover}
            <audio-trigger>
              <audio-sequence>
                <audio-clip sound="#pop"></audio-clip>
                <audio-clip src="media/ui-done.wav" volume="-9dB"></audio-clip>
              </audio-sequence>
            </audio-trigger>
          </button>
          <button>
            Hold to run
            <audio-trigger
              play-on="pointerdown keydown"
              stop-on="pointerup pointerleave keyup"
              src="media/engine-cruise.wav"
              volume="-12dB"
              loop
            ></audio-trigger>
          </button>
          <button @click=${({ currentTarget }) => currentTarget.remove()}>
            Remove me <audio-trigger src="media/ui-done.wav" volume="-9dB"></audio-trigger>
          </button>
        </div>
        <label>
          Ticks as it moves
          <input id="notches" type="range" max="20" />
          <audio-trigger for="#notches" play-on="input" sound="#tick" volume="2" cooldown=${cooldown}></audio-trigger>
        </label>
      </section>
    </main>`;
  },
};
