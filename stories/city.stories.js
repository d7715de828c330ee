import { html } from 'lit';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';
import { cityMarkup } from './support/city.js';
import { choice } from './support/controls.js';

export default { title: 'A hundred million triangles' };

const CAMERAS = {
  fly: html`<meep-camera controls="fly" speed="25" position="44 34 58" look-at="0 10 0"></meep-camera>`,
  walk: html`<meep-camera controls="walk" position="5.5 1.6 14" look-at="0 2.6 0"></meep-camera>`,
};

const markup = cityMarkup('media');

function showCount({ currentTarget: scene }) {
  const { triangles } = scene.stats;
  scene.querySelector('output').value = triangles.toLocaleString('en');
}

export const City = {
  name: 'A city to fly over and walk into',
  args: { controls: 'fly', view: 'lit' },
  argTypes: { controls: choice(...Object.keys(CAMERAS)), view: choice('lit', 'clusters') },
  render: ({ controls, view }) => html`
    <meep-scene
      alt="A city of palaces with arcades, balconies and domes, which reaches to the horizon"
      view=${view}
      sky-intensity="0.8"
      fog="700"
      max-pixel-ratio="1.5"
      @meep-frame=${showCount}
    >
      ${CAMERAS[controls]}
      <meep-light type="directional" direction="-0.75 -0.6 -0.3" intensity="2.6" color="#fff0d8"></meep-light>
      ${unsafeHTML(markup)}
      <p slot="hud" class="caption">
        1,225 palaces, of which this frame draws <output>0</output> triangles. Drag to look, and move with WASD.
      </p>
    </meep-scene>
  `,
};
