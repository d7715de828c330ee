import { html } from 'lit';
import { attributes } from './support/attributes.js';
import { slider } from './support/controls.js';
import './support/terrain.js';

export default { title: 'Your own tags' };

function plant({ hit: { point }, currentTarget: terrain }) {
  const markup = `<meep-group position="${point.join(' ')}">
    <meep-cylinder position="0 2 0" radius="0.12" height="4" color="white"></meep-cylinder>
    <meep-box position="0.9 3.4 0" size="1.8 1.1 0.05" color="#e8402a"></meep-box>
  </meep-group>`;
  terrain.insertAdjacentHTML('beforeend', markup);
}

export const Terrain = {
  name: 'A terrain tag',
  args: { seed: 4, height: 25, cells: 192 },
  argTypes: { seed: slider(1, 20, 1), height: slider(1, 50, 1), cells: slider(8, 256, 8) },
  render: (args) => html`
    <meep-scene alt="A mountainous island in evening light" sky="media/evening.hdr">
      <meep-camera position="46 21 80" look-at="0 4 0" fov="36"></meep-camera>
      <meep-light type="directional" direction="0.9 -0.38 -0.1" color="#ffd9ad" intensity="3.5"></meep-light>
      <my-terrain color="white" roughness="1" specular="0.2" @click=${plant} ${attributes(args)}></my-terrain>
      <meep-plane size="4000" color="#0f5f73" roughness="0.3" shadows="off"></meep-plane>
      <p slot="hud" class="caption">
        The island is a tag of the page's own, from stories/support/terrain.js. Click it to plant a flag.
      </p>
    </meep-scene>
  `,
};
