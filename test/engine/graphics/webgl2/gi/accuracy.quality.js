// `npm run bench -- gi-webgl2` scores these scenes at full size, once they have converged. Here they get a few frames.
import { expect } from '@open-wc/testing';
import { converge, mean, mountFixture, reported, shiftAll } from '../../../../support/gi.js';
import { LIGHT_SCENES, lightError, loadPfm } from '../../../../support/light-error.js';
import { checkEnergy, checkLeaks } from '../../webgpu/gi/physical-checks.js';

async function errorOf(name, frames, edit) {
  const inWebGl2 = (scene) => {
    scene.renderer = 'webgl2';
    edit?.(scene);
  };
  const lit = await mountFixture(name, { size: [128, 96], edit: inWebGl2 });
  expect(lit.scene.display.renderer.kind).to.equal('webgl2');
  await converge(lit, frames);
  const error = lightError(await lit.scene.capture(), await loadPfm(`/test/fixtures/light/${name}.pfm`));
  lit.scene.remove();
  return reported(`${name} in WebGL2`, error);
}

describe('bounced light in WebGL2', function () {
  this.timeout(300_000);

  it('has a light error of at most 6% on average after six frames, and at most 10% on any matt scene', async () => {
    const errors = [];
    for (const name of [...LIGHT_SCENES, 'study']) errors.push(await errorOf(name, 6));
    expect(Math.max(...errors)).to.be.at.most(0.1);
    expect(mean(errors)).to.be.at.most(0.06);
  });

  it('holds on cornell at a tenth of the size, and 100 km from the origin', async () => {
    expect(await errorOf('cornell', 2, (scene) => shiftAll(scene, [0, 0, 0], 0.1))).to.be.at.most(0.05);
    expect(await errorOf('cornell', 2, (scene) => shiftAll(scene, [1e5, 30.1, -1e5]))).to.be.at.most(0.05);
  });

  checkLeaks('auto', 1, 'renderer="webgl2"');
  // No gather evens out the noise of single probes here.
  checkEnergy('auto', 'renderer="webgl2"', 0.04);
});
