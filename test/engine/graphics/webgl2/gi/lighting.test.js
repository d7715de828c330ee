import { expect } from '@open-wc/testing';
import { loseContext } from '../../../../support/back-end.js';
import { expectClose } from '../../../../support/close.js';
import { gpuCallsDuring } from '../../../../support/gpu-calls.js';
import {
  brightnesses,
  camera,
  converge,
  linear,
  matte,
  meanBrightness,
  mountLit,
  NO_SKY,
  room,
} from '../../../../support/gi.js';
import { colorAt, nextFrames } from '../../../../support/scene.js';

const WEBGL2 = 'renderer="webgl2"';
const box = (position, size, more = matte()) => `<meep-box position="${position}" size="${size}" ${more}></meep-box>`;
const glow = (...color) => `color="black" specular="0" emissive="${linear(...color)}"`;

// Few probes and few pixels keep these quick.
const mount = (content, attributes = NO_SKY) =>
  mountLit(content, { attributes: `${WEBGL2} ${attributes}`, gi: 'spacing="1" ray-budget="32768"', size: [32, 24] });
const middleOf = async (scene) => colorAt(await scene.capture());

describe('<probe-gi> in WebGL2', function () {
  this.timeout(30_000);

  it('lights a room through a door that opens, keeps it dark behind one that is shut, and rests', async () => {
    const wall =
      box('-1 1.25 0', '1 2.5 0.2') +
      box('1 1.25 0', '1 2.5 0.2') +
      box('0 1.25 0', '1.1 2.5 0.06', `id="door" ${matte()}`);
    const lamp = '<meep-light position="0.9 1.5 -1.7" intensity="10"></meep-light>';
    const lit = await mount(
      room([3, 2.5, 6], 0.2) + wall + lamp + camera('0.8 1.4 2.7', '-0.5 1.2 0', 80),
      `${NO_SKY} view="indirect"`,
    );
    const { scene } = lit;
    const door = scene.querySelector('#door');
    await scene.step(2);
    const shut = await meanBrightness(scene);
    door.hidden = true;
    await scene.step(2);
    const early = await meanBrightness(scene);
    expect(await converge(lit, 100)).to.be.below(100);
    const open = await meanBrightness(scene);
    expect(open).to.be.above(0.05);
    expect(shut / open).to.be.below(0.02);
    expect(early / open).to.be.closeTo(1, 0.15);
    expect(await gpuCallsDuring(() => scene.step(3))).to.deep.equal([]);
    door.hidden = false;
    await scene.step(2);
    expect((await meanBrightness(scene)) / open).to.be.below(0.1);
  });

  it('holds daylight in lux, and shows it again after a lost context without tracing', async () => {
    const lit = await mount(
      room([3, 3, 3], 0.2, `${matte(0.5)} emissive="white" emissive-intensity="1e5"`) + camera('0 1.5 1', '-1 1 -1'),
      `${NO_SKY} exposure="1e-5"`,
    );
    const { scene, gi } = lit;
    await converge(lit, 100);
    const before = brightnesses(await scene.capture());
    expectClose(
      before,
      before.map(() => 2e5),
      8e3,
    );
    const { renderer } = scene.display;
    loseContext();
    while (!scene.display.renderer || scene.display.renderer === renderer) await nextFrames();
    await scene.step();
    expect(gi.stats.rays).to.equal(0);
    expectClose(brightnesses(await scene.capture()), before, 1);
  });

  it('has a mirror show the wall behind the camera, each thing in its place, and follows an edit', async () => {
    // The camera sees the points (-1, 1.5, 2) and (1, 1.5, 2) at a quarter and at three quarters of its width.
    const signs =
      box('-1 1.5 1.99', '0.5 0.5 0.01', `id="sign" ${glow(1, 0, 0)}`) +
      box('1 1.5 1.99', '0.5 0.5 0.01', glow(0, 1, 0));
    const mirror = box('0 1.5 -1.99', '3 2 0.01', 'color="white" metalness="1" roughness="0"');
    const fov = (2 * Math.atan(1.5 / 7) * 180) / Math.PI;
    const lit = await mount(room([4, 3, 4], 0.2, matte(0)) + signs + mirror + camera('0 1.5 1', '0 1.5 0', fov));
    const seen = async () => {
      await converge(lit, 100);
      const capture = await lit.scene.capture();
      return [0.25, 0.5, 0.75].flatMap((x) => colorAt(capture, x));
    };
    expectClose(await seen(), [1, 0, 0, 0, 0, 0, 0, 1, 0], 0.1);
    lit.scene.querySelector('#sign').emissive = 'blue';
    expectClose(await seen(), [0, 0, 1, 0, 0, 0, 0, 1, 0], 0.1);
    lit.gi.reflections = false;
    expect(Math.max(...(await seen()))).to.be.below(0.2);
  });

  it('bounces the colours of an image, compressed or not', async () => {
    const means = [];
    for (const name of ['quadrants-uastc.ktx2', 'quadrants-odd-size.ktx2']) {
      const floor = `<meep-plane size="2 2" texture="/test/fixtures/${name}" unlit></meep-plane>`;
      const { scene, gi } = await mount(floor + camera('-0.5 1 -0.5', '-0.5 0 -0.501', 5));
      const irradiance = await gi.irradianceAt([-0.5, 0.02, -0.5], [0, -1, 0]);
      means.push(await middleOf(scene));
      expectClose(
        irradiance.map((value) => value / Math.PI),
        means.at(-1),
        0.05,
      );
    }
    expect(Math.max(...means[0]) - Math.min(...means[0])).to.be.above(0.2);
  });

  it('draws its probes over the lit view, each lit by itself', async () => {
    const behind = box('0 1.5 1.49', '3 3 0.01', glow(0, 1, 0));
    const { scene } = await mount(
      room([3, 3, 3], 0.2, matte(0)) + behind + camera('0.37 1.37 1.4', '0.37 1.37 -1', 10),
    );
    await scene.step();
    expect(await middleOf(scene)).to.deep.equal([0, 0, 0]);
    scene.view = 'probes';
    const capture = await scene.capture();
    expectClose([...colorAt(capture), ...colorAt(capture, 0, 0)], [0, 0.3, 0, 0, 0, 0], 0.1);
  });
});
