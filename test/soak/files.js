// The files that the soak's tags load: good ones, and broken ones.
import { blobUrl, fixtureUrl, GltfBuilder, quadrantsImage, squareModel } from '../support/gltf.js';
import { hdrUrl } from '../support/panorama.js';
import { noise, tones, waveUrl } from '../support/sound.js';

function animate(file, name, node, path, type, values) {
  const samplers = [{ input: file.accessor('SCALAR', [0, 1]), output: file.accessor(type, values) }];
  file.add('animations', { name, samplers, channels: [{ sampler: 0, target: { node, path } }] });
}

/** A skin, a morph target and a turning node, each with an animation. */
function movingModel() {
  const file = new GltfBuilder();
  const cloth = file.square({ name: 'Paint', doubleSided: true });
  const joints = Uint8Array.from([0, 1, 1, 0].flatMap((joint) => [joint, 0, 0, 0]));
  cloth.attributes.JOINTS_0 = file.accessor('VEC4', joints);
  cloth.attributes.WEIGHTS_0 = file.accessor('VEC4', Array(4).fill([1, 0, 0, 0]).flat());
  const tip = file.add('nodes', { name: 'Tip' });
  const root = file.place({ name: 'Root', children: [tip] });
  file.place({ name: 'Flag', mesh: file.mesh(cloth), skin: file.add('skins', { joints: [root, tip] }) });
  const panel = file.square({ name: 'Glow', emissiveFactor: [1, 0.5, 0] });
  panel.targets = [{ POSITION: file.accessor('VEC3', [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1]) }];
  const leaf = file.place({ name: 'Leaf', mesh: file.mesh(panel), translation: [0, 0, -1] });
  animate(file, 'wave', tip, 'translation', 'VEC3', [0, 0, 0, 0, 0, 2]);
  animate(file, 'bend', leaf, 'weights', 'SCALAR', [0, 1]);
  animate(file, 'turn', leaf, 'rotation', 'VEC4', [0, 0, 0, 1, 0, 1, 0, 0]);
  return file;
}

/** It has enough triangles for its tree to be built in a worker. */
function terrainModel(side = 48) {
  const [positions, indices] = [[], []];
  for (let z = 0; z <= side; z++) {
    for (let x = 0; x <= side; x++) {
      positions.push((3 * x) / side - 1.5, 0.2 * Math.sin(x / 5) * Math.cos(z / 7), (3 * z) / side - 1.5);
      const at = z * (side + 1) + x;
      if (x < side && z < side) indices.push(at, at + side + 1, at + 1, at + 1, at + side + 1, at + side + 2);
    }
  }
  const file = new GltfBuilder();
  const primitive = {
    attributes: { POSITION: file.accessor('VEC3', positions) },
    indices: file.accessor('SCALAR', Uint16Array.from(indices)),
    material: file.add('materials', { name: 'Paint' }),
  };
  file.place({ name: 'Root', mesh: file.mesh(primitive) });
  return file;
}

const image = await quadrantsImage('image/png', 8);
const moving = movingModel();
const textured = squareModel(
  (file) => ({ name: 'Paint', pbrMetallicRoughness: { baseColorTexture: file.texture(image) } }),
  { name: 'Leaf' },
);

/** Names for the log, by URL. */
export const fileNames = new Map();

function named(files) {
  for (const [name, url] of Object.entries(files)) fileNames.set(url, name);
  return Object.values(files);
}

export const MODELS = named({
  'moving.glb': moving.url(),
  'moving-too.glb': moving.url(),
  'terrain.glb': terrainModel().url(),
  'textured.glb': textured.url(),
  'draco.glb': fixtureUrl('pyramid-draco.glb'),
  'meshopt.glb': fixtureUrl('pyramid-meshopt.glb'),
});
export const IMAGES = named({ 'image.png': blobUrl(image), 'image.ktx2': fixtureUrl('quadrants-etc1s.ktx2') });
export const PANORAMAS = named({ 'sky.hdr': hdrUrl() });
export const SOUNDS = named({
  'tone.wav': waveUrl(tones([440], 0.5)),
  'noise.wav': waveUrl([noise(0.2, 1), noise(0.2, 2)], 22050),
  'click.flac': fixtureUrl('sounds/click.flac'),
  'opus.ogg': fixtureUrl('sounds/opus.ogg'),
});
export const BAKES = named({ 'other.bake': fixtureUrl('bakes/version-1.bake') });
export const ODD_FILES = named({
  empty: blobUrl(),
  text: blobUrl('not what was asked for'),
  missing: fixtureUrl('missing'),
  'cut-short.glb': blobUrl(moving.glb().slice(0, -40)),
  'one-sample.wav': waveUrl(Float32Array.of(1)),
  'not-finite.wav': waveUrl(noise(0.1).map((sample, i) => [NaN, Infinity, 1e38][i % 100] ?? sample)),
}).concat(MODELS[0], IMAGES[0], PANORAMAS[0], SOUNDS[0]);
