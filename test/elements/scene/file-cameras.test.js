import { expect } from '@open-wc/testing';
import { expectClose } from '../../support/close.js';
import { expectConsole } from '../../support/console.js';
import { fixtureUrl } from '../../support/gltf.js';
import { twoPanels } from '../../support/parts.js';
import { animate } from '../../support/rigs.js';
import { colorAt, mountScene, record } from '../../support/scene.js';
import { drag, wheel } from '../../support/steering.js';

const ORTHOGRAPHIC = { type: 'orthographic', orthographic: { xmag: 4, ymag: 3, znear: 0, zfar: 50 } };

/** The two panels, with the right one 20 m further from a camera that stands 10 m up +Z. */
function shot(camera) {
  const file = twoPanels();
  file.json.nodes[1].translation[2] = -20;
  file.place({ name: 'Shot', camera: file.add('cameras', camera), translation: [0, 0, 10] });
  return file;
}

async function look(src, { camera = 'controls="none"', model = '', content = '' } = {}) {
  const node = `<meep-node name="Shot"><meep-camera ${camera}></meep-camera></meep-node>`;
  const scene = await mountScene(`<meep-model src="${src}" ${model}>${node}</meep-model>${content}`, 'sky="black"');
  /** The shares of the picture that are red and green. */
  const covered = async () => {
    const { data } = await scene.capture();
    return [0, 1].map((channel) => data.reduce((sum, x, i) => (i % 4 === channel ? sum + x : sum), 0) / (64 * 48));
  };
  return { scene, covered, model: scene.firstElementChild, camera: scene.querySelector('meep-camera') };
}

describe('<meep-camera> in a node with a glTF camera', () => {
  const OWN = fixtureUrl('faults/own-camera.gltf');

  it('takes its lens, unless `fov` is written or it leaves the node', async () => {
    const { scene, covered, camera } = await look(OWN);
    expect((await covered())[0]).to.be.closeTo(0.186, 0.005);
    expect(camera.fov).to.be.closeTo((0.2 * 180) / Math.PI, 1e-9);
    camera.fov = 60;
    expect((await covered())[0]).to.be.closeTo(0.0056, 0.001);
    camera.removeAttribute('fov');
    expect((await covered())[0]).to.be.closeTo(0.186, 0.005);
    camera.far = 5;
    expect((await covered())[0]).to.equal(0);
    scene.append(camera);
    expect(camera.fov).to.equal(60);
  });

  it('clips as the file says, in the unit that the model’s `scale` gives it', async () => {
    const file = shot({ type: 'perspective', perspective: { yfov: 0.5, znear: 5, zfar: 15 } });
    const { covered, model } = await look(file.url());
    const before = await covered();
    expect(before.map(Boolean)).to.deep.equal([true, false]);
    model.scale = 0.001;
    expectClose(await covered(), before, 1e-3);
  });

  it('is orthographic for the picture, for picking and for labels alike', async () => {
    const labels = ['1 0.5 -19.9', '-1.9 0 -15', '-2.1 0 -15'].map(
      (at) => `<meep-label position="${at}">.</meep-label>`,
    );
    const { scene, covered } = await look(shot(ORTHOGRAPHIC).url(), { content: labels.join('') });
    expectClose(await covered(), [1 / 12, 1 / 12], 1e-3);
    const capture = await scene.capture();
    const { left, top } = scene.getBoundingClientRect();
    for (let x = 0.5; x < 64; x += 3) {
      const hit = scene.pick(left + x, top + 20.5);
      const [red, green] = colorAt(capture, x / 64, 20.5 / 48);
      expect(hit?.node).to.equal(red ? 'Left' : green ? ' Right ' : undefined);
      if (hit) expectClose([...hit.point.slice(0, 2), hit.distance], [x / 8 - 4, 3.5 / 8, red ? 10 : 30], 1e-4);
    }
    const pinned = [...scene.querySelectorAll('meep-label')];
    const box = pinned[0].getBoundingClientRect();
    expectClose([box.left + box.width / 2 - left, box.top + box.height / 2 - top], [40, 20], 0.1);
    expect(pinned.map(({ occluded }) => occluded)).to.deep.equal([false, true, false]);
  });

  it('zooms and pans an orthographic picture', async () => {
    const { scene, covered } = await look(shot(ORTHOGRAPHIC).url(), { camera: '' });
    const { left, top } = scene.getBoundingClientRect();
    wheel(scene, Math.LN2);
    expectClose(await covered(), [1 / 3, 1 / 3], 1e-3);
    drag(scene, 16 / 48, 0, { shiftKey: true });
    expectClose(scene.pick(left + 32, top + 24).point, [-1, 0, 0], 1e-6);
  });

  it('follows an animation of its lens', async () => {
    const file = shot(ORTHOGRAPHIC);
    animate(file, 'zoom', ['/cameras/0/orthographic/ymag', '', [0, 1], [3, 9]]);
    const { scene, covered } = await look(file.url(), { model: 'animation="zoom"' });
    await scene.step(1, 0.5);
    expectClose(await covered(), [1 / 48, 1 / 48], 1e-3);
  });

  it('warns once of a damaged camera, and keeps its own lens', async () => {
    expectConsole(/cannot give the lens of the camera on "Shot": its yfov is not between 0 and π/);
    const warnings = record(document, 'meep-warning');
    const { covered, camera } = await look(shot({ type: 'perspective', perspective: { yfov: 45 } }).url());
    expect((await covered())[0]).to.be.above(0);
    expect([camera.fov, warnings.length]).to.deep.equal([60, 1]);
  });
});
