import { html } from 'lit';
import { attributes } from './support/attributes.js';
import { choice, color, slider } from './support/controls.js';
import { lounge } from './support/stage.js';

export default { title: 'Reference view' };

const PLASTER = '#efe7da';

const wall = (position, size, paint = PLASTER) =>
  html`<meep-box position=${position} size=${size} color=${paint} specular="0"></meep-box>`;

const CAPTIONS = {
  reference: 'Path traced, with WebGPU. The picture clears while the camera is still.',
  lit: 'Rasterised: the sky lights everything, as if there were no walls.',
  direct: 'The lights alone, with no sky and no bounces.',
};

export const Reference = {
  name: 'view="reference"',
  args: { view: 'reference', exposure: 1.6, paint: '#6fa3a8', sun: 6, sign: 6 },
  argTypes: {
    view: choice(...Object.keys(CAPTIONS)),
    exposure: slider(0.2, 4),
    paint: color,
    sun: slider(0, 20, 0.5),
    sign: slider(0, 30, 0.5),
  },
  render: ({ view, exposure, paint, sun, sign }) => html`
    <meep-scene
      alt="A sitting room, lit by the sun through a wide window"
      max-pixel-ratio="1"
      ${attributes({ view, exposure, sky: '#bcd6ff', 'sky-intensity': 2.4 })}
    >
      <meep-camera position="0.9 1.45 3.3" look-at="-0.1 0.8 0" fov="50" controls="fly"></meep-camera>
      <meep-light type="directional" direction="-0.8 -0.55 -0.3" color="#ffeccf" intensity=${sun}></meep-light>
      <meep-box position="0 -0.05 1" size="5 0.1 5.4" texture="media/floorboards.svg" roughness="0.35"></meep-box>
      ${wall('0 2.75 1', '5 0.1 5.4')} ${wall('0 1.35 -1.65', '5 2.7 0.1')} ${wall('0 1.35 3.65', '5 2.7 0.1')}
      ${wall('-2.45 1.35 1', '0.1 2.7 5.2', paint)} ${wall('2.45 0.2 1', '0.1 0.4 5.2')}
      ${wall('2.45 2.6 1', '0.1 0.2 5.2')} ${[-1.2, 3.2].map((z) => wall(`2.45 1.45 ${z}`, '0.1 2.1 0.8'))}
      ${[0.4, 1.6].map((z) => wall(`2.45 1.45 ${z}`, '0.06 2.1 0.06'))} ${lounge}
      <meep-box position="0 1.65 -1.55" size="1.5 0.7 0.03" texture="media/hills.svg" specular="0"></meep-box>
      <meep-box
        position="0 2.06 -1.53"
        size="1.5 0.03 0.06"
        color="black"
        emissive="#ffc680"
        emissive-intensity=${sign}
      ></meep-box>
      <meep-sphere position="1.25 0.25 0.5" radius="0.24" color="#f2d9a0" metalness="1" roughness="0.1"></meep-sphere>
      <p slot="hud" class="caption">${CAPTIONS[view]}</p>
    </meep-scene>
  `,
};
