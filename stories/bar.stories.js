import { html } from 'lit';
import '../styles/bar-themes.css';
import { attributes } from './support/attributes.js';
import './support/bars.css';
import './support/buttons.css';
import { choice, slider } from './support/controls.js';

export default { title: 'Resource bar' };

const barOf = ({ target }) => target.closest('section').querySelector('segmented-resource-bar');

/** A shield takes a hit first. */
function hit(event, share) {
  const bar = barOf(event);
  const damage = Math.round(bar.max * share * (0.7 + 0.6 * Math.random()));
  const absorbed = Math.min(bar.shield, damage);
  bar.shield -= absorbed;
  bar.value = Math.max(bar.value - damage + absorbed, 0);
}

function heal(event) {
  const bar = barOf(event);
  bar.value = Math.min(bar.value + bar.max / 5, bar.max);
}

const shield = (event) => (barOf(event).shield += barOf(event).max / 8);
const preview = (amount) => (event) => (barOf(event).preview = amount);

export const Playground = {
  name: '<segmented-resource-bar>',
  args: {
    class: 'health',
    label: 'Health',
    value: 640,
    max: 1000,
    shield: 0,
    tiers: '25 100 1000',
    cells: 0,
    markers: '',
    low: '25%',
    'ghost-hold': 0.4,
    'ghost-drain': 0.5,
    'show-value': true,
  },
  argTypes: {
    class: choice('health', 'mana', 'stamina', 'boss'),
    value: slider(0, 5000, 10),
    max: slider(100, 5000, 100),
    shield: slider(0, 1000, 10),
    cells: slider(0, 20, 1),
    'ghost-hold': slider(0, 2),
    'ghost-drain': slider(0, 2),
  },
  render: (args) =>
    html`<div class="bars">
      <section style="color-scheme: dark; font-size: 19px">
        <segmented-resource-bar ${attributes(args)}></segmented-resource-bar>
        <div class="desk-buttons" style="font-size: 15px" @pointerout=${preview(0)}>
          <button @click=${(event) => hit(event, 0.07)}>Hit</button>
          <button @click=${(event) => hit(event, 0.25)} @pointerover=${preview('-25%')}>Heavy hit</button>
          <button @click=${heal} @pointerover=${preview('20%')}>Heal</button>
          <button @click=${shield}>Shield</button>
        </div>
      </section>
    </div>`,
};

const SAMPLES = [
  { class: 'boss', label: 'The Hollow King', value: 31000, max: 48000, markers: '33% 66%' },
  { class: 'health', label: 'Health', value: 1450, max: 2200, shield: 350, 'show-value': true },
  { class: 'health', label: 'Health, low', value: 58, max: 320, preview: 90, 'show-value': true },
  { class: 'mana', label: 'Mana', value: 170, max: 240, preview: -60, 'show-value': true },
  { class: 'stamina', label: 'Stamina', value: 72, cells: 5 },
  { class: 'plain', label: 'No theme, right to left', value: 55, dir: 'rtl' },
];

export const Themes = {
  render: () =>
    html`<div class="bars">
      ${['light', 'dark'].map(
        (scheme) =>
          html`<section style="color-scheme: ${scheme}">
            ${SAMPLES.map((sample) => html`<segmented-resource-bar ${attributes(sample)}></segmented-resource-bar>`)}
          </section>`,
      )}
    </div>`,
};
