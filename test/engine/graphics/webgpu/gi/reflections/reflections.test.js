import { expect } from '@open-wc/testing';
import { expectClose } from '../../../../../support/close.js';
import {
  brightnesses,
  camera,
  converge,
  linear,
  matte,
  mean,
  mountLit,
  NO_SKY,
  reported,
  room,
} from '../../../../../support/gi.js';
import { texelsUrl } from '../../../../../support/images.js';
import { gpuCallsDuring } from '../../../../../support/gpu-calls.js';
import { dice } from '../../../../../support/random.js';
import { colorAt } from '../../../../../support/scene.js';

const SIZE = [48, 32];
const MIRROR = 'color="white" metalness="1" roughness="0"';
/** It faces the camera from 2 m, and fills the picture. */
const pane = (finish) => `<meep-plane id="pane" rotation="90 0 0" size="8" ${finish}></meep-plane>`;
const EYE = camera('0 0 2', '0 0 0', 40);
/** Behind the camera, so that no ray finds them on the screen: red on its left, and green on its right. */
const BEHIND = ['red', 'lime']
  .map((color, i) => `<meep-box position="${6 * i - 3} 0 3.5" size="6 8 1" color="${color}" unlit></meep-box>`)
  .join('');

async function litBy(content, gi = '', frames = 3) {
  const lit = await mountLit(content, { attributes: NO_SKY, gi: `ray-budget="4096" spacing="1" ${gi}`, size: SIZE });
  await lit.scene.step(frames);
  return lit;
}

/** The two pixels on either side of the picture's middle. */
async function acrossTheMiddle(scene) {
  const picture = await scene.capture();
  return [-1, 0].map((step) => colorAt(picture, (SIZE[0] / 2 + step + 0.5) / SIZE[0]).slice(0, 2));
}

