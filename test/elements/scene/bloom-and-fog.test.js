import { expect } from '@open-wc/testing';
import { expectClose } from '../../support/close.js';
import { hdrUrl } from '../../support/panorama.js';
import { colorAt, mountScene } from '../../support/scene.js';
import { pixelAt, pixelsOf, shownPicture } from '../../support/shown.js';

const camera = (fov) => `<meep-camera controls="none" position="0 0 0" fov="${fov}"></meep-camera>`;

describe('bloom', () => {
  const LAMP = `${camera(45)}<meep-box position="0 0 -10" size="0.7 0.7 0" color="black" specular="0" emissive="white" emissive-intensity="40"></meep-box>`;
  const lightOf = (capture) => pixelsOf(capture).reduce((sum, [red]) => sum + red, 0);

  /** The share of a picture's light that is further from its middle than a share of its height. */
  function shareBeyond(capture, reach) {
    const { width, height } = capture;
    const isBeyond = (i) =>
      Math.hypot((i % width) + 0.5 - width / 2, Math.floor(i / width) + 0.5 - height / 2) > reach * height;
    return pixelsOf(capture).reduce((sum, [red], i) => sum + red * isBeyond(i), 0) / lightOf(capture);
  }

  it('moves light outward and makes none, alike at any size, and frees what it took', async () => {
    const shares = [];
    for (const size of [
      [97, 71],
      [160, 128],
      [230, 181],
    ]) {
      const scene = await mountScene(LAMP, 'sky="black"', size);
      const plain = await scene.capture();
      const { gpuBytes } = scene.stats;
      scene.bloom = 1;
      const glowing = await scene.capture();
      expect(lightOf(glowing) / lightOf(plain)).to.be.closeTo(1, 0.01);
      expect(shareBeyond(plain, 0.1)).to.equal(0);
      shares.push(shareBeyond(glowing, 0.1));
      scene.bloom = 0;
      await scene.step();
      expect(scene.stats.gpuBytes).to.equal(gpuBytes);
    }
    expect(shares[0]).to.be.above(0.03);
    expect(Math.max(...shares) / Math.min(...shares)).to.be.below(1.12);
  });

  it('keeps the shape of its glow as a light moves across the pyramid', async () => {
    const scene = await mountScene(LAMP, 'sky="black" bloom="1"', [96, 64]);
    const pixel = (20 * Math.tan(Math.PI / 8)) / 64;
    const glows = [];
    for (let shift = 0; shift < 8; shift++) {
      scene.lastElementChild.position = [shift * pixel, 0, -10];
      glows.push(colorAt(await scene.capture(), (48.5 + shift + 10) / 96)[0]);
    }
    expect(Math.max(...glows) / Math.min(...glows)).to.be.within(1, 1.1);
  });

  it('leaves a background exact, and glows over a clear one', async () => {
    const scene = await mountScene(LAMP, 'sky="black" bloom="1" background="#fdfdfd"', [160, 48]);
    expect(pixelAt(await shownPicture(scene), 0, 0)).to.deep.equal([253, 253, 253, 255]);
    scene.background = 'transparent';
    const picture = await shownPicture(scene);
    expect(pixelAt(picture, 0, 0)[3]).to.equal(0);
    const [red, , , alpha] = pixelAt(picture, 0.5, 0.7);
    expect(alpha).to.be.within(10, 220);
    expect(red).to.be.above(220);
  });
});

describe('fog', () => {
  const wall = (depth, attributes) => `<meep-box unlit position="0 0 ${-depth}" size="4 4 0" ${attributes}></meep-box>`;

  it('takes half of a thing in its distance, and of a blended one too', async () => {
    const scene = await mountScene(camera(5) + wall(20, 'color="red"'), 'fog="20" fog-color="blue"', [33, 33]);
    expectClose(colorAt(await scene.capture()), [0.5, 0, 0.5], 0.002);
    scene.fog = 10;
    expectClose(colorAt(await scene.capture()), [0.25, 0, 0.75], 0.002);
    scene.insertAdjacentHTML('beforeend', wall(10, 'color="lime" opacity="0.5"'));
    await scene.ready;
    expectClose(colorAt(await scene.capture()), [0.125, 0.25, 0.625], 0.002);
    scene.fog = 'off';
    expectClose(colorAt(await scene.capture()), [0.5, 0.5, 0], 0.002);
  });

  it('[slow] leaves no seam at the horizon, whatever lies behind', async () => {
    const ground = '<meep-plane unlit color="black" position="0 -2 0" size="1000"></meep-plane>';
    for (const attributes of [
      '',
      'fog-color="orange"',
      `sky="${hdrUrl()}"`,
      'sky="studio"',
      'background="teal"',
      'background="teal" fog-color="teal"',
      'background="transparent"',
    ]) {
      const scene = await mountScene(camera(10) + ground, `fog="10" ${attributes}`, [9, 64]);
      const picture = await shownPicture(scene);
      for (let row = 26; row < 36; row++)
        expectClose(pixelAt(picture, 0.5, (row + 0.5) / 64), pixelAt(picture), 1, attributes);
      expect(pixelAt(picture, 0.5, 0.99), attributes).not.to.deep.equal(pixelAt(picture));
    }
  });

  it("is the colour of the sky's horizon by default, and leaves the sky overhead when it is thin", async () => {
    const scene = await mountScene(camera(0.01), '', [33, 33]);
    const horizon = colorAt(await scene.capture());
    scene.insertAdjacentHTML('beforeend', wall(20, 'color="black"'));
    await Object.assign(scene, { fog: 1 }).ready;
    expectClose(colorAt(await scene.capture()), horizon, 0.005);
    Object.assign(scene.firstElementChild, { rotation: [80, 0, 0] });
    const overhead = colorAt(await Object.assign(scene, { fog: null }).capture());
    expectClose(colorAt(await Object.assign(scene, { fog: 1000 }).capture()), overhead, 0.01);
  });
});
