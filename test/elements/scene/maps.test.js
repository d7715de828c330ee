import { expect } from '@open-wc/testing';
import { expectClose } from '../../support/close.js';
import { expectConsole } from '../../support/console.js';
import { camera } from '../../support/gi.js';
import { squareModel } from '../../support/gltf.js';
import { drawnImage, texelsUrl } from '../../support/images.js';
import { colorAt, mountScene, record } from '../../support/scene.js';

const STAGE = `${camera('0 0 2', '0 0 0', 10)}
  <meep-light type="directional" direction="-0.4 -0.2 -1" intensity="2" shadows="off"></meep-light>`;
const plane = (attributes) => `<meep-plane size="2" rotation="90 0 0" ${attributes}></meep-plane>`;
const flat = (color) => drawnImage(2, 2, (pen) => Object.assign(pen, { fillStyle: color }).fillRect(0, 0, 2, 2));

describe("a surface's maps", function () {
  this.timeout(60_000);
  let scene;
  beforeEach(async () => (scene = await mountScene(STAGE, 'sky="black"', [8, 8])));

  async function colorOf(markup) {
    scene.innerHTML = STAGE + markup;
    await scene.ready;
    return colorAt(await scene.capture());
  }

  const model = (material, edit = '') =>
    `<meep-model src="${squareModel((file) => ({ name: 'Paint', ...material(file) })).url()}">
      ${edit && `<meep-material name="Paint" ${edit}></meep-material>`}</meep-model>`;

  it('look as the same maps do in a glTF file', async () => {
    const colors = ['#c84', '#a090e8', '#0080c0', '#204060'];
    const [images, urls] = await Promise.all(
      [flat, (color) => texelsUrl([color])].map((make) => Promise.all(colors.map(make))),
    );
    const wanted = await colorOf(
      model((file) => {
        const [baseColorTexture, normalTexture, metallicRoughnessTexture, emissiveTexture] = images.map((image) =>
          file.texture(image),
        );
        const pbrMetallicRoughness = { baseColorTexture, metallicRoughnessTexture };
        return { pbrMetallicRoughness, normalTexture, emissiveTexture, emissiveFactor: [1, 1, 1] };
      }),
    );
    const maps = ['texture', 'normal-map', 'roughness-map', 'emissive-map'].map((name, i) => `${name}="${urls[i]}"`);
    const all = `metalness="1" ${maps.join(' ')}`;
    expectClose(await colorOf(plane(all)), wanted, 0.01);
    expect([scene.lastElementChild.roughness, scene.lastElementChild.emissive]).to.eql([1, [1, 1, 1]]);
    expectClose(await colorOf(model(() => ({}), all)), wanted, 0.01);
    expectClose(await colorOf(`<meep-csg ${all}><meep-box size="2 2 0.01"></meep-box></meep-csg>`), wanted, 0.01);
  });

  it('leave metalness alone where the roughness is a grey image', async () => {
    const grey = `roughness-map="${await texelsUrl(['#666'])}"`;
    const metal = await colorOf(plane('color="white" metalness="1" roughness="0.4"'));
    expectClose(await colorOf(plane(`color="white" metalness="1" ${grey}`)), metal, 0.01);
    // The file's own map says that this is no metal.
    const image = await flat('#0f0');
    const painted = (file) => ({ pbrMetallicRoughness: { metallicRoughnessTexture: file.texture(image) } });
    expectClose(await colorOf(model(painted, grey)), await colorOf(plane('color="white" roughness="0.4"')), 0.01);
  });

  it('glow with the texture, unless there is a map for that', async () => {
    const [red, blue] = await Promise.all([texelsUrl(['#f00']), texelsUrl(['#00f'])]);
    const dark = `color="black" specular="0" texture="${red}"`;
    expectClose(await colorOf(plane(dark)), [0, 0, 0], 0.01);
    expectClose(await colorOf(plane(`${dark} emissive="white" emissive-intensity="2"`)), [2, 0, 0], 0.01);
    expectClose(await colorOf(plane(`${dark} emissive-map="${blue}" emissive-intensity="2"`)), [0, 0, 2], 0.01);
    expectClose(await colorOf(plane(`${dark} emissive-map="${blue}" emissive="black"`)), [0, 0, 0], 0.01);
  });

  it('give one error each if they fail, and the rest is drawn', async () => {
    const texture = `texture="${await texelsUrl(['#c84'])}"`;
    const wanted = await colorOf(plane(texture));
    const errors = record(scene, 'meep-error');
    expectConsole(/could not be loaded/);
    for (const name of ['normal-map', 'roughness-map', 'emissive-map']) {
      expectClose(await colorOf(plane(`${texture} ${name}="data:,nothing"`)), wanted, 0.001);
      expect(errors.splice(0).map(({ message }) => message.split('=')[0])).to.eql([`<meep-plane> ${name}`]);
    }
  });
});
