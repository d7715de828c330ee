import { html } from 'lit';
import { attributes } from './support/attributes.js';
import { choice, color, slider } from './support/controls.js';
import { wholeWidth } from './support/whole-width.js';

export default { title: 'Sky and finish' };

/** The page behind the scene, which a see-through background shows. */
const PAGE = 'background: repeating-conic-gradient(#fff 0 25%, #e6e2da 0 50%) 0 0 / 32px 32px';

export const Skies = {
  args: { sky: 'studio', 'sky-intensity': 1, 'sky-rotation': 0, background: 'sky', 'ground-shadow': 0.85 },
  argTypes: {
    sky: choice('studio', 'daylight', 'media/evening.hdr', 'lightsteelblue', 'transparent'),
    'sky-intensity': slider(0, 3),
    'sky-rotation': slider(-180, 180, 1),
    background: choice('sky', 'transparent', 'white', '#e8c9a8', '#1d2733', 'rgb(47 127 128 / 0.4)'),
    'ground-shadow': slider(0, 1),
  },
  render: (scene) => html`
    <meep-scene
      alt="A mirror ball, a white one and a black one, among coloured blocks"
      style=${PAGE}
      ${attributes(scene)}
    >
      <meep-camera position="0.6 1.5 4.6" look-at="0 0.42 0" ${wholeWidth(25, 1.3)}></meep-camera>
      <meep-sphere position="0 0.5 -0.3" radius="0.5" color="white" metalness="1" roughness="0.03"></meep-sphere>
      <meep-cylinder position="-0.85 0.45 -0.75" radius="0.24" height="0.9" color="#c8674a"></meep-cylinder>
      <meep-box position="0.85 0.3 -0.65" rotation="0 35 0" size="0.5 0.6 0.5" color="#2f7f80"></meep-box>
      <meep-sphere position="-0.68 0.3 0.35" radius="0.3" color="white" roughness="0.9"></meep-sphere>
      <meep-sphere position="0.72 0.25 0.3" radius="0.25" color="#0b0b0c" roughness="0.2"></meep-sphere>
      <meep-sphere position="0.14 0.14 0.65" radius="0.14" color="#f5cd82" metalness="1" roughness="0.3"></meep-sphere>
      <p slot="hud" class="caption">
        The sky is the only light. The background changes what is behind, and lights nothing.
      </p>
    </meep-scene>
  `,
};

/** An arch over the path, with a lantern. */
const gate = (_, index) => html`
  <meep-group position="0 0 ${-3.5 * index}">
    <meep-csg texture="media/brick.png" texture-size="0.9" roughness="0.9">
      <meep-box position="0 1.75 0" size="3.3 3.5 0.4"></meep-box>
      <meep-box operation="subtract" position="0 0.9 0" size="2.4 2 1"></meep-box>
      <meep-cylinder operation="subtract" position="0 1.9 0" rotation="90 0 0" radius="1.2"></meep-cylinder>
    </meep-csg>
    <meep-box position="0 3.55 0" size="3.5 0.1 0.56" color="#d9cdb8"></meep-box>
    <meep-cylinder position="0 2.8 0" radius="0.008" height="0.6" color="#2c2118" shadows="off"></meep-cylinder>
    <meep-cylinder position="0 2.52 0" radius="0.06" height="0.06" color="#2c2118" shadows="off"></meep-cylinder>
    <meep-sphere position="0 2.35 0" radius="0.16" emissive="#ffb866" emissive-intensity="40" shadows="off">
      <meep-light color="#ffd596" intensity="10" range="7" shadows="off"></meep-light>
    </meep-sphere>
  </meep-group>
`;

/** Cypresses stand in rows on both sides, each a little out of line. */
const TREES = Array.from({ length: 40 }, (_, i) => ({
  x: [-3.4, 3.4, -8, 8][i % 4] + 0.5 * Math.sin(7 * i),
  z: -1 - 1.3 * i,
  height: 4.2 + Math.sin(3 * i),
}));

const tree = ({ x, z, height }) => html`
  <meep-sphere
    position="${x} ${0.42 * height} ${z}"
    scale="0.95 ${height} 0.95"
    color="#24402f"
    specular="0"
  ></meep-sphere>
`;

export const BloomAndFog = {
  name: 'Bloom and fog',
  args: { bloom: 1.5, fog: 14, 'fog-color': '#56688c', exposure: 1 },
  argTypes: { bloom: slider(0, 3), fog: slider(2, 80, 1), 'fog-color': color, exposure: slider(0.2, 3) },
  render: (scene) => html`
    <meep-scene alt="Brick arches with lanterns, which fade into the mist at dusk" sky="#46587f" ${attributes(scene)}>
      <meep-camera position="0.75 1.3 6.6" look-at="-0.1 1.75 0" ${wholeWidth(38, 0.85)}></meep-camera>
      <meep-plane size="400" color="#3d5240" specular="0" shadows="off"></meep-plane>
      <meep-box position="0 0 -18" size="3.8 0.06 60" texture="media/zellige.png" texture-size="1.27"></meep-box>
      ${Array.from({ length: 12 }, gate)} ${TREES.map(tree)}
      <meep-light position="0 2.35 3.5" color="#ffd596" intensity="10" range="7" shadows="off"></meep-light>
    </meep-scene>
  `,
};
