import { html } from 'lit';
import { attributes } from './support/attributes.js';
import { choice, color, slider } from './support/controls.js';
import { stage } from './support/stage.js';

export default { title: 'Carving' };

const STONE = '#f3e6cf';

/** A round arch that runs right through, along Z. */
const arch = (rotation, width, lining) => html`
  <meep-csg operation="subtract" rotation=${rotation}>
    <meep-box position="0 0.5 0" size="${width} 0.68 2" color=${lining}></meep-box>
    <meep-cylinder position="0 0.84 0" rotation="90 0 0" radius=${width / 2} height="2" color=${lining}></meep-cylinder>
  </meep-csg>
`;

export const Csg = {
  name: '<meep-csg>',
  args: {
    rotation: '0 0 0',
    'acoustic-material': 'rock',
    width: 0.8,
    oculus: 0.2,
    lining: '#d9643a',
    vault: '#1f6f8b',
  },
  argTypes: { width: slider(0.2, 1.2), oculus: slider(0, 0.45), lining: color, vault: color },
  render: ({ width, oculus, lining, vault, ...csg }) =>
    stage(
      html`
        <meep-csg ${attributes(csg)}>
          <meep-box position="0 0.76 0" size="1.4 1.36 1.4" color=${STONE}></meep-box>
          <meep-box position="0 0.04 0" size="1.9 0.08 1.9" color=${STONE}></meep-box>
          <meep-box position="0 0.12 0" size="1.65 0.08 1.65" color=${STONE}></meep-box>
          <meep-box position="0 1.42 0" size="1.54 0.08 1.54" color=${STONE}></meep-box>
          <meep-sphere position="0 1.42 0" radius="0.6" color=${vault} roughness="0.25"></meep-sphere>
          ${arch('0 0 0', width, lining)} ${arch('0 90 0', width, lining)}
          <meep-capsule
            operation="subtract"
            position="0 1.2 0"
            radius="0.53"
            height="1.5"
            color=${vault}
          ></meep-capsule>
          <meep-cylinder operation="subtract" position="0 2 0" radius=${oculus} color="#f2b84b"></meep-cylinder>
          <meep-box operation="subtract" position="0 0.26 0" size="2 0.2 ${width}" color=${STONE}></meep-box>
          <meep-box operation="subtract" position="0 0.26 0" size="${width} 0.2 2" color=${STONE}></meep-box>
          <meep-cylinder
            operation="subtract"
            position="0 0.16 0"
            radius="0.3"
            height="0.06"
            color=${vault}
            roughness="0.15"
          ></meep-cylinder>
          <meep-light type="point" position="0 0.7 0" color="#ffd9a0" intensity="0.7"></meep-light>
        </meep-csg>
        <meep-sphere position="0 0.29 0" radius="0.16" color="#f2c46b" metalness="1" roughness="0.2"></meep-sphere>
      `,
      {
        alt: 'A domed pavilion with four arches, carved from one solid',
        caption: 'Each face keeps the look of the shape that made it.',
        radius: 1.7,
        camera: { position: '1.1 0.95 4.4', 'look-at': '0 0.88 0' },
      },
    ),
};

export const Operation = {
  args: { operation: 'subtract', offset: 0, radius: 0.66 },
  argTypes: { operation: choice('add', 'subtract', 'intersect'), offset: slider(0, 0.8), radius: slider(0.3, 0.8) },
  render: ({ operation, offset, radius }) =>
    stage(
      html`
        <meep-csg position="0 0.5 0">
          <meep-box color="#1f6f8b" roughness="0.35"></meep-box>
          <meep-sphere
            operation=${operation}
            position="${offset} ${offset} ${offset}"
            radius=${radius}
            color="#f2b84b"
            roughness="0.4"
          ></meep-sphere>
        </meep-csg>
      `,
      { alt: 'A box and a sphere, made into one solid' },
    ),
};
