// Three places that sound as unlike as can be. Each is seen and heard from `camera`.
import { html } from 'lit';
import { attributes } from './attributes.js';

const box = (position, size, surface) => html`<meep-box ${attributes({ position, size, ...surface })}></meep-box>`;
const repeat = (count, make) => Array.from({ length: count }, (_, i) => make(i));

const PORCELAIN = { color: '#fbfaf6', roughness: 0.15 };
const GLAZE = { color: '#9cc7c2', roughness: 0.2 };
const STONE = { color: '#e6d3b3', roughness: 0.9 };

export const bathroom = {
  alt: 'A small tiled bathroom',
  camera: { position: '0.9 1.5 1.5', 'look-at': '-0.55 1 -1.6', fov: 62 },
  content: html`<meep-group acoustic-material="tile">
    ${box('0 -0.05 0', '2.8 0.1 3.8', { texture: 'media/tiles.svg', roughness: 0.3 })}
    ${box('0 2.55 0', '2.8 0.1 3.8', { color: '#f6efe2', 'acoustic-material': 'plaster' })}
    ${[-1, 1].map((side) => [
      box(`${side * 1.35} 0.65 0`, '0.1 1.3 3.8', GLAZE),
      box(`0 0.65 ${side * 1.85}`, '2.8 1.3 0.1', GLAZE),
      box(`${side * 1.35} 1.9 0`, '0.1 1.2 3.8', { color: '#f6efe2', 'acoustic-material': 'plaster' }),
      box(`0 1.9 ${side * 1.85}`, '2.8 1.2 0.1', { color: '#f6efe2', 'acoustic-material': 'plaster' }),
    ])}
    ${box('-0.35 0.28 -1.05', '1.9 0.56 0.08', PORCELAIN)} ${box('0.56 0.28 -1.44', '0.08 0.56 0.72', PORCELAIN)}
    ${box('-0.35 0.2 -1.44', '1.9 0.4 0.72', { color: '#bfe3ea', roughness: 0.05 })}
    ${box('-0.2 0.01 -0.55', '1 0.02 0.6', { color: '#c4643c', specular: 0, 'acoustic-material': 'carpet' })}
    ${box('0.1 1.15 -1.78', '0.5 0.8 0.04', { color: '#dba23f', specular: 0, 'acoustic-material': 'carpet' })}
    ${box('-1.29 1.65 -0.2', '0.02 0.7 0.55', { color: '#dfeef0', metalness: 1, roughness: 0.1 })}
    <meep-cylinder position="-1.1 0.38 -0.2" radius="0.09" height="0.76" ${attributes(PORCELAIN)}></meep-cylinder>
    <meep-cylinder position="-1.05 0.82 -0.2" radius="0.25" height="0.14" ${attributes(PORCELAIN)}></meep-cylinder>
    <meep-model src="media/houseplant.glb" position="0.95 0 -1.4" scale="0.7" acoustics="off"></meep-model>
    <meep-light position="0.1 2.2 0" color="#ffe3bd" intensity="3.5"></meep-light>
  </meep-group>`,
};

export const hall = {
  alt: 'A long stone hall with two rows of columns',
  camera: { position: '1.2 1.6 11', 'look-at': '-2 3 -14', fov: 60 },
  content: html`<meep-group acoustic-material="brick">
    ${repeat(4, (i) => box(`0 -0.1 ${10.5 - 7 * i}`, '14 0.2 7', { texture: 'media/tiles.svg', roughness: 0.35 }))}
    ${box('0 9.1 0', '14.4 0.2 28.4', { color: '#a4764e', 'acoustic-material': 'wood' })}
    ${box('0 4.5 -14.1', '14.4 9 0.2', { color: '#4f8080' })} ${box('0 4.5 14.1', '14.4 9 0.2', STONE)}
    ${box('7.1 4.5 0', '0.2 9 28', STONE)} ${box('-7.1 1.5 0', '0.2 3 28', STONE)}
    ${box('-7.1 8.5 0', '0.2 1 28', STONE)} ${repeat(7, (i) => box(`-7.1 5.5 ${13.2 - 4.4 * i}`, '0.2 5 2.4', STONE))}
    ${box('-7.1 5.5 0', '0.02 5 28', { visible: false, 'acoustic-material': 'glass' })}
    ${box('0 0.01 0', '2.4 0.02 28', { color: '#8f3b2c', specular: 0, 'acoustic-material': 'carpet' })}
    ${repeat(
      10,
      (i) =>
        html`<meep-group position="${i % 2 ? 4 : -4} 0 ${6 - 4.4 * (i >> 1)}">
          <meep-cylinder position="0 4.5 0" radius="0.4" height="9" ${attributes(STONE)}></meep-cylinder>
          ${box('0 0.2 0', '1.1 0.4 1.1', STONE)} ${box('0 8.8 0', '1.1 0.4 1.1', STONE)}
        </meep-group>`,
    )}
    <meep-plane position="0 4.6 -13.98" rotation="90 0 0" size="3.6 4.8" texture="media/arches.svg"></meep-plane>
    <meep-light type="directional" direction="0.8 -0.6 -0.25" color="#ffdcae" intensity="5"></meep-light>
  </meep-group>`,
};

export const meadow = {
  alt: 'An open field with trees in the distance',
  camera: { position: '12 1.6 2', 'look-at': '-10 2.5 0', fov: 50 },
  content: html`<meep-plane size="400" color="#8fa055" specular="0" acoustic-material="gravel"></meep-plane>
    <meep-model src="media/garden.glb" position="-10 0 0" acoustics="off"></meep-model>
    <meep-light type="directional" direction="-0.3 -0.45 -0.8" color="#ffe3bd" intensity="3"></meep-light>`,
};
