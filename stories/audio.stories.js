import { html } from 'lit';
import { attributes } from './support/attributes.js';
import { acousticMaterial, choice, slider } from './support/controls.js';
import { stage } from './support/stage.js';

export default { title: 'Audio' };

/** A small speaker, which sounds along its -Z. */
const speaker = (paint, emitter) => html`
  <meep-box position="0 0.7 0" size="0.36 0.52 0.3" color=${paint} roughness="0.4">
    <meep-sphere position="0 -0.07 -0.15" radius="0.13" scale="1 1 0.2" color="#2b211c"></meep-sphere>
    <meep-sphere position="0 0.15 -0.15" radius="0.05" scale="1 1 0.4" color="#2b211c"></meep-sphere>
    <audio-emitter ${attributes(emitter)}></audio-emitter>
  </meep-box>
  <meep-cylinder position="0 0.22 0" radius="0.025" height="0.44" color="#2b211c"></meep-cylinder>
  <meep-cylinder position="0 0.01 0" radius="0.16" height="0.02" color="#2b211c"></meep-cylinder>
`;

export const Emitter = {
  name: '<audio-emitter>',
  args: {
    src: 'media/chimes.wav',
    loop: true,
    autoplay: true,
    volume: 0.8,
    pitch: 1,
    panning: 'hrtf',
    rolloff: 'inverse',
    'distance-min': 2,
    'source-radius': 0.2,
    directivity: 0,
    doppler: false,
    acoustics: true,
    wall: 'wood',
  },
  argTypes: {
    src: choice('media/chimes.wav', 'media/clock.wav'),
    volume: slider(0, 1),
    pitch: slider(0.5, 2),
    rolloff: choice('inverse', 'linear', 'none'),
    'distance-min': slider(0.2, 5),
    'source-radius': slider(0, 1),
    wall: { ...acousticMaterial, name: "the wall's acoustic-material" },
  },
  render: ({ wall, ...emitter }) =>
    stage(
      html`<meep-group position="0.3 0 0.2" rotation="0 190 0">${speaker('#c4643c', emitter)}</meep-group>
        <meep-box
          position="-0.1 0.7 -0.6"
          rotation="0 15 0"
          size="1.7 1.4 0.1"
          color="#356a6c"
          acoustic-material=${wall}
        ></meep-box>`,
      {
        alt: 'A speaker in front of a wall',
        caption: 'You hear from the camera. Drag it round behind the wall.',
        camera: { position: '2.1 1.5 3.6', 'look-at': '0 0.6 0' },
      },
    ),
};

export const Listener = {
  name: '<audio-listener>',
  args: { position: '0 0.72 0.5', rotation: '0 0 0' },
  render: (listener) =>
    stage(
      html`<meep-group position="-1.05 0 -0.3" rotation="0 -130 0">
          ${speaker('#c4643c', { src: 'media/chimes.wav', volume: 0.5, loop: true, autoplay: true })}
        </meep-group>
        <meep-group position="1.05 0 -0.3" rotation="0 130 0">
          ${speaker('#356a6c', { src: 'media/clock.wav', loop: true, autoplay: true })}
        </meep-group>
        <audio-listener ${attributes(listener)}>
          <meep-group acoustic-transmission="1">
            <meep-capsule position="0 -0.44 0" radius="0.17" height="0.56" color="#dba23f"></meep-capsule>
            <meep-sphere radius="0.17" color="#f4ecdd"></meep-sphere>
            <meep-sphere position="0 -0.01 -0.17" radius="0.035" color="#f4ecdd"></meep-sphere>
            <meep-cylinder rotation="0 0 90" radius="0.07" height="0.4" color="#2f4058"></meep-cylinder>
          </meep-group>
        </audio-listener>`,
      {
        alt: 'A figure in headphones between two speakers',
        caption: "You hear with the figure's ears, wherever the camera is. Move and turn it with the controls.",
        camera: { position: '0.5 1.9 4' },
      },
    ),
};
