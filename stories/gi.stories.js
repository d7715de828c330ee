import { html, nothing } from 'lit';
import { attributes } from './support/attributes.js';
import { choice, color, slider } from './support/controls.js';
import { gallery, loggia, nightRoom, porch, sunAt } from './support/lit-places.js';
import './support/side-by-side.css';

export default { title: 'Bounced light' };

const DAY = { sky: '#b5d2ff', 'sky-intensity': 1.1, exposure: 1.1 };
const PINK = '#ee7f9c';
const LOGGIA = 'A loggia with a pink wall, into which the sun shines between piers';

const view = (content, { alt, scene, caption, onFrame }) => html`
  <meep-scene alt=${alt} max-pixel-ratio="1.5" ${attributes(scene)} @meep-frame=${onFrame || nothing}>
    ${content}
    <p slot="hud" class="caption">${caption}</p>
  </meep-scene>
`;

/** The same place twice. Only the tag differs. */
const sideBySide = (place, gi, options) => html`
  <div class="side-by-side">
    ${view(html`${place}<probe-gi ${attributes(gi)}></probe-gi>`, { ...options, caption: 'With <probe-gi>' })}
    ${view(place, { ...options, caption: 'Without' })}
  </div>
`;

export const Sun = {
  name: '<probe-gi>',
  args: { moving: true, hour: 15.5, paint: PINK, intensity: 1 },
  argTypes: { hour: slider(12, 18, 0.1), paint: color, intensity: slider(0, 3) },
  render({ moving, hour, paint, ...gi }) {
    const moveSun = ({ target, time }) => {
      target.querySelector('meep-light').direction = sunAt(hour + 1.5 * Math.sin(time / 5));
    };
    return sideBySide(loggia({ hour, paint }), gi, { alt: LOGGIA, scene: DAY, onFrame: moving && moveSun });
  },
};

export const Door = {
  name: '<probe-gi>: a door',
  args: { swinging: true, angle: 95, lamp: '#ffeed9', intensity: 1 },
  argTypes: { angle: slider(0, 110, 1), lamp: color, intensity: slider(0, 3) },
  render({ swinging, angle, lamp, ...gi }) {
    // It waits a while at each end, for the light to settle.
    const swing = ({ target, time }) => {
      const share = Math.min(Math.max(0.55 + 0.9 * Math.cos(time / 2), 0), 1);
      const door = target.querySelector('#door');
      if (door.rotation[1] !== 180 + share * angle) door.rotation = [0, 180 + share * angle, 0];
    };
    return sideBySide(nightRoom({ angle, lamp }), gi, {
      alt: 'A dark room, and a door to a bright one',
      scene: { sky: '#8492b8', 'sky-intensity': 0.2 },
      onFrame: swinging && swing,
    });
  },
};

export const Sign = {
  name: '<probe-gi>: a sign',
  args: { chasing: true, color: '#ff4f8b', glow: 10, intensity: 1 },
  argTypes: { color, glow: slider(0, 40, 0.5), intensity: slider(0, 3) },
  render({ chasing, color, glow, ...gi }) {
    // All four letters shine for a time, then go out and come back one by one.
    const chase = ({ target, time }) => {
      const lit = chasing ? (Math.floor(time) + 4) % 10 : 4;
      [...target.querySelector('#sign').children].forEach((letter, i) => letter.toggleAttribute('hidden', i >= lit));
    };
    return sideBySide(porch({ color, glow }), gi, {
      alt: 'A porch at night, lit by a neon sign',
      scene: { sky: '#3b4a7a', 'sky-intensity': 0.6 },
      onFrame: chase,
    });
  },
};

export const Reflections = {
  name: '<probe-gi reflections>',
  args: { rolling: true, floor: 0.08, mirror: 0 },
  argTypes: { floor: slider(0, 0.6, 0.01), mirror: slider(0, 0.6, 0.01) },
  render({ rolling, ...roughness }) {
    const roll = ({ target, time }) => {
      target.querySelector('#ball').position = [0.2 + 0.7 * Math.sin(time / 1.5), 0.17, -0.1];
    };
    const show = (reflections) =>
      view(html`${gallery(roughness)}<probe-gi reflections=${reflections}></probe-gi>`, {
        alt: 'A gallery with a polished floor, a wall mirror, a chrome ball and a glass case',
        scene: { ...DAY, exposure: 1.7 },
        caption: `reflections="${reflections}"`,
        onFrame: rolling && roll,
      });
    return html`<div class="side-by-side">${show('on')} ${show('off')}</div>`;
  },
};

const CAPTIONS = {
  lit: 'Direct and bounced light together.',
  direct: 'The sun alone.',
  indirect: 'The light of the sky and of bounces alone.',
  probes: 'Each ball is a probe, lit as it sees the room.',
};

const views = choice(...Object.keys(CAPTIONS));

export const Views = {
  name: 'view="indirect" and view="probes"',
  args: { left: 'indirect', right: 'probes', hour: 15.5, spacing: 0.7 },
  argTypes: { left: views, right: views, hour: slider(12, 18, 0.1), spacing: slider(0.25, 2, 0.05) },
  render({ left, right, hour, spacing }) {
    const place = html`${loggia({ hour, paint: PINK })}<probe-gi spacing=${spacing}></probe-gi>`;
    const show = (name) => view(place, { alt: LOGGIA, scene: { ...DAY, view: name }, caption: CAPTIONS[name] });
    return html`<div class="side-by-side">${show(left)} ${show(right)}</div>`;
  },
};
