// What carved solids and distance fields write into the engine, which the built files do not show.
import { expect } from '@open-wc/testing';
import { between, levelMarkup } from '../../support/levels.js';
import { mountScene } from '../../support/scene.js';
import { inspect } from '../acoustics/probes/placement/inspect.js';

const hole = (low, high) => levelMarkup([between(low, high)], 'operation="subtract"');

describe('a <meep-csg>, in the engine,', () => {
  it('takes probes in its rooms and not in its rock, however thick', async () => {
    const scene = await mountScene(`<meep-csg>${levelMarkup([between([-9, -5, -9], [19, 9, 12])])}
      ${hole([0, 0, 0], [4, 3, 4])}${hole([5, 0, 0], [9, 3, 4])}</meep-csg>`);
    const { points } = inspect(scene.engine.world);
    const count = (low, high) => points.filter((point) => point.every((at, i) => at > low[i] && at < high[i])).length;
    const inRooms = [count([0, 0, 0], [4, 3, 4]), count([5, 0, 0], [9, 3, 4])];
    expect(Math.min(...inRooms)).to.be.above(0);
    expect(count([-9, -5, -9], [19, 9, 12])).to.equal(inRooms[0] + inRooms[1]);
  });
});

describe('an <sdf-proxy>, in the engine,', () => {
  it('frees the grid when the last one is removed', async () => {
    const scene = await mountScene(`<meep-box></meep-box>${'<sdf-proxy resolution="8"></sdf-proxy>'.repeat(2)}`);
    const [first, second] = scene.querySelectorAll('sdf-proxy');
    const { proxy } = first.link;
    second.remove();
    await scene.ready;
    expect([proxy.claimed, proxy.gpuBytes > 0]).to.deep.equal([true, true]);
    first.remove();
    await scene.ready;
    expect([proxy.claimed, proxy.gpuBytes]).to.deep.equal([false, 0]);
  });
});
