import { GltfBuilder } from './gltf.js';
import { colorAt, mountScene, record } from './scene.js';

const unlit = (name, color) => ({
  name,
  pbrMetallicRoughness: { baseColorFactor: [...color, 1] },
  extensions: { KHR_materials_unlit: {} },
});

/** A red square "Left" and a green one "Right", side by side under "Wall". Each is 2 m wide and faces +Z. */
export function twoPanels() {
  const file = new GltfBuilder();
  const panel = (name, x, material) =>
    file.add('nodes', { name, translation: [x, 0, 0], mesh: file.mesh(file.square(material)) });
  const children = [panel('Left', -1, unlit('Red', [1, 0, 0])), panel(' Right ', 1, unlit('Green ', [0, 1, 0]))];
  file.place({ name: 'Wall', children });
  return file;
}

/** A model with tags inside it, seen from 2 m up +Z. `errors` has the messages from the start. */
export async function mountParts(content, attributes = '', file = twoPanels()) {
  const camera = '<meep-camera position="0 0 2" fov="90" controls="none"></meep-camera>';
  const scene = await mountScene(camera, 'sky="black"', [32, 32]);
  const events = record(scene, 'meep-error');
  scene.insertAdjacentHTML('beforeend', `<meep-model src="${file.url()}" ${attributes}>${content}</meep-model>`);
  await scene.ready;
  const model = scene.lastElementChild;
  return {
    scene,
    model,
    tags: [...model.querySelectorAll('*')],
    errors: () => events.map(({ message }) => message),
    hitAt: (x, y = 0) => scene.raycast([x, y, 9], [0, 0, -1]),
    heardAt: async (x) => (await scene.hear([x, 0.1, -3], [x, 0.1, 3])).transmission[1],
    /** The colours at the middles of the two panels. */
    async colors() {
      await scene.ready;
      const capture = await scene.capture();
      return [0.25, 0.75].flatMap((x) => colorAt(capture, x));
    },
  };
}
