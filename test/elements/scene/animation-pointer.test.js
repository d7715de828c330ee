import { expect } from '@open-wc/testing';
import { expectClose } from '../../support/close.js';
import { expectConsole } from '../../support/console.js';
import { GltfBuilder, quadrantsImage, squareModel } from '../../support/gltf.js';
import { mountParts, twoPanels } from '../../support/parts.js';
import { animate } from '../../support/rigs.js';
import { colorAt, mountScene, record } from '../../support/scene.js';

const BASE_COLOR = '/materials/0/pbrMetallicRoughness/baseColorFactor';
const TRANSFORM = '/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform';
const LIGHT = '/extensions/KHR_lights_punctual/lights/0';

/** Each channel is a pointer, the type of its values, and its values at 0 s and at 1 s. */
function withClip(file, ...channels) {
  file.use('KHR_animation_pointer');
  file.json.extensionsRequired = ['KHR_animation_pointer'];
  animate(file, 'go', ...channels.map(([pointer, type, values]) => [pointer, type, [0, 1], values]));
  return file;
}

const play = (file, content = '') => mountParts(content, 'animation="go" loop="off"', file);

describe('KHR_animation_pointer', () => {
  const fading = () => withClip(twoPanels(), [BASE_COLOR, 'VEC4', [0, 1, 0, 1, 0, 0, 1, 1]]);

  it('changes a colour in one copy, and fades back to that of the file', async () => {
    const { scene, model, colors } = await play(fading());
    await scene.step(1, 0.25);
    expectClose(await colors(), [0, 0.75, 0.25, 0, 1, 0], 1e-3);
    Object.assign(model, { fade: 1, animation: null });
    await scene.step(1, 0.5);
    expectClose((await colors()).slice(0, 3), [0.5, 0.125, 0.375], 1e-3);
    await scene.step(1, 0.5);
    expectClose((await colors()).slice(0, 3), [1, 0, 0], 1e-3);

    model.animation = 'go';
    model.currentTime = 1;
    scene.insertAdjacentHTML('beforeend', `<meep-model src="${model.src}" position="1.5 0 0.01"></meep-model>`);
    expectClose(await colors(), [0, 0, 1, 1, 0, 0], 1e-3);
  });

  it('lies under an edit, and follows a material into a variant', async () => {
    const file = fading();
    file.json.extensions = { KHR_materials_variants: { variants: [{ name: 'Alike' }] } };
    const mappings = [{ material: 0, variants: [0] }];
    file.json.meshes[1].primitives[0].extensions = { KHR_materials_variants: { mappings } };
    const { model, tags, colors } = await play(file, '<meep-material name="Red" color="white"></meep-material>');
    model.currentTime = 1;
    expectClose(await colors(), [1, 1, 1, 0, 1, 0], 1e-3);
    tags[0].color = null;
    model.variant = 'Alike';
    expectClose(await colors(), [0, 0, 1, 0, 0, 1], 1e-3);
  });

  it('moves, turns and scales a texture, although the file gives it no transform', async () => {
    const image = await quadrantsImage();
    const channels = {
      offset: ['VEC2', [0, 0, 0.5, 0], [0, 1, 0]],
      scale: ['VEC2', [1, 1, 3, 3], [1, 1, 1]],
      rotation: ['SCALAR', [0, Math.PI / 2], [0, 0, 1]],
    };
    for (const [key, [type, values, color]] of Object.entries(channels)) {
      const file = squareModel((builder) => ({
        pbrMetallicRoughness: { baseColorTexture: builder.texture(image) },
        extensions: { KHR_materials_unlit: {} },
      }));
      const { scene, model } = await play(withClip(file, [`${TRANSFORM}/${key}`, type, values]));
      const topLeft = async () => colorAt(await scene.capture(), 0.36, 0.36);
      expectClose(await topLeft(), [1, 0, 0], 0.05);
      model.currentTime = 1;
      expectClose(await topLeft(), color, 0.05);
    }
  });

  it('hides a node and all below it, in steps, without moving the automatic camera', async () => {
    const file = twoPanels();
    const visible = file.accessor('SCALAR', Uint8Array.of(7, 0, 255));
    const holder = file.add('nodes', { children: [1], extensions: { KHR_node_visibility: { visible: true } } });
    file.json.nodes[2].children = [0, holder];
    animate(file, 'go', [`/nodes/${holder}/extensions/KHR_node_visibility/visible`, '', [0, 1, 2], visible]);
    const scene = await mountScene(`<meep-model src="${file.url()}" animation="go" loop="off"></meep-model>`);
    const { left, top } = scene.getBoundingClientRect();
    const picked = () => scene.pick(left + 24, top + 24).point;
    const before = picked();
    for (const [dt, node] of [
      [0.9, ' Right '],
      [0.2, undefined],
      [0.9, ' Right '],
    ]) {
      await scene.step(1, dt);
      expect(scene.raycast([1, 0, 9], [0, 0, -1])?.node).to.equal(node);
      expectClose(picked(), before);
    }
  });

  it('moves nodes, and sets all of a node’s weights or one', async () => {
    const file = new GltfBuilder();
    const square = file.square();
    const shift = (...offset) => ({ POSITION: file.accessor('VEC3', Array(4).fill(offset).flat()) });
    square.targets = [shift(1, 0, 0), shift(0, 1, 0)];
    file.place({ mesh: file.mesh(square), weights: [0.5, 0] });
    animate(file, 'all', ['/nodes/0/weights', '', [0, 1], [0, 0, 4, 2]]);
    withClip(file, ['/nodes/0/weights/1', '', [0, 6]], ['/nodes/0/translation', 'VEC3', [0, 0, 0, 0, 0, -2]]);
    const { model } = await play(file);
    model.currentTime = 0.5;
    expectClose(model.bounds.slice(0, 3), [-0.5, 2, -1], 1e-6);
    Object.assign(model, { animation: 'all', currentTime: 0.5 });
    expectClose(model.bounds.slice(0, 3), [1, 0, 0], 1e-6);
  });

  it('changes a light’s strength and colour', async () => {
    const file = squareModel({
      pbrMetallicRoughness: { metallicFactor: 0 },
      extensions: { KHR_materials_specular: { specularFactor: 0 } },
    });
    file.json.extensions = { KHR_lights_punctual: { lights: [{ type: 'directional' }] } };
    file.place({ extensions: { KHR_lights_punctual: { light: 0 } } });
    withClip(file, [`${LIGHT}/intensity`, '', [0, Math.PI]], [`${LIGHT}/color`, 'VEC3', [1, 1, 1, 1, 0, 0]]);
    const { scene, model } = await play(file);
    model.currentTime = 0.5;
    expectClose(colorAt(await scene.capture()), [0.5, 0.25, 0.25], 0.01);
  });

  it('gives one warning for a pointer that cannot be played, and plays the rest', async () => {
    expectConsole(/plays without a channel/);
    const problems = {
      '/materials/7/alphaCutoff': 'it refers to material 7',
      '/materials/0/doubleSided': 'not a property that can change',
      '/materials/0/normalTexture/scale': 'there is no normalTexture',
      '/materials/0/__proto__/x': 'not a property that can change',
      '/materials/0/emissiveFactor': 'it has 2 numbers where its keys need 6',
      '/nodes/0/weights/0': 'there are 0 morph targets',
      '/extras/x': 'it names no property',
    };
    const scene = await mountScene('', '', [8, 8]);
    const warnings = record(scene, 'meep-warning');
    for (const [pointer, cause] of Object.entries(problems)) {
      const file = withClip(twoPanels(), [pointer, '', [0, 1]], ['/nodes/2/scale', 'VEC3', [2, 2, 2, 2, 2, 2]]);
      scene.innerHTML = `<meep-model src="${file.url()}" animation="go"></meep-model>`;
      await scene.ready;
      const [first, ...more] = warnings.splice(0);
      expect(first.message).to.contain(cause);
      expect([more, scene.firstElementChild.bounds[3]]).to.deep.equal([[], 4]);
    }
  });
});
