// What door tags write into the engine, which the built files do not show.
import { expect } from '@open-wc/testing';
import { FloorPlan } from '../../../engine/acoustics/openings/floor-plan.ts';
import * as mat4 from '../../../engine/core/mat4.ts';
import { expectClose } from '../../support/close.js';
import { expectConsole } from '../../support/console.js';
import { mountParts, twoPanels } from '../../support/parts.js';
import { mountScene } from '../../support/scene.js';

/** From its hinge at the door's origin to x = 1. */
const LEAF = '<meep-box position="0.5 0 0" size="1 2 0.1"></meep-box>';

/** A door in a scene whose time has moved. */
async function mountDoor(attributes, children = LEAF, others = '') {
  const scene = await mountScene(`<acoustic-door ${attributes}>${children}</acoustic-door>${others}`);
  await scene.step();
  const door = scene.querySelector('acoustic-door');
  return { scene, door, leaf: door.firstElementChild, plan: scene.engine.system(FloorPlan) };
}

const entryOf = (scene) => [...scene.engine.system(FloorPlan).doors][0];

describe('an <acoustic-door>, in the engine,', () => {
  it('tells the floor plan of its leaves, and tells a swing from an edit', async () => {
    const other = `<acoustic-door position="9 0 0">${LEAF}</acoustic-door>`;
    const { scene, door, leaf, plan } = await mountDoor('swing="90" position="1 0 0"', LEAF, other);
    const entry = [...plan.doors].find((each) => each.middle()[0] < 5);
    expect([...plan.doors].map((each) => [...each.leaves()].length)).to.deep.equal([1, 1]);
    const heard = new Set();
    for (const signal of ['doorsChanged', 'swung']) plan[signal].listen(() => heard.add(signal));
    const signalsOf = async (change) => {
      heard.clear();
      change();
      await scene.step(2, 0.3);
      return [...heard].join();
    };
    expect(await signalsOf(() => (door.open = true))).to.equal('swung');
    expectClose(entry.middle(), [1.5, 0, 0]);
    expectClose(mat4.transformPoint([], entry.shiftTo(0), leaf.worldPosition), [1.5, 0, 0]);
    expect(await signalsOf(() => {})).to.equal('');
    const edits = [
      () => (door.position = '2 0 0'),
      () => (door.transmission = 0.5),
      () => (door.hidden = true),
      () => (leaf.position = '1 0 0'),
      () => door.append(document.createElement('meep-sphere')),
      () => leaf.remove(),
      () => door.remove(),
    ];
    for (const edit of edits) expect(await signalsOf(edit), String(edit)).to.equal('doorsChanged');
    expect(plan.doors.has(entry)).to.equal(false);
  });

  it('finds the rooms of `between` when they appear', async () => {
    expectConsole(/between=|portal/);
    const { scene, door, plan } = await mountDoor('between="#a, #b"', '');
    const [entry] = plan.doors;
    expect(entry.rooms).to.deep.equal([null, null]);
    scene.insertAdjacentHTML(
      'beforeend',
      '<acoustic-room id="a" size="4"></acoustic-room><acoustic-room id="b" size="4" position="3 0 0"></acoustic-room>',
    );
    const [a, b] = scene.querySelectorAll('acoustic-room');
    expect(entry.rooms[0] === a.room && entry.rooms[1] === b.room).to.equal(true);
    door.between = [b, a];
    expect(entry.rooms[0] === b.room).to.equal(true);
    await scene.ready;
  });

  it("has a model's node for its leaf, through a change of `src`", async () => {
    const { scene, model, tags } = await mountParts(
      '<acoustic-door node="Left" position="-2 0 0" swing="180"></acoustic-door>',
    );
    await scene.step();
    tags[0].open = true;
    await scene.step(1, 0.6);
    model.src = twoPanels().url();
    await scene.ready;
    expect([...entryOf(scene).leaves()].map(({ node }) => node.name)).to.deep.equal(['Left']);
    expectClose(entryOf(scene).middle(), [-1, 0, 0]);
    tags[0].node = null;
    await scene.ready;
    expect([...entryOf(scene).leaves()].length).to.equal(0);
  });

  const NODE = (inner = '') => `<meep-node name="Left" position="-3 0 0">${inner}</meep-node>`;
  const DOOR = (inner = '') => `<acoustic-door node="Left" swing="90" slide="0 0 4">${inner}</acoustic-door>`;
  for (const [where, content] of Object.entries({ around: NODE(DOOR()), inside: DOOR(NODE()) })) {
    it(`tells its own swing from a move of a <meep-node> ${where} it`, async () => {
      const { scene, model } = await mountParts(content);
      await scene.step();
      let edits = 0;
      scene.engine.system(FloorPlan).doorsChanged.listen(() => edits++);
      model.querySelector('acoustic-door').open = true;
      await scene.step(3, 0.2);
      expect(edits).to.equal(0);
      model.querySelector('meep-node').position = '-4 0 0';
      await scene.step();
      expectClose(entryOf(scene).middle(), [-5, 0, 0]);
      expect(edits).to.be.above(0);
    });
  }
});
