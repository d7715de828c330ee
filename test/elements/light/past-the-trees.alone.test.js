import { expect } from '@open-wc/testing';
import { expectConsole } from '../../support/console.js';
import { denseRoom, IN_THE_ROOM } from '../../support/dense-room.js';
import { matte, meanBrightness, mountLit } from '../../support/gi.js';

// The kit is told of a device that binds less of a buffer, so that its trees hold 16,384 triangles and not 2 million.
Object.defineProperty(GPUSupportedLimits.prototype, 'maxStorageBufferBindingSize', { get: () => 2 ** 20 });
const TOO_MANY = 17_000;
/** Lit by the sky, the room is 0.68. Its walls have no thickness, and let 0.013 through when triangles are traced. */
const DARK = 0.02;

const BALLAST = `<meep-box position="0 -1 0" ${matte()}></meep-box>`;

const mountSmall = (content, gi = '') =>
  mountLit(IN_THE_ROOM + BALLAST + content, {
    gi: `spacing="1" ray-budget="16384" ${gi}`,
    attributes: 'sky="white"',
    size: [24, 16],
  });

async function expectDark({ scene, gi }) {
  await scene.step(18);
  expect(await meanBrightness(scene)).to.be.below(DARK);
  expect(gi.stats.tracer).to.equal('sdf');
}

describe('<probe-gi> past the limit of the triangles’ trees', () => {
  it('[slow] keeps a sealed room of one mesh dark, even while another mesh arrives', async () => {
    const lit = await mountSmall(denseRoom(TOO_MANY));
    await expectDark(lit);
    lit.scene.insertAdjacentHTML('beforeend', denseRoom(12, { attributes: 'scale="0.1"' }));
    await lit.scene.ready;
    for (let frame = 0; frame < 4; frame++) {
      await lit.scene.step();
      expect(lit.gi.stats.tracer).to.equal('sdf');
      expect(await meanBrightness(lit.scene)).to.be.below(DARK);
    }
  });

  it('[slow] darkens for meshes that arrive late and pass it together, and goes back to triangles when they leave', async () => {
    const lit = await mountSmall('');
    await lit.scene.step(3);
    lit.scene.insertAdjacentHTML('beforeend', denseRoom(TOO_MANY, { apart: true }));
    await lit.scene.ready;
    // The light that was there takes these frames more to fade.
    await lit.scene.step(6);
    await expectDark(lit);
    lit.scene.lastElementChild.remove();
    await lit.scene.step();
    expect(lit.gi.stats.tracer).to.equal('triangles');
  });

  it('[slow] says that it traces fields, if triangles were asked for', async () => {
    const warnings = expectConsole(/<probe-gi> traces distance fields in place of triangles: .* over 16384 distinct/);
    await expectDark(await mountSmall(denseRoom(TOO_MANY), 'tracer="triangles"'));
    expect(warnings()).to.have.length(1);
  });

  it('[slow] keeps to triangles, with a warning, if what does not fit has gi="off"', async () => {
    const warnings = expectConsole(/<probe-gi> leaves bodies out of bounced light/);
    const { scene, gi } = await mountSmall(denseRoom(TOO_MANY, { attributes: 'gi="off"' }));
    await scene.step(3);
    expect([gi.stats.tracer, warnings().length]).to.eql(['triangles', 1]);
  });
});
