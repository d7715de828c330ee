import { expect } from '@open-wc/testing';
import { expectClose } from '../../../../support/close.js';
import { expectConsole } from '../../../../support/console.js';
import { directLightError } from '../../../../support/light-error.js';
import { colorOnFloor, floorScene } from '../../../../support/lit-floor.js';
import { dice } from '../../../../support/random.js';
import { mount, record } from '../../../../support/scene.js';

/** What a white Lambert floor shows at (x, z) under one lamp, by KHR_lights_punctual. */
function slowLamp({ position: [px, height, pz], intensity, range = Infinity }, x, z) {
  const distance = Math.hypot(x - px, height, z - pz);
  return (intensity * Math.max(0, 1 - (distance / range) ** 4) * height) / (Math.PI * distance ** 3);
}

const lampTag = ({ position, intensity, range = Infinity }, more = '') =>
  `<meep-light position="${position}" intensity="${intensity}" range="${range}" ${more}></meep-light>`;

describe('lights', () => {
  it('gives a sun intensity x cosine / π, in its colour', async () => {
    const scene = await floorScene(
      '<meep-light type="directional" direction="3 -4 0" intensity="5" color="yellow"></meep-light>',
    );
    expectClose(colorOnFloor(await scene.capture(), 1, 1), [4 / Math.PI, 4 / Math.PI, 0], 0.005);
  });

  it('adds suns with and without shadows, and takes direction in the parent’s space', async () => {
    const sun = (more) => `<meep-light type="directional" ${more}></meep-light>`;
    const scene = await floorScene(`${sun('direction="0 -1 0" shadows="off" color="red"')}
      <meep-group rotation="-90 0 0">${sun('direction="0 0 -1" rotation="0 70 0" color="lime"')}</meep-group>
      ${sun('position="0 5 0" look-at="0 0 0" color="blue"')}`);
    expectClose(colorOnFloor(await scene.capture(), 0, 0), Array(3).fill(1 / Math.PI), 0.003);
  });

  it('keeps a spot inside its angle', async () => {
    const lamp = { position: [0, 3, 0], intensity: 20 };
    const capture = await (await floorScene(lampTag(lamp, 'type="spot" angle="45" direction="0 -1 0"'))).capture();
    const [inside, fading, outside] = [1.05, 2.65, 3.15].map(
      (x) => colorOnFloor(capture, x, 0.05)[0] / slowLamp(lamp, x, 0.05),
    );
    expect(inside).to.be.closeTo(1, 0.01);
    expect(fading).to.be.within(0.02, 0.9);
    expect(outside).to.equal(0);
  });

  it('matches the plain sum of 64 shadowed lamps, ranged or not', async () => {
    const roll = dice(5);
    const lamps = Array.from({ length: 64 }, (_, i) => ({
      position: [roll.between(-6, 6), roll.between(0.6, 2), roll.between(-6, 6)],
      intensity: roll.between(0.5, 2),
      range: i % 16 ? roll.between(1, 3) : Infinity,
    }));
    const { data } = await (await floorScene(lamps.map((lamp) => lampTag(lamp)).join(''), 'sky="black"', 50)).capture();
    for (let pixel = 0; pixel < 2500; pixel++) {
      const [x, z] = [pixel % 50, Math.floor(pixel / 50)].map((at) => (at + 0.5) / 5 - 5);
      const wanted = lamps.reduce((sum, lamp) => sum + slowLamp(lamp, x, z), 0);
      expect(data[pixel * 4], `at ${x}, ${z}`).to.be.closeTo(wanted, 0.02 * wanted);
    }
  });

  it('matches the plain sum of 1,000 lamps of short range, and of one far off', async () => {
    const roll = dice(6);
    const lamps = Array.from({ length: 1000 }, (_, i) => ({
      position: i ? [roll.between(-15, 15), roll.between(0.5, 1), roll.between(-15, 15)] : [0, 1e4, 0],
      intensity: i ? roll.between(0.5, 2) : 1e7,
      range: i ? roll.between(1, 2) : 1e5,
    }));
    // So many have shadows that only those in view get tiles.
    const tags = lamps.map((lamp, i) => lampTag(lamp, i % 5 === 1 ? '' : 'shadows="off"'));
    const scene = await floorScene(tags.join(''), 'sky="black"', 25);
    const { data } = await scene.capture();
    for (let pixel = 0; pixel < 625; pixel++) {
      const [x, z] = [pixel % 25, Math.floor(pixel / 25)].map((at) => (at + 0.5) / 2.5 - 5);
      const wanted = lamps.reduce((sum, lamp) => sum + slowLamp(lamp, x, z), 0);
      expect(data[pixel * 4], `at ${x}, ${z}`).to.be.closeTo(wanted, 0.02 * wanted);
    }
    expect(scene.display.renderer.lights.lamps.atlas.tiles.length).to.be.within(60, 600);
  });

  it('warns once past 1,024 lamps, and keeps the brightest', async () => {
    const logged = expectConsole(/1025 point or spot lights/);
    const scene = await floorScene(
      lampTag({ position: [0, 1, 0], intensity: 1e-6 }, 'shadows="off"').repeat(1024),
      'sky="black"',
      20,
    );
    const warnings = record(scene, 'meep-warning');
    scene.insertAdjacentHTML('beforeend', lampTag({ position: [0, 10, 0], intensity: 100 * Math.PI }, 'shadows="off"'));
    expect(colorOnFloor(await scene.capture(), 0, 0)[0]).to.be.closeTo(1, 0.02);
    scene.lastElementChild.intensity = 5;
    await scene.step();
    expect([warnings.length, logged().length]).to.deep.equal([1, 1]);
  });

  for (const [name, limit] of Object.entries({ cornell: 0.02, doorway: 0.06 })) {
    it(`is within ${limit * 100}% of a path tracer’s direct light in ${name}`, async () => {
      expect(await directLightError(mount(), name)).to.be.below(limit);
    });
  }

  for (const [label, scale, shift] of [
    ['a tenth of the size', 0.1, 0],
    ['ten times the size', 10, 0],
    ['1,000 km out', 1, 1e6],
  ]) {
    it(`holds for cornell at ${label}`, async () => {
      const error = await directLightError(mount(), 'cornell', (scene) => {
        const group = Object.assign(document.createElement('meep-group'), { scale, position: [shift, 0, shift] });
        group.append(...scene.childNodes);
        scene.append(group);
        scene.querySelector('meep-light').intensity *= scale ** 2;
        const camera = scene.querySelector('meep-camera');
        camera.lookAt = camera.lookAt.map((value, axis) => value * scale + (axis === 1 ? 0 : shift));
      });
      expect(error).to.be.below(0.02);
    });
  }
});
