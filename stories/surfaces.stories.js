import { html } from 'lit';
import { attributes } from './support/attributes.js';
import { color, slider } from './support/controls.js';
import { stage } from './support/stage.js';

export default { title: 'Surfaces' };

const BRICK = { texture: 'media/brick.png', 'normal-map': 'media/brick-normal.png', roughness: 0.9 };
const ZELLIGE = {
  texture: 'media/zellige.png',
  'normal-map': 'media/zellige-normal.png',
  'roughness-map': 'media/zellige-roughness.png',
};
const COPPER = { color: '#f6c3a4', metalness: 1, roughness: 0.2, 'normal-map': 'media/hammered-normal.png' };
const STONE = '#efe4d0';

const count = (length, draw) => Array.from({ length }, (_, index) => draw(index));

/** Fronds spring from one point in three rings, by the golden angle. */
const fern = (position, scale) => html`
  <meep-group position=${position} scale=${scale}>
    <meep-cylinder
      position="0 0.2 0"
      radius="0.22"
      height="0.4"
      texture-size="0.35"
      ${attributes(COPPER)}
    ></meep-cylinder>
    <meep-cylinder position="0 0.4 0" radius="0.2" height="0.01" color="#2c2118"></meep-cylinder>
    ${count(
      18,
      (i) => html`
        <meep-group position="0 0.38 0" rotation="${78 - 3.4 * i} ${137.5 * i} 0">
          <meep-plane position="0 0 -0.4" size="0.36 0.8" texture="media/fern.svg" roughness="0.55"></meep-plane>
        </meep-group>
      `,
    )}
  </meep-group>
`;

const arch = (x) => html`
  <meep-box operation="subtract" position="${x} 0.65 0" size="1.1 1.3 1"></meep-box>
  <meep-cylinder operation="subtract" position="${x} 1.3 0" rotation="90 0 0" radius="0.55"></meep-cylinder>
`;

const lantern = (x, glow) => html`
  <meep-group position="${x} 1.35 0">
    <meep-cylinder position="0 0.3 0" radius="0.005" height="0.4" color="#3a2e22"></meep-cylinder>
    <meep-capsule
      radius="0.13"
      height="0.4"
      color="#7a5a2c"
      metalness="1"
      roughness="0.4"
      emissive="#ffb45e"
      emissive-intensity=${glow}
      emissive-map="media/piercing.svg"
      texture-repeat="7 5"
    ></meep-capsule>
  </meep-group>
`;

export const Courtyard = {
  args: { bricks: 0.9, tiles: 1.2, glow: 5 },
  argTypes: { bricks: slider(0.4, 2), tiles: slider(0.5, 3), glow: slider(0, 10) },
  render: ({ bricks, tiles, glow }) =>
    stage(
      html`
        <meep-cylinder
          position="0 0.01 0"
          radius="2.75"
          height="0.02"
          texture-size=${tiles}
          ${attributes(ZELLIGE)}
        ></meep-cylinder>
        <meep-group position="0 0 -1">
          <meep-csg texture-size=${bricks} ${attributes(BRICK)}>
            <meep-box position="0 1.1 0" size="4.5 2.2 0.4"></meep-box>
            ${[-1.45, 0, 1.45].map(arch)}
          </meep-csg>
          <meep-box position="0 2.24 0" size="4.66 0.08 0.54" color=${STONE}></meep-box>
          ${[-1.45, 1.45].map(
            (x) => html`
              <meep-plane
                position="${x} 0.94 -0.15"
                rotation="90 0 0"
                size="1.12 1.84"
                texture="media/trellis.svg"
                texture-size="0.14"
              ></meep-plane>
            `,
          )}
          ${lantern(0, glow)}
        </meep-group>
        ${fern('-1.55 0.02 0.1', 1.1)} ${fern('1.75 0.02 -0.1', 0.85)}
        <meep-cylinder
          position="0.4 0.14 1.1"
          radius="0.3"
          height="0.24"
          texture-size=${bricks}
          ${attributes(BRICK)}
        ></meep-cylinder>
        <meep-cylinder position="0.4 0.28 1.1" radius="0.35" height="0.05" color=${STONE}></meep-cylinder>
        <meep-sphere position="0.4 0.585 1.1" radius="0.28" transmission="1"></meep-sphere>
        <meep-sphere position="1.35 0.24 1" radius="0.22" color="#9c1c1c" roughness="0.6" clearcoat="1"></meep-sphere>
        <meep-sphere
          position="-0.75 0.19 1.35"
          scale="1 0.5 1"
          radius="0.36"
          color="#2a1650"
          roughness="1"
          sheen="#c9a0ff"
        ></meep-sphere>
      `,
      {
        alt: 'A brick arcade on a floor of glazed tiles, with ferns, a lantern and a glass ball',
        caption: 'Shapes alone. The courses of brick run on through the carved arches.',
        radius: 2.9,
        scene: { fog: 120, bloom: 0.3 },
        camera: { position: '1.3 1.7 5.5', 'look-at': '0 0.85 0' },
        sun: { direction: '0.8 -0.5 -0.4', intensity: 3.2 },
      },
    ),
};