describe('traced reflections', () => {
  it('show in a mirror what is behind the camera, sharp to the pixel, until they are turned off', async () => {
    const { scene, gi } = await litBy(EYE + pane(MIRROR) + BEHIND);
    expectClose((await acrossTheMiddle(scene)).flat(), [1, 0, 0, 1], 0.02);
    const { gpuBytes } = scene.stats;
    gi.reflections = false;
    await scene.step(6);
    const [[red, green]] = await acrossTheMiddle(scene);
    expect(Math.abs(red - green)).to.be.below(0.3);
    expect(red + green).to.be.closeTo(1, 0.15);
    expect(scene.stats.gpuBytes).to.be.below(gpuBytes);
    gi.reflections = true;
    expectClose((await acrossTheMiddle(scene)).flat(), [1, 0, 0, 1], 0.02);
  });

  it('go on from one mirror to the next', async () => {
    const second = `<meep-plane position="0 0 3" rotation="90 135 0" size="8" ${MIRROR.replace('white', linear(0.5))}></meep-plane>`;
    const target = '<meep-box position="9 0 3" size="1 20 20" color="lime" unlit></meep-box>';
    const { scene } = await litBy(camera('0 0 2', '0 0 0', 5) + pane(MIRROR) + second + target);
    expectClose(colorAt(await scene.capture()).slice(0, 3), [0, 0.5, 0], 0.02);
  });

  it('follow a thing that moves, and leave no trail of it', async () => {
    const box = `<meep-box id="box" position="-1 0 2.6" size="0.5" color="blue" unlit></meep-box>`;
    const { scene } = await litBy(EYE + pane(MIRROR) + BEHIND + box, '', 8);
    for (let frame = 1; frame <= 15; frame++) {
      scene.querySelector('#box').position = [-1 + (2 * frame) / 60, 0, 2.6];
      await scene.step();
    }
    // Its front is 4.35 m away, and now runs from -0.75 to -0.25.
    const columnOf = (x) => 0.5 + x / (2 * 4.35 * Math.tan(Math.PI / 9) * 1.5);
    const picture = await scene.capture();
    const blueAt = (x) => colorAt(picture, columnOf(x))[2];
    expectClose([-1.2, -1, -0.87, -0.65, -0.35].map(blueAt), [0, 0, 0, 1, 1], 0.01);
  });

  for (const [name, finish, share] of [
    ['a polished black floor', 'color="black" roughness="0"', 0.04],
    ['a pane of glass', 'color="white" roughness="0" transmission="1"', 0.04],
    ['a coat over a rough paint', 'color="black" specular="0" roughness="0.8" clearcoat="1"', 0.04],
  ]) {
    it(`[slow] show the room in ${name}`, async () => {
      const { scene } = await litBy(EYE + pane(finish) + BEHIND);
      expectClose((await acrossTheMiddle(scene)).flat(), [share, 0, 0, share], 0.005);
    });
  }

  it('[slow] show a mirror behind glass, and the glass too', async () => {
    const glass =
      '<meep-plane position="0 0 1" rotation="90 0 0" size="8" color="white" roughness="0" transmission="1"></meep-plane>';
    const { scene } = await litBy(EYE + pane(MIRROR) + glass + BEHIND);
    // Nothing absorbs, so what the glass sends back to the mirror comes out too.
    expectClose((await acrossTheMiddle(scene)).flat(), [1, 0, 0, 1], 0.02);
  });

  for (const [name, finish, passed] of [
    ['a pane of glass', 'color="white" roughness="0" transmission="1"', 0.958],
    ['a coat', 'color="black" specular="0" roughness="0.8" clearcoat="1"', 0],
  ]) {
    it(`[slow] show in a mirror what ${name} reflects`, async () => {
      const slanted = `<meep-plane position="0 0 3" rotation="90 135 0" size="8" ${finish}></meep-plane>`;
      const aside = '<meep-box position="9 0 3" size="1 9 9" color="lime" unlit></meep-box>';
      const beyond = '<meep-box position="0 0 9" size="9 9 1" color="red" unlit></meep-box>';
      const { scene } = await litBy(camera('0 0 2', '0 0 0', 5) + pane(MIRROR) + slanted + aside + beyond);
      // Schlick's term at 45 degrees.
      expectClose(colorAt(await scene.capture()), [passed, 0.042, 0], 0.005);
    });
  }

  it('[slow] turn the room round in a ball of glass that is seen in a mirror', async () => {
    const ball = '<meep-sphere position="0 0 4" radius="1" color="white" transmission="1" roughness="0"></meep-sphere>';
    const { scene } = await litBy(EYE + pane(MIRROR) + ball + BEHIND.replaceAll('3.5', '9'));
    const picture = await scene.capture();
    const across = [0.25, 0.43, 0.57, 0.75].flatMap((x) => colorAt(picture, x).slice(0, 2));
    expectClose(across, [1, 0, 0, 0.96, 0.96, 0, 0, 1], 0.02);
  });

  it('[slow] lose as much in fog as the whole way would, also when that comes after they have settled', async () => {
    const lit = await litBy(camera('0 0 2', '0 0 0', 5) + pane(MIRROR) + BEHIND);
    await converge(lit, 200);
    await Object.assign(lit.scene, { fog: 5, fogColor: 'blue' }).step();
    expectClose(colorAt(await lit.scene.capture(), 0.25), [0.5, 0, 0.5], 0.02);
  });

  it('[slow] light a wall evenly along its top', async () => {
    // The probes under the rim are as far from that as from the wall.
    const yard = [
      ['0 -0.1 0.5', '5.4 0.2 5.4'],
      ['0 1.5 3.1', '5.4 3 0.2'],
      ['0 3.1 2.85', '5.4 0.2 0.7'],
    ].map(([position, size]) => `<meep-box position="${position}" size="${size}" ${matte(0.4)}></meep-box>`);
    const mirror = `<meep-plane position="0 2.4 -1" rotation="90 0 0" size="2" ${MIRROR}></meep-plane>`;
    const content = camera('0 2.4 0', '0 2.4 -1', 12.5) + mirror + yard.join('');
    const { scene } = await mountLit(content, { attributes: 'sky="white"', size: [96, 32] });
    await scene.step(24);
    const all = brightnesses(await scene.capture());
    const shares = [1, 3, 5]
      .map((y) => all.slice(96 * y, 96 * y + 96))
      .map((row) => Math.max(...row) / Math.min(...row));
    expect(reported('its top is uneven by', Math.max(...shares) - 1)).to.be.below(0.2);
  });

  it('[slow] print no lattice on a wall while some of its probes are awaited', async () => {
    const mirror = `<meep-plane position="0 0 -1" rotation="90 0 0" size="1.2" ${MIRROR}></meep-plane>`;
    // It makes the probes' mean darker than the wall, which sees little but the sky.
    const backing = `<meep-box position="0 0 -1.2" size="1.5 1.5 0.2" ${matte(0)}></meep-box>`;
    const wall = `<meep-box position="0 0 4.1" size="9 4 0.2" ${matte(0.4)}></meep-box>`;
    const options = { attributes: 'sky="white"', gi: 'ray-budget="8192" spacing="0.5"', size: [96, 32] };
    const { scene } = await mountLit(camera('0 0 0', '0 0 -1', 20) + mirror + backing + wall, options);
    await scene.step(5);
    expect(Math.min(...brightnesses(await scene.capture()))).to.be.closeTo(0.4, 0.03);
  });

  it('[slow] show a texture as a camera behind the mirror would see it', async () => {
    const { between } = dice(3);
    const texel = () => `rgb(${[0, 0, 0].map(() => Math.round(between(0, 255)))})`;
    const url = await texelsUrl(...Array.from({ length: 8 }, () => Array.from({ length: 8 }, texel)));
    const painting = `<meep-plane position="0 0 3" rotation="90 180 0" size="6" texture="${url}" unlit></meep-plane>`;
    const { scene } = await litBy(EYE + pane(MIRROR) + painting, '', 8);
    const mirrored = brightnesses(await scene.capture());
    scene.querySelector('#pane').remove();
    scene.querySelector('meep-camera').position = '0 0 -2';
    const direct = brightnesses(await scene.capture());
    const errors = mirrored.map((value, i) => Math.abs(value - direct[i + SIZE[0] - 1 - 2 * (i % SIZE[0])]));
    expect(Math.max(...direct) - Math.min(...direct)).to.be.above(0.3);
    expect(Math.max(...errors)).to.be.below(0.03);
  });

  it('[slow] keep a lobe as bright at every roughness, across the change to the probes', async () => {
    const glowing = `<meep-box position="0 0 3.5" size="400 400 1" color="white" unlit></meep-box>`;
    const lit = await litBy(EYE + pane(MIRROR) + glowing);
    for (const roughness of [0.2, 0.35, 0.4, 0.45]) {
      lit.scene.querySelector('#pane').roughness = roughness;
      await lit.scene.step(10);
      expect(mean(brightnesses(await lit.scene.capture())), `at ${roughness}`).to.be.closeTo(1, 0.04);
    }
  });

  it('[slow] settle, and then give the GPU no more work', async () => {
    const lit = await litBy(
      camera('0 1 0.9', '0 0 0') + room([2, 2, 2], 0.2, 'roughness="0.2" emissive="#444" color="#888"'),
    );
    expect(await converge(lit, 200)).to.be.below(200);
    expect(await gpuCallsDuring(() => lit.scene.step(2))).to.eql([]);
  });

  it('[slow] find on the screen what is too thin for the distance field', async () => {
    const floor = `<meep-box position="0 -0.1 0" size="8 0.2 8" ${MIRROR}></meep-box>`;
    const posts = [-0.3, 0, 0.3].map(
      (x) => `<meep-box position="${x} 0.5 0" size="0.06 1 0.02" ${matte(0)}></meep-box>`,
    );
    const wall = `<meep-box position="0 2 -0.6" size="8 4 0.2" ${matte(0.8)}></meep-box>`;
    const sun = '<meep-light type="directional" direction="0 0 -1" intensity="3" shadows="off"></meep-light>';
    const pictures = [];
    for (const tracer of ['triangles', 'sdf']) {
      const content = camera('0 0.3 1.6', '0 0 0', 40) + floor + posts.join('') + wall + sun;
      const { scene, gi } = await litBy(content, `tracer="${tracer}"`, 20);
      expect(gi.stats.tracer).to.equal(tracer);
      pictures.push(brightnesses(await scene.capture()).slice(20 * SIZE[0], 26 * SIZE[0]));
      scene.remove();
    }
    // Thickened by a voxel of 12 cm, the posts would be three times as wide.
    const [exact, marched] = pictures.map((values) => mean(values.map((value) => Number(value < 0.4))));
    expect(exact).to.be.above(0.05);
    expect(reported('the posts are wider in the floor by', marched / exact - 1)).to.be.within(-0.3, 0.3);
  });
});
