import { expect } from '@open-wc/testing';
import { expectClose } from '../../support/close.js';
import { fieldScene, IN_SMALL_ROOM, expectWithin, midAt, surface } from '../../support/field-scene.js';
import { camera, matte, meanBrightness, mountLit, NO_SKY, room } from '../../support/gi.js';
import { colorOnFloor, floorScene } from '../../support/lit-floor.js';
import { colorAt, mountScene, record } from '../../support/scene.js';
import { chordAt, levelsOf, soundScene, wallAt } from '../../support/sound-scene.js';
import { asBlocks } from './tags.js';

const FRONT = camera('0 0 5', '0 0 0', 40);

describe("the body of a page's own tag", () => {
  it('is lit, casts a shadow, and follows its attributes', async () => {
    const scene = await floorScene(`
      <meep-light type="directional" direction="1 -1 0" intensity="${Math.PI * Math.SQRT2}"></meep-light>
      <test-block position="0 2 0" size="1 0.1 1" color="lime" specular="0"></test-block>`);
    const block = scene.querySelector('test-block');
    const at = async (x, z = 0) => colorOnFloor(await scene.capture(), x, z);
    expectClose(await at(0), [0, 1, 0], 0.02);
    expectClose(await at(2), [0, 0, 0], 0.02);
    expectClose(await at(2, 2), [1, 1, 1], 0.02);

    Object.assign(block, { size: '1 0.1 6', color: 'red' });
    expectClose(await at(0, 2), [1, 0, 0], 0.02);
    expectClose(await at(2, 2), [0, 0, 0], 0.02);
    block.shadows = false;
    expectClose(await at(2, 2), [1, 1, 1], 0.02);
    block.hidden = true;
    expectClose(await at(0), [1, 1, 1], 0.02);
  });

  it('[slow] bounces light', async () => {
    // The sun is level, so the floor has only what the red wall throws back.
    const { scene } = await mountLit(
      `${camera('0 3 0.01', '0 0 0', 10)}
      <meep-light type="directional" direction="-1 0 0" intensity="6"></meep-light>
      <meep-plane size="6" ${matte(1)}></meep-plane>
      <test-block position="-1 2 0" size="0.2 4 6" color="red" specular="0"></test-block>`,
      { gi: 'tracer="triangles" spacing="1" cascades="1"', attributes: NO_SKY, size: [8, 8] },
    );
    await scene.step(6);
    const [red, green] = colorAt(await scene.capture());
    expect(red).to.be.above(0.2);
    expect(green).to.be.below(0.01);
    const bounced = await meanBrightness(scene);
    scene.querySelector('test-block').gi = false;
    await scene.step(12);
    expect(await meanBrightness(scene)).to.be.below(bounced / 2);
  });

  it('blocks sound as a wall of its acoustic material does', async () => {
    const heard = (wall) => levelsOf(soundScene(wall + chordAt('0 0 -2')));
    const open = await heard('');
    for (const material of ['wood', 'curtain']) {
      const wall = wallAt(-1, `acoustic-material="${material}"`);
      const levels = await heard(asBlocks(wall));
      expectClose(levels, await heard(wall), 0.05);
      expect(levels[2]).to.be.below(open[2] - 1);
    }
    expectClose(await heard(asBlocks(wallAt(-1, 'acoustics="off"'))), open, 0.05);
  });

  it('makes a room ring in the acoustic field', async () => {
    const walls = `<meep-group position="2 0 2">${room([4, 3, 4], 0.2, surface(0.3))}</meep-group>`;
    const rt60Of = (markup) => midAt(fieldScene(markup, 'spacing="2"').field, IN_SMALL_ROOM);
    expectWithin(0.05, await rt60Of(asBlocks(walls)), await rt60Of(walls));
  });

  it('is found by rays and clicks, where it now is', async () => {
    const scene = await mountScene(
      `${FRONT}<meep-group acoustic-material="glass"><test-block><test-block position="3 0 0"></test-block></test-block></meep-group>`,
    );
    const [block, inner] = scene.querySelectorAll('test-block');
    const clicks = record(block, 'click');
    const { left, top } = scene.getBoundingClientRect();
    const init = { bubbles: true, composed: true, clientX: left + 32, clientY: top + 24 };
    scene.shadowRoot.querySelector('canvas').dispatchEvent(new PointerEvent('click', init));
    expect(clicks.map(({ hit }) => [hit.element.localName, hit.acousticMaterial])).to.eql([['test-block', 'glass']]);
    expectClose(clicks[0].hit.point, [0, 0, 0.5], 0.1);

    const hitAt = (x) => scene.raycast([x, 0, 5], [0, 0, -1]);
    block.size = [1, 1, 4];
    expect(hitAt(0).distance).to.be.closeTo(3, 1e-5);
    block.position = [10, 0, 0];
    expect([hitAt(0), hitAt(10).element === block, hitAt(13).element === inner]).to.eql([null, true, true]);
    block.hidden = true;
    expect([hitAt(10), hitAt(13)]).to.eql([null, null]);
    scene.append(inner);
    expect(hitAt(3).element === inner).to.equal(true);
    expect([block.builds, inner.builds]).to.eql([2, 1]);
  });

  it('frees its meshes when they are replaced or removed', async () => {
    await import('../../../stories/support/terrain.js');
    const scene = await mountScene(`${FRONT}<meep-box></meep-box>`, 'view="normals"');
    const bytes = async () => (await scene.step(), scene.stats.gpuBytes);
    const before = await bytes();
    scene.insertAdjacentHTML('beforeend', '<my-terrain size="4" height="1"></my-terrain>');
    const terrain = scene.lastElementChild;
    const added = (await bytes()) - before;
    expect(added).to.be.above(500_000);
    for (terrain.seed = 2; terrain.seed < 5; terrain.seed++) await scene.step();
    expect((await bytes()) - before).to.be.below(1.1 * added);
    terrain.remove();
    expect((await bytes()) - before).to.be.below(0.1 * added);
  });

  it('is listed and edited in the inspector', async () => {
    const scene = await mountScene('<test-block></test-block><meep-inspector open></meep-inspector>', 'view="normals"');
    const { shadowRoot } = scene.querySelector('meep-inspector');
    const rows = [...shadowRoot.querySelectorAll('[role=treeitem]')];
    expect(rows[1].offsetHeight).to.equal(22);
    rows.find(({ textContent }) => textContent.includes('test-block')).click();
    const input = shadowRoot.querySelector('input[name=size]');
    expect(input.placeholder).to.equal('1 1 1');
    Object.assign(input, { value: '1 1 6' }).dispatchEvent(new Event('change'));
    expect(scene.raycast([0, 0, 5], [0, 0, -1]).distance).to.be.closeTo(2, 1e-5);
  });
});