export const Tiling = {
  args: { 'texture-size': 0.8, 'texture-repeat': '1 1', stretch: 1 },
  argTypes: { 'texture-size': slider(0, 2), stretch: slider(0.4, 1.6) },
  render({ stretch, ...tiling }) {
    const surface = { ...BRICK, ...tiling, 'texture-size': tiling['texture-size'] || undefined };
    return stage(
      html`
        <meep-group scale="1 ${stretch} 1">
          <meep-box position="-0.2 0.5 -0.6" size="1.8 1 0.3" ${attributes(surface)}></meep-box>
          <meep-cylinder position="0.85 0.4 0.1" radius="0.3" height="0.8" ${attributes(surface)}></meep-cylinder>
          <meep-sphere position="-0.3 0.4 0.5" radius="0.4" ${attributes(surface)}></meep-sphere>
        </meep-group>
      `,
      {
        alt: 'A wall, a column and a ball of the same bricks',
        caption: 'Bricks keep their size as the shapes stretch. With a texture-size of 0, they are counted instead.',
        camera: { position: '1.7 1.7 2.9' },
      },
    );
  },
};

export const Finishes = {
  args: { transmission: 1, ior: 1.5, frost: 0, clearcoat: 1, sheen: '#c9a0ff' },
  argTypes: {
    transmission: slider(0, 1),
    ior: slider(1, 2.4),
    frost: slider(0, 1),
    clearcoat: slider(0, 1),
    sheen: color,
  },
  render: ({ transmission, ior, frost, clearcoat, sheen }) =>
    stage(
      html`
        <meep-cylinder
          position="0 0.005 0"
          radius="1.4"
          height="0.01"
          texture-size="1"
          ${attributes(ZELLIGE)}
        ></meep-cylinder>
        <meep-sphere
          position="0.3 0.41 0.55"
          radius="0.4"
          ${attributes({ transmission, ior, roughness: frost })}
        ></meep-sphere>
        <meep-sphere
          position="0.8 0.34 -0.45"
          radius="0.33"
          color="#9c1c1c"
          roughness="0.6"
          clearcoat=${clearcoat}
        ></meep-sphere>
        <meep-sphere
          position="-0.75 0.34 0.45"
          radius="0.33"
          color="#2a1650"
          roughness="1"
          sheen=${sheen}
        ></meep-sphere>
        <meep-sphere position="-0.35 0.46 -0.6" radius="0.45" texture-repeat="6 3" ${attributes(COPPER)}></meep-sphere>
      `,
      {
        alt: 'Balls of glass, lacquer, velvet and hammered copper on glazed tiles',
        scene: { sky: 'studio', 'sky-intensity': 1 },
        camera: { position: '1.6 1.9 2.7', 'look-at': '0 0.2 0' },
        sun: { intensity: 1.5 },
      },
    ),
};
