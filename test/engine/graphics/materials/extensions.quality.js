import { expect } from '@open-wc/testing';
import { mountScene } from '../../../support/scene.js';
import { ballAlone, BALLS, material } from './balls.js';
import { againstReference, againstThree, openForReference, show } from './comparisons.js';

describe('a ball of each material extension', () => {
  it('is within 10% of three.js under a sun', async () => {
    const found = await againstThree(mountScene, Object.entries(BALLS));
    for (const [name, { ball }] of Object.entries(found)) expect(ball, name).to.be.below(0.1);
  });

  it('is within 5% of the reference view under a sky', async function () {
    this.timeout(240_000);
    const oneOfEach = Object.entries(BALLS).filter(([name]) => !/plain| /.test(name));
    const found = await againstReference(mountScene, oneOfEach, 'daylight', 12);
    for (const [name, { ball }] of Object.entries(found)) expect(ball, name).to.be.below(0.05);
  });

  it('gains no energy in a white furnace, and loses little', async function () {
    this.timeout(240_000);
    const WHITE = [1, 1, 1];
    const glass = { transmission: { transmissionFactor: 1 } };
    const whites = {
      clearcoat: material(WHITE, 0, 0.5, { clearcoat: { clearcoatFactor: 1, clearcoatRoughnessFactor: 0.1 } }),
      sheen: material(WHITE, 0, 0.8, { sheen: { sheenColorFactor: WHITE, sheenRoughnessFactor: 0.15 } }),
      specular: material(WHITE, 0, 0.4, { specular: { specularColorFactor: [10, 10, 10] } }),
      iridescence: material(WHITE, 1, 0.3, { iridescence: { iridescenceFactor: 1 } }),
      anisotropy: material(WHITE, 1, 0.3, { anisotropy: { anisotropyStrength: 0.9 } }),
      transmission: material(WHITE, 0, 0.5, glass),
      volume: material(WHITE, 0, 0.2, { ...glass, volume: { thicknessFactor: 2 } }),
      dispersion: material(WHITE, 0, 0, { ...glass, volume: { thicknessFactor: 2 }, dispersion: { dispersion: 3 } }),
    };
    const scene = await openForReference(mountScene, 'white', [32, 24]);
    const sumOf = (capture) => ballAlone(capture).data.reduce((sum, value, i) => sum + (i % 4 < 3 ? value : 0), 0);
    const whole = sumOf({ width: 32, height: 24, data: new Float32Array(32 * 24 * 4).fill(1) });
    for (const [name, described] of Object.entries(whites)) {
      await show(scene, described);
      const drawn = await scene.capture();
      expect(Math.max(...drawn.data), name).to.be.at.most(1.01);
      expect(sumOf(drawn) / whole, name).to.be.above(0.95);
      await Object.assign(scene, { view: 'reference' }).step(6);
      expect(sumOf(await scene.capture()) / whole, `${name}, traced`).to.be.within(0.95, 1.015);
    }
  });
});
