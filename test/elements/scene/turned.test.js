import { expect } from '@open-wc/testing';
import { expectClose } from '../../support/close.js';
import { mount, record } from '../../support/scene.js';

// The box's face is seen three quarters of the way across and a quarter of the way down, where the mark is.
const CONTENT = `<meep-camera position="0 0 4" fov="90" controls="none"></meep-camera>
  <meep-box position="4 2 -0.005" size="0.6 0.6 0.01" tabindex="0"></meep-box>
  <meep-label position="4 2 0"></meep-label>
  <div slot="hud" style="position: absolute; left: 75%; top: 25%"></div>`;

/** The styles of the scene's container, and of the scene. */
const STYLES = [
  ['', ''],
  ['', 'transform: rotate(90deg)'],
  ['rotate: 200deg', 'scale: 0.6 1.4'],
  ['transform: skew(25deg, -10deg)', 'border: solid; border-width: 5px 10px 15px 20px; box-sizing: content-box'],
  ['transform: scaleX(-1)', ''],
  ['perspective: 300px', 'transform: rotateY(50deg) rotateX(-25deg)'],
  ['transform: perspective(250px) rotateX(40deg); transform-style: preserve-3d', 'transform: rotateY(150deg)'],
  ['zoom: 1.5', 'zoom: 1.1; rotate: 30deg'],
  ['direction: rtl; writing-mode: vertical-rl; rotate: -45deg', ''],
];

const cornerOf = (element) => {
  const { x, y } = element.getBoundingClientRect();
  return [x, y];
};

describe('a scene under a CSS transform', () => {
  for (const [outer, own] of STYLES) {
    it(`keeps picks, events, labels and the focus ring on the picture: ${outer} / ${own}`, async () => {
      const scene = mount(`<div style="margin: 100px; width: 200px; ${outer}">
        <meep-scene paused max-pixel-ratio="0.1" style="width: 200px; height: 100px; ${own}">${CONTENT}</meep-scene>
      </div>`).querySelector('meep-scene');
      await scene.ready;
      await scene.step();
      const [box, label, mark] = scene.querySelectorAll('meep-box, meep-label, div');
      const [clientX, clientY] = cornerOf(mark);
      expectClose(scene.pick(clientX, clientY).point, [4, 2, 0], 0.01);
      expectClose(cornerOf(label), [clientX, clientY], 0.1);
      expect(scene.pick(clientX + 25, clientY + 25)).to.equal(null);

      const events = ['pointerover', 'click'].map((type) => record(box, type));
      const canvas = scene.shadowRoot.querySelector('canvas');
      for (const type of ['pointermove', 'click']) {
        canvas.dispatchEvent(new PointerEvent(type, { clientX, clientY, bubbles: true, composed: true }));
      }
      expect(events.map(({ length }) => length)).to.deep.equal([1, 1]);

      box.focus({ focusVisible: true });
      const ring = scene.shadowRoot.querySelector('[part=focus-ring]').getBoundingClientRect();
      expectClose([ring.x + ring.width / 2, ring.y + ring.height / 2], [clientX, clientY], 1);
    });
  }

  it('follows a canvas that is styled by its part, and finds nothing in one that is not displayed', async () => {
    const scene = mount(`<style>meep-scene::part(canvas) { left: 100px; width: 200px; scale: -1 1 }</style>
      <meep-scene paused style="width: 300px; height: 100px">${CONTENT}</meep-scene>`).lastElementChild;
    const [x, y] = cornerOf(scene);
    expectClose(scene.pick(x + 150, y + 25).point, [4, 2, 0], 0.01);
    scene.style.display = 'none';
    expect([scene.pick(x + 150, y + 25), scene.pick(0, 0)]).to.deep.equal([null, null]);
  });
});
