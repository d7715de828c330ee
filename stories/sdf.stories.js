import { html } from 'lit';
import { attributes } from './support/attributes.js';
import { choice, slider } from './support/controls.js';
import { createSparks } from './support/sparks.js';
import { lounge, LOUNGE_STAGE, stage } from './support/stage.js';

export default { title: 'Distance' };

const CAMERA = { eye: [2.3, 2.1, 4.5], aim: [0, 0.98, 0], fov: 36 };
const SPOUT = [0, 2.25, 0];

/** By scene: its sparks, and the device that they are on. */
const showers = new WeakMap();

function onFrame({ target: scene, time, dt }, bounce) {
  const find = (selector) => scene.querySelector(selector);
  find('#ball').position = [0.12 * Math.sin(time * 0.9), 1.5, 0.12 * Math.cos(time * 0.7)];
  find('#vanes').rotation = [0, 24 * time, 0];

  const proxy = find('sdf-proxy');
  if (!proxy.built || !proxy.device) return;
  // After a reset of the GPU there is another device.
  if (showers.get(scene)?.device !== proxy.device) {
    showers.set(scene, { device: proxy.device, run: createSparks(proxy, scene.nextElementSibling) });
  }
  showers.get(scene).run({ time, dt, bounce, spout: SPOUT, ...CAMERA });
}

const vane = (angle, color) => html`
  <meep-group rotation="0 ${angle} 0">
    <meep-box
      position="0.68 0.78 0"
      rotation="14 0 -16"
      size="0.85 0.025 0.5"
      color=${color}
      roughness="0.4"
    ></meep-box>
    <meep-capsule
      position="0.2 0.86 0"
      rotation="0 0 74"
      radius="0.02"
      height="0.45"
      color="#f2c46b"
      metalness="1"
      roughness="0.35"
    ></meep-capsule>
    <meep-sphere position="0.5 0.2 0.85" radius="0.2" color="#f3e6cf" roughness="0.5"></meep-sphere>
  </meep-group>
`;

export const Sparks = {
  name: '<sdf-proxy>',
  args: {
    resolution: 64,
    bounds: '-1.8 -0.2 -1.8 1.8 2.2 1.8',
    interval: '30ms',
    motion: 0.2,
    bounce: 0.45,
    view: 'lit',
  },
  argTypes: { bounce: slider(0, 0.9), resolution: slider(16, 128, 8), view: choice('lit', 'sdf') },
  render: ({ bounce, view, ...proxy }) => html`
    <div style="position: relative">
      <meep-scene
        alt="Sparks pour from a lamp over a ball and three turning vanes"
        sky="#1c2438"
        sky-intensity="2.5"
        view=${view}
        @meep-frame=${(event) => onFrame(event, bounce)}
      >
        <meep-camera
          position=${CAMERA.eye.join(' ')}
          look-at=${CAMERA.aim.join(' ')}
          fov=${CAMERA.fov}
          controls="none"
        ></meep-camera>
        <meep-light type="directional" direction="0.8 -0.7 -0.3" color="#8fb4ff" intensity="0.7"></meep-light>
        <meep-light type="point" position="0.35 2.2 0.55" color="#ffb061" intensity="5"></meep-light>
        <meep-cylinder position="0 2.33 0" radius="0.07" height="0.1" color="#000" emissive="#ffc680"></meep-cylinder>
        <meep-cylinder position="0 3.38 0" radius="0.012" height="2" color="#222"></meep-cylinder>
        <meep-sphere id="ball" position="0 1.5 0.12" radius="0.3" color="#1f6f8b" roughness="0.25"></meep-sphere>
        <meep-cylinder position="0 0.48 0" radius="0.05" height="0.96" color="#f2c46b" metalness="1"></meep-cylinder>
        <meep-group id="vanes">${vane(0, '#d9643a')} ${vane(120, '#2f8f83')} ${vane(240, '#f3e6cf')}</meep-group>
        <meep-cylinder position="0 -0.06 0" radius="1.65" height="0.12" color="#b9b4b0"></meep-cylinder>
        <meep-plane position="0 -0.12 0" size="400" color="#5a6478" specular="0" shadows="off"></meep-plane>
        <sdf-proxy ${attributes(proxy)}></sdf-proxy>
        <p slot="hud" class="caption">The page's own WebGPU shader bounces the sparks.</p>
      </meep-scene>
      <canvas style="position: absolute; inset: 0; width: 100%; height: 100%; pointer-events: none"></canvas>
    </div>
  `,
};

export const View = {
  name: 'view="sdf"',
  args: { resolution: 96, view: 'sdf' },
  argTypes: { resolution: slider(16, 192, 8), view: choice('lit', 'sdf') },
  render: ({ resolution, view }) =>
    stage(html`${lounge} <sdf-proxy bounds="-2.5 -0.1 -2.5 2.5 1.9 2.5" resolution=${resolution}></sdf-proxy>`, {
      ...LOUNGE_STAGE,
      alt: 'A sofa, a chair, a table and a plant, as their distance field has them',
      caption: 'What queries and shaders see, with WebGPU. The lines are the faces of the voxels.',
      scene: { view },
    }),
};
