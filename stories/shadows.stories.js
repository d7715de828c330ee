import { html } from 'lit';
import { slider } from './support/controls.js';
import { stage } from './support/stage.js';

export default { title: 'Shadows' };

const posts = [-0.9, -0.45, 0, 0.45].map(
  (z, i) => html`
    <meep-cylinder
      position="-0.7 ${0.3 + 0.1 * i} ${z + 0.3}"
      radius="0.04"
      height=${0.6 + 0.2 * i}
      color="#2f7f80"
    ></meep-cylinder>
    <meep-sphere
      position="-0.7 ${0.68 + 0.2 * i} ${z + 0.3}"
      radius="0.11"
      color="#dba23f"
      roughness="0.2"
    ></meep-sphere>
  `,
);

export const SoftSun = {
  name: 'A sun with a radius',
  args: { radius: 3 },
  argTypes: { radius: slider(0, 10) },
  render: ({ radius }) =>
    stage(posts, {
      alt: 'Four posts whose shadows are sharp at their feet and soft at their heads',
      caption: 'The real sun has a radius of 0.27°, and a hazy one of a few.',
      scene: { 'sky-intensity': 0.5 },
      sun: { radius, direction: '0.9 -0.75 -0.1' },
    }),
};

export const SoftLamp = {
  name: 'A lamp with a radius',
  args: { radius: 0.12 },
  argTypes: { radius: slider(0.01, 0.3) },
  render: ({ radius }) =>
    stage(
      html`
        <meep-light position="0 1.7 0" radius=${radius} intensity="7" color="#ffd9a8"></meep-light>
        <meep-sphere position="0 1.7 0" radius=${radius} color="#fff2dc" unlit shadows="off"></meep-sphere>
        <meep-model src="media/coffee-table.glb" position="0.55 0 0.35"></meep-model>
        <meep-model src="media/houseplant.glb" position="-0.65 0 -0.1"></meep-model>
      `,
      {
        alt: 'A round lamp over a table and a plant',
        scene: { 'sky-intensity': 0.08 },
        camera: { position: '2.3 2.6 4', 'look-at': '0 0.7 0' },
        sun: { intensity: 0 },
      },
    ),
};

export const Glass = {
  name: 'Through glass',
  args: { transmission: 1, radius: 0.5 },
  argTypes: { transmission: slider(0, 1), radius: slider(0, 10) },
  render: ({ transmission, radius }) =>
    stage(
      html`
        ${['#ffd21f', '#2fd0e8', '#ff5fb4'].map(
          (color, i) => html`
            <meep-box
              position="${-0.85 + 0.22 * i} 0.45 ${0.55 - 0.45 * i}"
              size="0.02 0.9 0.75"
              color=${color}
              roughness="0"
              transmission=${transmission}
            ></meep-box>
          `,
        )}
        <meep-sphere
          position="0.45 0.25 0.95"
          radius="0.25"
          color="#7be08a"
          roughness="0"
          transmission=${transmission}
        ></meep-sphere>
        <meep-sphere position="0.05 0.14 -0.05" radius="0.14" color="white"></meep-sphere>
      `,
      {
        alt: 'Three coloured panes and a glass ball, whose shadows mix on a platform',
        scene: { 'sky-intensity': 0.45 },
        sun: { radius, direction: '0.9 -0.6 -0.1', color: 'white' },
      },
    ),
};

export const DoorAjar = {
  name: 'A door ajar',
  args: { angle: 12 },
  argTypes: { angle: slider(0, 60) },
  render: ({ angle }) => html`
    <meep-scene alt="A line of sunlight that falls past a door" sky-intensity="0.25">
      <meep-camera position="2.4 1.8 4" look-at="0.5 0.6 0.8" fov="50"></meep-camera>
      <meep-light type="directional" direction="0.35 -0.6 1" color="#ffe3bd" intensity="8"></meep-light>
      <meep-plane size="10000" color="#b9a58c" roughness="0.9"></meep-plane>
      <meep-box position="-2.45 1.5 0" size="4 3 0.06" color="#eee3cf"></meep-box>
      <meep-box position="2.45 1.5 0" size="4 3 0.06" color="#eee3cf"></meep-box>
      <meep-box position="0 2.5 0" size="0.9 1 0.06" color="#eee3cf"></meep-box>
      <meep-group position="-0.45 1 0.03" rotation="0 ${-angle} 0">
        <meep-box position="0.45 0 -0.02" size="0.9 2 0.04" color="#2f7f80"></meep-box>
      </meep-group>
    </meep-scene>
  `,
};
