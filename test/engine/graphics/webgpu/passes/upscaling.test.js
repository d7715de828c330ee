import { expect } from '@open-wc/testing';
import { jittered } from '../../../../../engine/graphics/pacing/jitter.ts';
import { cameraView } from '../../../../../engine/graphics/views/view.ts';
import { readTexture } from '../../../../../engine/graphics/webgpu/device/readback.ts';
import { PassList } from '../../../../../engine/graphics/webgpu/passes/pass-list.ts';
import { upscalingPass } from '../../../../../engine/graphics/webgpu/passes/upscaling/upscaling.ts';
import { camera, mean, reported } from '../../../../support/gi.js';
import { mountScene } from '../../../../support/scene.js';

const [WIDTH, HEIGHT] = [96, 64];

const bar = (i) =>
  `<meep-box position="${i - 3} 0 0" rotation="0 0 ${7 + 11 * i}" size="${0.1 + 0.04 * i} 3 0.1" color="white" unlit></meep-box>`;
const BARS = camera('0 0 4', '0 0 0', 60) + Array.from({ length: 7 }, (_, i) => bar(i)).join('');

describe('temporal upscaling', () => {
  let scene, renderer, target;
  beforeEach(async () => {
    scene = await mountScene(BARS, 'sky="black" tone-mapping="none"', [WIDTH, HEIGHT]);
    scene.engine.system(PassList).add(upscalingPass);
    ({ renderer } = scene.display);
    target = renderer.createTarget();
  });
  afterEach(() => target.dispose());

  /** The linear green of each pixel. With a `frame`, it is drawn at half the size. A new look has it drawn again. */
  async function drawn(frame) {
    const whole = cameraView(scene.engine.camera, WIDTH, HEIGHT);
    const views = [frame === undefined ? whole : jittered(whole, 0.5, frame)];
    await renderer.checked(() => target.draw({ views, look: { ...scene.display.look }, width: WIDTH, height: HEIGHT }));
    const bytes = new Uint8Array(await readTexture(renderer.device, target.surface.textureFor(WIDTH, HEIGHT), 4));
    return Array.from({ length: WIDTH * HEIGHT }, (_, i) => (bytes[4 * i + 1] / 255) ** 2.2);
  }

  const errorOf = (picture, wanted) => Math.sqrt(mean(picture.map((value, i) => (value - wanted[i]) ** 2)));

  for (const [name, speed, most] of [
    ['a still camera', 0, 0.6],
    ['a moving one', 0.023, 0.75],
  ]) {
    it(`comes much nearer to the full picture than one frame stretched, under ${name}`, async () => {
      let picture;
      for (let frame = 0; frame < 24; frame++) {
        const x = frame * speed;
        Object.assign(scene.querySelector('meep-camera'), { position: [x, 0, 4], lookAt: [x, 0, 0] });
        picture = await drawn(frame);
      }
      // A picture at full size also ends the history.
      const whole = await drawn();
      const share = errorOf(picture, whole) / errorOf(await drawn(0), whole);
      expect(reported(`${name}: its error over that of one frame`, share)).to.be.below(most);
    });
  }

  it('leaves no ghost of what has gone, and frees its memory at full size', async () => {
    await scene.step();
    await drawn();
    const { gpuBytes } = scene.stats;
    for (let frame = 0; frame < 8; frame++) await drawn(frame);
    for (const box of scene.querySelectorAll('meep-box')) box.position = [box.position[0], 9, 0];
    expect(Math.max(...(await drawn(8)))).to.equal(0);
    await drawn();
    expect(scene.stats.gpuBytes).to.equal(gpuBytes);
  });
});
