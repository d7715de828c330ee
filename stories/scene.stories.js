import { html } from 'lit';
import { attributes } from './support/attributes.js';
import { choice, slider } from './support/controls.js';
import { lounge, LOUNGE_STAGE, stage } from './support/stage.js';

export default { title: 'Scene' };

export const Scene = {
  name: '<meep-scene>',
  args: { view: 'lit', sky: 'media/evening.hdr', 'sky-intensity': 0.8, exposure: 1, 'tone-mapping': 'neutral' },
  argTypes: {
    sky: choice('media/evening.hdr', '', 'lightsteelblue', 'midnightblue', 'black'),
    'sky-intensity': slider(0, 3),
    exposure: slider(0.1, 4),
  },
  render: (scene) => stage(lounge, { ...LOUNGE_STAGE, alt: 'A sofa, a chair and a table on a rug', scene }),
};

const STEERING = {
  orbit: 'Drag to turn. Click, then scroll to zoom.',
  walk: 'Click, then walk with W, A, S and D. Drag to look.',
  fly: 'Click, then fly with W, A, S, D, Q and E. Drag to look.',
};

export const Camera = {
  name: '<meep-camera>',
  args: {
    controls: 'walk',
    position: '1.2 1.48 3.6',
    'look-at': '0 0.6 0',
    fov: 55,
    'eye-height': 1.6,
    speed: 2,
    'pointer-lock': false,
  },
  argTypes: {
    fov: slider(15, 110, 1),
    'eye-height': slider(0.3, 2.5),
    speed: slider(0.5, 8, 0.5),
  },
  render: (camera) =>
    stage(lounge, { ...LOUNGE_STAGE, alt: 'Furniture to move around', caption: STEERING[camera.controls], camera }),
};

export const Light = {
  name: '<meep-light>',
  args: {
    type: 'spot',
    color: '#ffcf94',
    intensity: 45,
    position: '-1.2 3 1.8',
    direction: '0.45 -1 -0.72',
    angle: 36,
    range: 12,
    shadows: true,
  },
  argTypes: {
    intensity: slider(0, 80, 0.5),
    angle: slider(5, 90, 1),
    range: slider(1, 20, 0.5),
  },
  render: (args) =>
    stage(html`${lounge}<meep-light ${attributes(args)}></meep-light>`, {
      ...LOUNGE_STAGE,
      alt: 'Furniture at night under one lamp',
      scene: { sky: '#33406b', 'sky-intensity': 1 },
      sun: { intensity: 0 },
    }),
};

export const Group = {
  name: '<meep-group>',
  args: { position: '0 0 0', rotation: '0 15 0', scale: 1, hidden: false },
  argTypes: { scale: slider(0.2, 1.5) },
  render: (args) =>
    stage(
      html`<meep-group ${attributes(args)}>
        <meep-model src="media/table.glb"></meep-model>
        ${[0, 180].map(
          (turn) =>
            html`<meep-group rotation="0 ${turn} 0">
              <meep-model src="media/chair.glb" position="-0.38 0 -0.6"></meep-model>
              <meep-model src="media/chair.glb" position="0.38 0 -0.6"></meep-model>
            </meep-group>`,
        )}
      </meep-group>`,
      { alt: 'A table and four chairs that move as one' },
    ),
};

const MODELS = ['armchair', 'sofa', 'coffee-table', 'sideboard', 'desk', 'table', 'houseplant', 'bookcase'];

export const Model = {
  name: '<meep-model>',
  args: { src: 'media/sofa.glb', position: '0 0 0', rotation: '0 10 0', scale: 1, visible: true, shadows: true },
  argTypes: { src: choice(...MODELS.map((name) => `media/${name}.glb`)), scale: slider(0.2, 2) },
  render: (args) => stage(html`<meep-model ${attributes(args)}></meep-model>`, { alt: 'A piece of furniture' }),
};
