// What bounced light must do with any tracer. Pictures are small and budgets low, which only makes each check harder.
import { expect } from '@open-wc/testing';
import {
  brightnesses,
  camera,
  converge,
  linear,
  matte,
  meanBrightness,
  mountLit,
  NO_SKY,
  reported,
  room,
} from '../../../../support/gi.js';
import { dice } from '../../../../support/random.js';
import { colorAt } from '../../../../support/scene.js';

const SUN = '<meep-light type="directional" direction="-0.5 -0.8 0.3" intensity="5"></meep-light>';
const GROUND = `<meep-plane position="0 -0.6 0" size="40 40" ${matte(0.5)}></meep-plane>`;
const INSIDE = camera('1 1.5 1.5', '-1 1.2 -2', 80);

export function checkLeaks(tracer, shifts, attributes = '') {
  /** The brightness inside, over that of the ground in the sun. */
  async function leak(size, wall, shift, frames) {
    const inside = camera([1, 1.5, size[2] / 2 - 0.5], [-1, 1.2, -size[2] / 2], 80);
    const content = `${SUN}${GROUND}<meep-group position="${shift}">${room(size, wall)}${inside}</meep-group>`;
    const { scene } = await mountLit(content, { attributes, gi: `tracer="${tracer}" ray-budget="65536"` });
    await scene.step(frames);
    const within = await meanBrightness(scene);
    scene.insertAdjacentHTML('beforeend', camera('12 1 0', '14 -1 0', 40));
    await scene.step(1);
    const outside = await meanBrightness(scene);
    scene.remove();
    expect(outside).to.be.within(0.6, 1.2);
    return reported(`${tracer}: leak through ${wall} m into ${size.join(' x ')}`, within / outside);
  }

  for (const wall of [0.2, 0.05]) {
    it(`keeps sunlight out of a sealed room with walls of ${wall} m, wherever it lies`, async () => {
      const { vector } = dice(wall * 100);
      for (let i = 0; i < shifts; i++) expect(await leak([4, 3, 4], wall, vector(0, 0.5), 18)).to.be.below(0.01);
    });
  }

  it('keeps it out of a 30 m hall', async () => {
    expect(await leak([8, 4, 30], 0.2, [0.1, 0.05, 0.2], 30)).to.be.below(0.01);
  });
}

export function checkEnergy(tracer, attributes = '', mostOnPlane = 0.02) {
  it('settles at 5 in a closed room of albedo 0.8 and emission 1', async () => {
    const content = room([4, 3, 4], 0.2, `${matte(0.8)} emissive="white"`) + INSIDE;
    const lit = await mountLit(content, {
      attributes: `${NO_SKY} ${attributes}`,
      gi: `tracer="${tracer}" ray-budget="65536"`,
    });
    expect(await converge(lit, 600)).to.be.at.most(600);
    const values = brightnesses(await lit.scene.capture());
    const worst = Math.max(...values.map((value) => Math.abs(value / 5 - 1)));
    expect(reported(`${tracer}: worst pixel of the furnace`, worst)).to.be.below(0.05);
  });

  it('shows a 500 m plane as its albedo times the sky, to the horizon', async () => {
    const content = `<meep-plane size="500 500" ${matte(0.5)}></meep-plane>${camera('3 4 240', '3 -8 200', 40)}`;
    const options = { attributes: `sky="${linear(0.8)}" ${attributes}`, gi: `tracer="${tracer}"`, size: [48, 96] };
    const { scene } = await mountLit(content, options);
    await scene.step(16);
    const capture = await scene.capture();
    const column = Array.from({ length: 96 }, (_, y) => colorAt(capture, 0.5, (y + 0.5) / 96)[1]);
    // The first row that is not sky may be half of each.
    const first = column.findIndex((value) => value < 0.79) + 1;
    expect(first).to.be.within(8, 14);
    const worst = Math.max(
      ...brightnesses(capture)
        .slice(48 * (first + 1))
        .map((value) => Math.abs(value / 0.4 - 1)),
    );
    expect(reported(`${tracer}: worst pixel of the plane`, worst)).to.be.below(mostOnPlane);
  });
}

export function checkResponse(tracer) {
  const lamp = (position) => `<meep-light position="${position}" intensity="10"></meep-light>`;
  const box = (position, size, more = matte()) => `<meep-box position="${position}" size="${size}" ${more}></meep-box>`;
  const twoRooms = room([3, 2.5, 6], 0.2, matte(0.8)) + camera('0.8 1.4 2.7', '-0.5 1.2 0', 80);

  async function remains(name, content, change) {
    const { scene } = await mountLit(content, {
      attributes: NO_SKY,
      gi: `tracer="${tracer}" ray-budget="16384"`,
      size: [32, 24],
    });
    await scene.step(70);
    const before = await meanBrightness(scene);
    expect(before).to.be.above(0.1);
    change(scene);
    await scene.step(120);
    return reported(`${tracer}: left after ${name}`, (await meanBrightness(scene)) / before);
  }

  it('forgets a light that goes out', async () => {
    const putOut = (scene) => (scene.querySelector('meep-light').intensity = 0);
    expect(await remains('a light goes out', twoRooms + lamp('0.3 1.8 -1'), putOut)).to.be.below(0.1);
  });

  it('forgets an emitter that moves to the next room', async () => {
    const sign = box('0 2.2 1.5', '0.8 0.05 0.8', 'id="sign" color="black" emissive="white" emissive-intensity="10"');
    const move = (scene) => (scene.querySelector('#sign').position = '0 2.2 -1.5');
    expect(await remains('an emitter moves', twoRooms + box('0 1.25 0', '3 2.5 0.2') + sign, move)).to.be.below(0.1);
  });

  it('forgets the light that came through a door that shuts', async () => {
    const wall = box('-1 1.25 0', '1 2.5 0.2') + box('1 1.25 0', '1 2.5 0.2');
    const door = box('1 1.25 0', '1.1 2.5 0.06', `id="door" ${matte()}`);
    const shut = (scene) => (scene.querySelector('#door').position = '0 1.25 0');
    expect(await remains('a door shuts', twoRooms + wall + door + lamp('0.9 1.5 -1.7'), shut)).to.be.below(0.1);
  });
}
