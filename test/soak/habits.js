// Where each tag usually stands, and what it is usually given, so that most of those that are added do something.
// A tag that is not listed goes into a scene bare.

const PLACES = ['meep-scene', 'meep-scene', 'meep-scene', 'meep-group'];
const SOUNDS = ['audio-emitter', 'audio-event', 'audio-trigger'];
const CONTAINERS = ['audio-random', 'audio-sequence', 'audio-blend', 'audio-switch'];

const shape = (...attributes) => ({
  parents: [...PLACES, 'meep-csg'],
  attributes: ['position', 'color', ...attributes],
});
const container = (...attributes) => ({ parents: SOUNDS, attributes, children: ['audio-clip', 'audio-clip'] });

const HABITS = {
  'meep-scene': { parents: [], children: ['meep-box'] },
  'meep-group': { attributes: ['position'], children: ['meep-sphere'] },
  'meep-box': shape('size'),
  'meep-plane': shape('size'),
  'meep-sphere': shape(),
  'meep-capsule': shape(),
  'meep-cylinder': shape('operation'),
  'soak-terrain': { ...shape('size', 'height'), children: ['meep-sphere'] },
  'meep-csg': { attributes: ['position'], children: ['meep-box', 'meep-cylinder'] },
  'meep-model': { attributes: ['position', 'src', 'animation'] },
  'meep-node': { parents: ['meep-model'], attributes: ['name'] },
  'meep-material': { parents: ['meep-model'], attributes: ['name', 'color'] },
  'meep-camera': { attributes: ['position', 'controls'], fixed: { 'look-at': '0 0.5 0' } },
  'meep-light': { attributes: ['position', 'type', 'direction'] },
  'meep-label': { attributes: ['position'] },
  'meep-inspector': { parents: ['meep-scene'], fixed: { open: '' } },
  'audio-emitter': {
    parents: [...PLACES, 'meep-box'],
    attributes: ['position', 'src'],
    fixed: { autoplay: '', loop: '' },
  },
  'audio-trigger': { parents: [...PLACES, 'meep-box'], attributes: ['src', 'play-on'] },
  'audio-event': { children: ['audio-random'] },
  'audio-clip': { parents: [...SOUNDS, ...CONTAINERS], attributes: ['src', 'case'] },
  'audio-random': container(),
  'audio-sequence': container(),
  'audio-blend': container('parameter'),
  'audio-switch': container('parameter'),
  'audio-bus': { parents: ['meep-scene', 'audio-bus'], attributes: ['name'], children: ['audio-effect'] },
  'audio-effect': { parents: ['audio-bus'], attributes: ['type'] },
  'audio-duck': { parents: ['audio-bus'], attributes: ['by'] },
  'audio-listener': { attributes: ['position'] },
  'acoustic-room': { attributes: ['position', 'preset'], fixed: { size: '5 4 5' } },
  'acoustic-door': { parents: [...PLACES, 'meep-model'], attributes: ['position', 'swing'], children: ['meep-box'] },
  'segmented-resource-bar': { attributes: ['value'], fixed: { slot: 'hud' } },
};

export const habitOf = (tag) => ({ parents: PLACES, attributes: [], fixed: {}, children: [], ...HABITS[tag] });
