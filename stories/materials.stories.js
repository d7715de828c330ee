import { html } from 'lit';
import { attributes } from './support/attributes.js';
import { slider } from './support/controls.js';
import './support/plaque.css';
import { wholeWidth } from './support/whole-width.js';

export default { title: 'Materials' };

/** A ball is a `<meep-sphere>` with these attributes, or a model where no attribute says it. */
const SPECIMENS = [
  { name: 'Clearcoat', note: 'lacquer', ball: { color: '#a3161c', roughness: 0.55, metalness: 0.4, clearcoat: 1 } },
  { name: 'Sheen', note: 'velvet', ball: { color: '#1b1460', roughness: 1, sheen: '#9f9bff' } },
  { name: 'Specular', note: 'none, as on chalk', ball: { color: '#e0a52e', roughness: 0.2, specular: 0 } },
  { name: 'Anisotropy', note: 'spun steel', src: 'media/ball-anisotropy.glb' },
  { name: 'Transmission', note: 'frosted glass', ball: { transmission: 1, roughness: 0.15 }, glass: true },
  { name: 'Iridescence', note: 'a film of oxide', src: 'media/ball-iridescence.glb' },
  { name: 'Volume', note: 'amber', src: 'media/ball-volume.glb', glass: true },
  { name: 'Transmission', note: 'clear glass', ball: { transmission: 1 }, glass: true },
  { name: 'Dispersion', note: 'flint, overdone', src: 'media/ball-dispersion.glb', glass: true },
];

const placeOf = (index) => `${1.15 * ((index % 3) - 1)} ${1.25 * (1 - Math.floor(index / 3))} 0`;

const niche = (_, index) => html`
  <meep-csg operation="subtract" position=${placeOf(index)}>
    <meep-box position="0 -0.135 0" size="0.9 0.33 0.7"></meep-box>
    <meep-cylinder position="0 0.03 0" rotation="90 0 0" radius="0.45" height="0.7"></meep-cylinder>
    <meep-box operation="subtract" position="0 -0.8 0"></meep-box>
  </meep-csg>
`;

const specimen = ({ name, note, ball, src, glass }, index) => html`
  <meep-group position=${placeOf(index)}>
    <meep-plane
      position="0 0.1 -0.345"
      rotation="90 0 0"
      size="0.9 0.8"
      specular="0"
      ${attributes(glass ? { texture: 'media/chequer.svg', 'texture-size': 0.075 } : { color: '#a9c0b8' })}
    ></meep-plane>
    <meep-box position="0 -0.32 0" size="1 0.045 0.5" color="#f6efe2"></meep-box>
    ${ball ? html`<meep-sphere radius="0.3" ${attributes(ball)}></meep-sphere>` : html`<meep-model src=${src}></meep-model>`}
    <meep-label class="plaque" position="0 -0.44 0.03"><b>${name}</b> ${note}</meep-label>
  </meep-group>
`;

export const Extensions = {
  args: { 'sky-rotation': 0, sun: 1.2 },
  argTypes: { 'sky-rotation': slider(-180, 180, 1), sun: slider(0, 4) },
  render: ({ sun, ...scene }) => html`
    <meep-scene alt="Nine balls, each of another material, in the niches of a wall" sky="studio" ${attributes(scene)}>
      <meep-camera position="0 0.3 9" look-at="0 -0.08 0" max-distance="12" ${wholeWidth(25, 0.9)}></meep-camera>
      <meep-light type="directional" direction="0.3 -0.3 -1" color="#fff1de" intensity=${sun}></meep-light>
      <meep-csg color="#e6dccd" specular="0">
        <meep-box position="0 0 -0.25" size="20 14 0.5"></meep-box>
        ${SPECIMENS.map(niche)}
      </meep-csg>
      ${SPECIMENS.map(specimen)}
    </meep-scene>
  `,
};

/** Three golden rectangles, each through the other two, so that no order from back to front is right. */
const SHEETS = [
  { rotation: '0 0 0', color: '#ffc21a' },
  { rotation: '90 0 90', color: '#ff3355' },
  { rotation: '0 90 90', color: '#00b8ff' },
];

export const Transparency = {
  args: { sheets: 0.5, knot: 0.45, glass: true, 'auto-rotate': 12 },
  argTypes: { sheets: slider(0, 1), knot: slider(0, 1), 'auto-rotate': slider(-30, 30, 1) },
  render: ({ sheets, knot, glass, 'auto-rotate': turn }) => html`
    <meep-scene
      alt="Three see-through sheets that cross, a see-through knot that winds through them, and balls of glass"
      sky="studio"
      background="#151a26"
      sky-intensity="1.3"
    >
      <meep-camera position="2.3 2.2 3.6" look-at="0 0 0" auto-rotate=${turn} ${wholeWidth(30, 0.9)}></meep-camera>
      ${SHEETS.map((sheet) => html`<meep-plane size="1.78 1.1" opacity=${sheets} ${attributes(sheet)}></meep-plane>`)}
      <meep-model src="media/knot.glb" rotation="-25 30 0">
        <meep-material name="Knot" color="#dfe4ff" opacity=${knot}></meep-material>
      </meep-model>
      <meep-group ?hidden=${!glass}>
        <meep-sphere position="0.1 0.05 0.72" radius="0.24" thickness="0.2" transmission="1"></meep-sphere>
        <meep-sphere position="-0.1 -0.05 -0.72" radius="0.24" thickness="0.2" transmission="1"></meep-sphere>
      </meep-group>
      <p slot="hud" class="caption">
        The sheets cut through each other, and the knot through them all. No one order of drawing would be right.
      </p>
    </meep-scene>
  `,
};
