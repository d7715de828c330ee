import { expect } from '@open-wc/testing';
import { gpuCallsDuring } from '../../../../support/gpu-calls.js';
import { difference } from '../../../../support/lit-floor.js';
import { dice } from '../../../../support/random.js';
import { mountScene } from '../../../../support/scene.js';

const sun = (direction) => `<meep-light type="directional" direction="${direction}" intensity="4"></meep-light>`;
const ground = (size) => `<meep-plane size="${size}" color="white" specular="0"></meep-plane>`;
const reds = ({ data }) => data.filter((_, i) => i % 4 === 0);

describe("a sun's cascades", () => {
  it('draw the light from a narrow gap as a line, at any angle', async () => {
    // The camera looks down from under a roof with a slit, and turns with it, so the line runs down the picture.
    const scene = await mountScene(
      `${sun('0.02 -1 0.01')}${ground(30)}<meep-group>
        <meep-camera position="0 2.5 0" rotation="-90 0 0" fov="20" controls="none"></meep-camera>
        <meep-box size="4 0.02 8"></meep-box><meep-box size="4 0.02 8"></meep-box>
      </meep-group>`,
      'sky="black"',
      [64, 128],
    );
    const group = scene.lastElementChild;
    const roll = dice(5);
    for (const angle of [0, 2, 44, 88, ...Array.from({ length: 4 }, () => roll.between(0, 180))]) {
      const gap = angle % 1 ? roll.between(0.01, 0.05) : 0.01;
      group.rotation = [0, angle, 0];
      [-1, 1].forEach((side, i) => (group.children[i + 1].position = [side * (2 + gap / 2), 3, 0]));
      const light = reds(await scene.capture());
      const metresPerPixel = (5 * Math.tan(Math.PI / 18)) / 128;
      for (let y = 0; y < 128; y++) {
        const width = (light.subarray(64 * y, 64 * y + 64).reduce((a, b) => a + b) * metresPerPixel * Math.PI) / 4;
        expect(width / gap, `${gap} m at ${angle}°`).to.be.within(0.7, 1.3);
      }
    }
  });

  for (const [name, scale] of Object.entries({ 'a person': 1, 'a product of 10 cm': 0.05 })) {
    it(`are as sharp for ${name} on a ground of kilometres as with none`, async () => {
      const scene = await mountScene(
        `<meep-group scale="${scale}">
          <meep-camera position="1 3 4" look-at="${0.8 * scale} ${0.2 * scale} 0" fov="35" controls="none"></meep-camera>
          <meep-box position="0 1 0" size="0.1 2 0.1"></meep-box><meep-box position="1 0.05 1" size="0.6 0.1 0.6"></meep-box>
        </meep-group>${sun('1 -1 0.3')}<meep-box color="white" specular="0" shadows="off"></meep-box>`,
        'sky="black"',
        [96, 72],
      );
      const slab = scene.lastElementChild;
      const lay = (width, thickness) => {
        Object.assign(slab, { size: [width, thickness, width], position: [0, -thickness / 2, 0] });
        return scene.capture();
      };
      const wanted = await lay(20 * scale, 0);
      expect(reds(wanted).filter((red) => red === 0).length).to.be.above(150);
      slab.shadows = true;
      for (const [width, thickness] of [
        [1e3, 0],
        [1e4, 50],
        [1e5, 1],
      ]) {
        expect(difference(await lay(width, thickness), wanted), `${width} m`).to.be.below(0.4);
      }
    });
  }

  it("keep a wide ground's own shadow, and show no blot round what stands on it", async () => {
    const scene = await mountScene(
      `<meep-camera position="0 8 0" rotation="-90 0 0" fov="90" controls="none"></meep-camera>${sun('0 -1 0.01')}
      ${ground(1000)}<meep-box position="0 3 0" size="4 0.1 4"></meep-box>
      <meep-plane position="0 -10 0" size="3000" shadows="off"></meep-plane>`,
      'sky="black"',
    );
    const camera = scene.firstElementChild;
    for (const x of [4, 7]) {
      Object.assign(camera, { position: [x, 1.5, 0] });
      expect(Math.min(...reds(await scene.capture()).filter((_, i) => i % 64 > 4))).to.be.above(1.27);
    }
    for (const x of [0, 200]) {
      camera.position = [x, -5, 0];
      expect(Math.max(...reds(await scene.capture()))).to.equal(0);
    }
  });

  it('are not redrawn for a turn, and seldom for a walk', async () => {
    const scene = await mountScene(
      `<meep-camera position="0 1.6 0" controls="none"></meep-camera>${sun('1 -1 0.3')}${ground(5000)}
      <meep-box position="-15 1 -15" size="2"></meep-box><meep-box position="15 1 15" size="2"></meep-box>`,
      'sky="black"',
      [16, 16],
    );
    const camera = scene.firstElementChild;
    const redrawsFor = async (move) => {
      const calls = await gpuCallsDuring(async () => {
        for (let i = 1; i <= 20; i++) await (move(i), scene.step());
      });
      return calls.filter(({ name }) => name === 'setScissorRect').length;
    };
    expect(await redrawsFor((i) => (camera.rotation = [-20, 18 * i, 0]))).to.equal(0);
    expect(await redrawsFor((i) => (camera.position = [0, 1.6, 0.15 * i]))).to.be.within(1, 3);
  });
});
