import { expect } from '@open-wc/testing';
import { Player } from '../../../engine/animation/player.ts';
import { Rig } from '../../../engine/animation/rig.ts';
import { loadGltf } from '../../../engine/assets/gltf/load-gltf.ts';
import { ModelInstance } from '../../../engine/assets/model-instance.ts';
import { World } from '../../../engine/world/world.ts';
import '../../support/console.js';
import { quadrantsImage, squareModel } from '../../support/gltf.js';
import { dice } from '../../support/random.js';
import { animate } from '../../support/rigs.js';

const of = (extension, fields) =>
  Object.entries(fields).map(([key, size]) => [`extensions/KHR_materials_${extension}/${key}`, size]);

/** The values of a material in glTF's object model, with their sizes. */
const VALUES = [
  ...Object.entries({
    alphaCutoff: 1,
    emissiveFactor: 3,
    'normalTexture/scale': 1,
    'occlusionTexture/strength': 1,
    'pbrMetallicRoughness/baseColorFactor': 4,
    'pbrMetallicRoughness/metallicFactor': 1,
    'pbrMetallicRoughness/roughnessFactor': 1,
    'normalTexture/extensions/KHR_texture_transform/offset': 2,
    'normalTexture/extensions/KHR_texture_transform/rotation': 1,
  }),
  ...of('anisotropy', { anisotropyStrength: 1, anisotropyRotation: 1 }),
  ...of('clearcoat', { clearcoatFactor: 1, clearcoatRoughnessFactor: 1, 'clearcoatNormalTexture/scale': 1 }),
  ...of('clearcoat', { 'clearcoatNormalTexture/extensions/KHR_texture_transform/scale': 2 }),
  ...of('dispersion', { dispersion: 1 }),
  ...of('emissive_strength', { emissiveStrength: 1 }),
  ...of('ior', { ior: 1 }),
  ...of('iridescence', { iridescenceFactor: 1, iridescenceIor: 1 }),
  ...of('iridescence', { iridescenceThicknessMinimum: 1, iridescenceThicknessMaximum: 1 }),
  ...of('sheen', { sheenColorFactor: 3, sheenRoughnessFactor: 1 }),
  ...of('specular', { specularFactor: 1, specularColorFactor: 3 }),
  ...of('transmission', { transmissionFactor: 1 }),
  ...of('volume', { thicknessFactor: 1, attenuationDistance: 1, attenuationColor: 3 }),
];

/** A file whose material has every object on the way to those values, and the values that are given. */
function fileWith(image, values) {
  return squareModel((file) => {
    const material = { alphaMode: 'BLEND' };
    const texture = file.texture(image);
    VALUES.forEach(([path], index) => {
      const keys = path.split('/');
      const last = keys.pop();
      const holder = keys.reduce(
        (owner, key) => (owner[key] ??= key.endsWith('Texture') ? { ...texture } : {}),
        material,
      );
      if (values[index]) holder[last] = values[index].length > 1 ? values[index] : values[index][0];
    });
    return material;
  });
}

const load = (file) => loadGltf(file.url(), new AbortController().signal);
const plain = (material) => JSON.parse(JSON.stringify(material));

describe('an animated material', () => {
  it('is that of a file with the same values written in, and at rest that of its own file', async () => {
    const roll = dice(11);
    const image = await quadrantsImage();
    const draw = (size) => Array.from({ length: size }, () => Math.fround(roll.between(0.1, 1)));
    for (let round = 0; round < 4; round++) {
      const written = VALUES.map(([, size]) => roll.next() < 0.5 && draw(size));
      const keys = VALUES.map(([, size]) => draw(size));
      const file = fileWith(image, written);
      const channels = VALUES.map(([path, size], i) => [`/materials/0/${path}`, `VEC${size}`, [0], keys[i]]);
      animate(file, 'all', ...channels);
      const [model, expected] = await Promise.all([load(file), load(fileWith(image, keys))]);
      expect(model.warnings).to.deep.equal([]);

      const instance = new ModelInstance(model, new World());
      const rig = new Rig(instance);
      const player = new Player(rig.channels);
      const shownWith = (clips) => {
        player.play(clips, 0);
        rig.apply(player.pose());
        return plain(instance.bodies[0].materials[0]);
      };
      expect(shownWith(model.clips)).to.deep.equal(plain(expected.nodes[0].mesh.materials[0]));
      expect(shownWith([])).to.deep.equal(plain(model.nodes[0].mesh.materials[0]));
    }
  });
});
