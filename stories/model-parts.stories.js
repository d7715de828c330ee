import { html } from 'lit';
import { attributes } from './support/attributes.js';
import { choice, slider } from './support/controls.js';
import { stage } from './support/stage.js';

export default { title: 'Model parts' };

const VIEW = {
  radius: 1.7,
  camera: { position: '1.9 1.9 4', 'look-at': '0 0.85 0', fov: 36 },
  sun: { direction: '0.45 -0.55 -0.8' },
};

const cabinet = (parts, options) =>
  stage(
    html`
      <meep-box position="0 0.004 0.45" size="2.1 0.008 1.5" texture="media/rug.svg" specular="0"></meep-box>
      <meep-model src="media/cabinet.glb" position="0 0.008 0" acoustic-material="wood">${parts}</meep-model>
      <meep-model src="media/houseplant.glb" position="-1.1 0 -0.5"></meep-model>
      <meep-model src="media/chair.glb" position="1.15 0 -0.35" rotation="0 -25 0"></meep-model>
    `,
    { ...VIEW, ...options },
  );

/** The hit names the node, and so the door. */
function toggleDoor({ target, hit }) {
  const door = [...target.querySelectorAll('acoustic-door')].find((each) => each.node === hit?.node);
  if (door) door.open = !door.open;
}

export const Door = {
  name: '<acoustic-door node>',
  args: { open: 1, swing: 115, duration: 0.9 },
  argTypes: { open: slider(0, 1), swing: slider(0, 170, 1), duration: slider(0, 3) },
  render: ({ open, swing, duration }) =>
    html`<div @click=${toggleDoor}>
      ${cabinet(
        html`
          <meep-material name="paint" color="#356a6c"></meep-material>
          <meep-material name="lining" color="#dba23f"></meep-material>
          <acoustic-door node="left-door" ${attributes({ open, swing: -swing, duration })}></acoustic-door>
          <acoustic-door node="right-door" ${attributes({ swing, duration })}></acoustic-door>
          <acoustic-door node="drawer" slide="0 0 0.3" open></acoustic-door>
          <audio-emitter src="media/chimes.wav" position="-0.16 0.75 0.1" acoustics-self loop autoplay></audio-emitter>
        `,
        {
          alt: 'A cabinet with one door and its drawer open, and a music box inside',
          caption: 'Click the doors and the drawer. They are nodes of one file, and the doors shut the music in.',
        },
      )}
    </div>`,
};

export const Node = {
  name: '<meep-node>',
  args: { name: 'lamp', position: '0.2 0 0.1', rotation: '0 0 0', scale: 1.3, visible: true, shadows: true },
  argTypes: { name: choice('lamp', 'vase', 'left-door', 'right-door', 'drawer'), scale: slider(0.2, 2) },
  render: (args) =>
    cabinet(
      html`
        <meep-node ${attributes(args)}>
          <meep-light position="0 0.3 0" color="#ffcf8f" intensity="0.5" shadows="off"></meep-light>
        </meep-node>
        <meep-node name="left-door" hidden></meep-node>
      `,
      {
        alt: 'A cabinet with its lamp moved and one door taken off',
        caption: 'One tag moves the lamp, and its light follows. Another hides a door.',
      },
    ),
};

export const Material = {
  name: '<meep-material>',
  args: { name: 'paint', color: '#bb5f38', roughness: 0.3, metalness: 0, opacity: 1, 'acoustic-material': 'wood' },
  argTypes: {
    name: choice('paint', 'walnut', 'brass', 'glaze', 'shade'),
  },
  render: (args) =>
    cabinet(html`<meep-material ${attributes(args)}></meep-material>`, {
      alt: 'A cabinet whose doors and drawer have been repainted',
    }),
};
