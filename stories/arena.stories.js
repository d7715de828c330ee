import { html } from 'lit';
import '../styles/bar-themes.css';
import './support/arena.css';
import { attributes } from './support/attributes.js';
import { stage } from './support/stage.js';

export default { title: 'Arena' };

const TARGETS = [
  { name: 'Straw', position: '-1.7 0 0.3', turn: 25, max: 100, shield: 0 },
  { name: 'Old Oak', position: '0 0 -0.7', turn: 0, max: 400, shield: 0 },
  { name: 'Tin Hat', position: '1.7 0 0.3', turn: -25, max: 150, shield: 60 },
];

/** A shield takes a blow first. */
function strike({ currentTarget: dummy }) {
  const bar = dummy.querySelector('segmented-resource-bar');
  if (!bar.value) return;
  const damage = 20 + Math.round(30 * Math.random());
  const absorbed = Math.min(bar.shield, damage);
  bar.shield -= absorbed;
  bar.value = Math.max(bar.value - damage + absorbed, 0);
  Object.assign(dummy, { fade: 0.08, loop: false, animation: bar.value ? 'hit' : 'fall' });
  dummy.dispatchEvent(new Event('hurt'));
}

/** One that has fallen gets up again, as good as new. */
function recover({ currentTarget: dummy }, { max, shield }) {
  const bar = dummy.querySelector('segmented-resource-bar');
  Object.assign(dummy, { fade: bar.value ? 0.2 : 1.2, loop: true, animation: 'idle' });
  if (!bar.value) Object.assign(bar, { value: max, shield });
}

const target = (label) => (settings, index) =>
  html`<meep-model
    src="media/dummy.glb"
    position=${settings.position}
    rotation="0 ${settings.turn} 0"
    animation="idle"
    current-time=${0.6 * index}
    tabindex="0"
    role="group"
    aria-label=${settings.name}
    @click=${strike}
    @ended=${(event) => recover(event, settings)}
  >
    <audio-trigger play-on="hurt" sound="#hurt" position="0 1.2 0"></audio-trigger>
    <meep-node name="Head">
      <meep-label class="nameplate" ${attributes(label)}>
        <segmented-resource-bar
          class="health"
          label=${settings.name}
          value=${settings.max}
          max=${settings.max}
          shield=${settings.shield}
          tiers="25 100"
          show-value
        ></segmented-resource-bar>
      </meep-label>
    </meep-node>
  </meep-model>`;

/** Round the back of the ring, with a rail from each to the next. */
const post = (_, index) =>
  html`<meep-group rotation="0 ${26 * index - 104} 0">
    <meep-cylinder position="0 0.45 -3" radius="0.08" height="0.9" color="#74482c"></meep-cylinder>
    <meep-sphere position="0 0.94 -3" radius="0.1" color="#c4643c"></meep-sphere>
    <meep-group rotation="0 13 0" ?hidden=${index === 8}>
      <meep-box position="0 0.7 -2.92" size="1.35 0.09 0.04" color="#a4764e"></meep-box>
      <meep-box position="0 0.35 -2.92" size="1.35 0.09 0.04" color="#a4764e"></meep-box>
    </meep-group>
  </meep-group>`;

export const Arena = {
  name: '<meep-label>',
  args: { position: '0 0.5 0', hidden: false },
  render: (label) =>
    stage(
      html`<meep-cylinder position="0 0.005 0" radius="2.7" height="0.01" color="#dcb987" specular="0"></meep-cylinder>
        ${Array.from({ length: 9 }, post)} ${TARGETS.map(target(label))}
        <audio-event id="hurt" volume="0.6" distance-min="4">
          <audio-random pitch-jitter="2st">
            ${[1, 2, 3].map((take) => html`<audio-clip src="media/hurt-${take}.wav"></audio-clip>`)}
          </audio-random>
        </audio-event>`,
      {
        alt: 'Three training dummies in a sandy ring, each with a nameplate',
        caption: 'Click a dummy. Each nameplate is a bar in a label, which rides on the joint of its head.',
        radius: 3.3,
        camera: { position: '0.6 2.3 6.2', 'look-at': '0 0.95 0', fov: 38 },
        sun: { direction: '0.55 -0.55 -0.65' },
      },
    ),
};
