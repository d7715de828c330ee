import { expect } from '@open-wc/testing';
import { expectClose } from '../../support/close.js';
import { mountScene, nextFrames } from '../../support/scene.js';

const CAMERA = '<meep-camera position="0 0 4" fov="90" controls="none"></meep-camera>';
const labelAt = (position) => `<meep-label position="${position}"><b>Here</b></meep-label>`;

async function labelled(content) {
  const scene = await mountScene(CAMERA + content, '', [200, 100]);
  return { scene, label: scene.querySelector('meep-label'), camera: scene.querySelector('meep-camera') };
}

/** Its middle, from the scene's top left. */
function placeOf(label) {
  const [own, scene] = [label, label.closest('meep-scene')].map((each) => each.getBoundingClientRect());
  return [own.x + own.width / 2 - scene.x, own.y + own.height / 2 - scene.y];
}

describe('<meep-label>', () => {
  it('stands where its place is drawn, through groups, lenses and sizes, and writes no attribute', async () => {
    const { scene, label, camera } = await labelled(`<meep-group position="1 0 0">${labelAt('1 2 0')}</meep-group>`);
    expectClose(placeOf(label), [125, 25], 0.1);
    label.parentElement.position = [-3, -2, 2];
    await nextFrames();
    expectClose(placeOf(label), [50, 50], 0.1);
    camera.fov = 2 * Math.atan(2) * (180 / Math.PI);
    scene.style.width = '100px';
    await scene.step();
    expectClose(placeOf(label), [25, 50], 0.1);
    expect(label.getAttributeNames()).to.deep.equal(['position']);
  });

  it('moves in the frame in which a script moves the camera', async () => {
    const { scene, label, camera } = await labelled(labelAt('0 0 0'));
    scene.addEventListener('meep-frame', ({ time }) => (camera.position = [time, 0, 4]));
    for (const frame of [1, 2, 3]) {
      await scene.step(1, 1);
      expectClose(placeOf(label), [100 - 12.5 * frame, 50], 0.1);
    }
  });

  it('is hidden behind the camera, with its parent, and outside a scene', async () => {
    const { scene, label } = await labelled(`<meep-group>${labelAt('0 0 5')}</meep-group>`);
    const shown = async () => (await scene.step(), label.firstChild.checkVisibility());
    expect(await shown()).to.equal(false);
    label.position = [0, 0, 3];
    expect(await shown()).to.equal(true);
    label.parentElement.hidden = true;
    expect(await shown()).to.equal(false);
    scene.after(label);
    expect(await shown()).to.equal(false);
    scene.append(label);
    expect(await shown()).to.equal(true);
  });

  it('is occluded by the shape itself, not its box, and not by what cannot be seen', async () => {
    const { scene, label } = await labelled(`<meep-sphere position="0 0 2"></meep-sphere>${labelAt('0 0 0')}`);
    const sphere = scene.querySelector('meep-sphere');
    const after = async (changes) => {
      Object.assign(sphere, changes);
      await scene.step();
      expect(label.matches(':state(occluded)')).to.equal(label.occluded);
      return label.occluded;
    };
    expect(label.occluded).to.equal(true);
    expect(await after({ position: [0.4, 0.4, 2] })).to.equal(false);
    expect(await after({ position: [0, 0, -0.5] })).to.equal(false);
    expect(await after({ position: [0, 0, 2], visible: false })).to.equal(false);
    expect(await after({ visible: true, opacity: 0.2 })).to.equal(false);
    expect(await after({ opacity: 1 })).to.equal(true);
  });

  it('is not occluded inside the shape that it is a child of, but is behind it', async () => {
    const { scene, label } = await labelled(`<meep-box>${labelAt('0 0 0')}</meep-box>`);
    expect(label.occluded).to.equal(false);
    label.position = [0, 0, -1];
    await scene.step();
    expect(label.occluded).to.equal(true);
  });

  for (const fade of ['', 'transition: opacity 30ms']) {
    it(`takes no click or focus while it is occluded and faded right out${fade && ', by a transition'}`, async () => {
      const { scene, label } = await labelled(`<meep-sphere position="0 0 2"></meep-sphere>
        <style>meep-label { ${fade} } .gone:state(occluded) { opacity: 0 }</style>
        <meep-label><button>Open</button></meep-label>`);
      const button = label.firstChild;
      const worksAt = async (position) => {
        label.position = position;
        await scene.step();
        await Promise.all(label.getAnimations().map(({ finished }) => finished));
        await nextFrames();
        const { x, y, width, height } = button.getBoundingClientRect();
        button.blur();
        button.focus();
        return [document.elementFromPoint(x + width / 2, y + height / 2), document.activeElement].map(
          (each) => each === button,
        );
      };
      expect(await worksAt([0, 0, 0]), 'dimmed').to.deep.equal([true, true]);
      label.className = 'gone';
      expect(await worksAt([3, 0, 0])).to.deep.equal([true, true]);
      expect(await worksAt([0, 0, 0])).to.deep.equal([false, false]);
      expect(await worksAt([3, 0, 0])).to.deep.equal([true, true]);
    });
  }

  it('lies over further labels, lets the pointer through, and holds a bar', async () => {
    const plate =
      '<meep-label><segmented-resource-bar value="50" style="width: 80px"></segmented-resource-bar></meep-label>';
    const button = (z) => `<meep-label position="0 3 ${z}" style="translate: 0 0"><button>${z}</button></meep-label>`;
    const { scene, label } = await labelled(plate + button(0) + button(-0.1));
    await label.firstChild.updateComplete;
    expect(label.firstChild.shadowRoot.querySelector('[part=fill]').offsetWidth).to.equal(40);
    const { x, y } = scene.getBoundingClientRect();
    expect(document.elementFromPoint(x + 100, y + 50).localName).to.equal('meep-scene');
    expect(document.elementFromPoint(x + 108, y + 22).textContent).to.equal('0');
  });
});
