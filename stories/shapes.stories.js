import { html, unsafeStatic } from 'lit/static-html.js';
import { attributes } from './support/attributes.js';
import { choice, slider } from './support/controls.js';
import { stage } from './support/stage.js';

export default {
  title: 'Shapes',
  args: {
    position: '0 0.5 0',
    rotation: '0 0 0',
    color: '#ffffff',
    texture: '',
    roughness: 0.5,
    metalness: 0,
    specular: 1,
    emissive: '#ffb060',
    'emissive-intensity': 0,
    opacity: 1,
    unlit: false,
    shadows: true,
  },
  argTypes: {
    texture: choice('', ...['hills', 'arches', 'rug', 'tiles', 'floorboards'].map((name) => `media/${name}.svg`)),
    'emissive-intensity': slider(0, 4),
  },
};

const shape = (name) => (args) => {
  const tag = unsafeStatic(`meep-${name}`);
  return stage(html`<${tag} ${attributes(args)}></${tag}>`, { alt: `A ${name} on a platform` });
};

const ROUND = { radius: slider(0.1, 1), height: slider(0.1, 2) };

export const Box = { name: '<meep-box>', args: { size: '1 1 1', color: '#c4643c' }, render: shape('box') };

export const Plane = {
  name: '<meep-plane>',
  args: { size: '1.76 1.1', position: '0 0.52 0', rotation: '70 10 0', texture: 'media/hills.svg' },
  render: shape('plane'),
};

export const Sphere = {
  name: '<meep-sphere>',
  args: { radius: 0.6, position: '0 0.6 0', color: '#f0c070', metalness: 1, roughness: 0.3 },
  argTypes: { radius: ROUND.radius },
  render: shape('sphere'),
};

export const Capsule = {
  name: '<meep-capsule>',
  args: { radius: 0.35, height: 1.3, position: '0 0.65 0', color: '#2f7f80', roughness: 0.25 },
  argTypes: ROUND,
  render: shape('capsule'),
};

export const Cylinder = {
  name: '<meep-cylinder>',
  args: { radius: 0.5, height: 1, color: '#dba23f' },
  argTypes: ROUND,
  render: shape('cylinder'),
};
