import { expect } from '@open-wc/testing';
import { expectClose } from '../../support/close.js';
import { expectConsole } from '../../support/console.js';
import { colorAt, mountScene, record } from '../../support/scene.js';

/** From its hinge at the door's origin to x = 1. */
const LEAF = '<meep-box position="0.5 0 0" size="1 2 0.1" color="red" unlit></meep-box>';

/** A door in a scene whose time has moved. */
async function mountDoor(attributes, children = LEAF, others = '') {
  const scene = await mountScene(`<acoustic-door ${attributes}>${children}</acoustic-door>${others}`, 'sky="black"');
  await scene.step();
  const door = scene.querySelector('acoustic-door');
  return { scene, door, leaf: door.firstElementChild };
}

describe('<acoustic-door>', () => {
  it('swings linearly, reverses from where it is, and says when it rests', async () => {
    const { scene, door, leaf } = await mountDoor('swing="90" duration="1"');
    const rests = record(door, 'meep-rest');
    door.open = !door.open;
    expect(door.openness).to.equal(0);
    await scene.step(2, 0.25);
    expectClose(leaf.worldPosition, [Math.SQRT1_2 / 2, 0, -Math.SQRT1_2 / 2]);
    door.open = !door.open;
    await scene.step(1, 0.2);
    expectClose([door.openness], [0.3]);
    door.toggleAttribute('open');
    await scene.step(7, 0.1);
    expect([door.open, door.openness, rests.length, rests[0].bubbles]).to.deep.equal([true, 1, 1, false]);
    expectClose(leaf.worldPosition, [0, 0, -0.5]);
  });

  it('slides in its own space, starts as written, and jumps with no duration', async () => {
    const { door, leaf } = await mountDoor('slide="2 0 0" rotation="0 90 0" open="0.5"');
    expect([door.open, door.openness]).to.deep.equal([0.5, 0.5]);
    expectClose(leaf.worldPosition, [0, 0, -1.5]);
    door.open = 1;
    door.duration = 0;
    expectClose(leaf.worldPosition, [0, 0, -2.5]);
  });

  it('changes the picture and blocks sound with no rooms', async () => {
    const camera = '<meep-camera position="0.5 0 2" controls="none"></meep-camera>';
    const { scene, door } = await mountDoor('swing="90"', LEAF, camera);
    const through = async () => (await scene.hear([0.5, 0, -3], [0.5, 0, 3])).transmission[1];
    expectClose(colorAt(await scene.capture()), [1, 0, 0], 0.02);
    expect(await through()).to.be.below(0.1);
    door.open = true;
    await scene.step(1, 0.6);
    expectClose(colorAt(await scene.capture()), [0, 0, 0], 0.02);
    expect(await through()).to.be.above(0.9);
  });

  it('moves by itself only while the scene runs, and goes on when it is moved', async () => {
    const { scene, door } = await mountDoor('swing="90" duration="0.1"', LEAF, '<meep-group></meep-group>');
    door.open = true;
    scene.querySelector('meep-group').append(door);
    await new Promise(requestAnimationFrame);
    expect(door.openness).to.equal(0);
    scene.paused = false;
    await new Promise((resolve) => door.addEventListener('meep-rest', resolve));
    expect(door.openness).to.equal(1);
  });

  it("follows a rendering's time, and then the frames", async () => {
    const scene = await mountScene(`<acoustic-door swing="90" duration="1">${LEAF}</acoustic-door>`);
    const door = scene.firstElementChild;
    const errors = [];
    const onStep = (time) => {
      door.open = true;
      errors.push(Math.abs(door.openness - time));
    };
    await scene.renderAudio({ duration: 0.5, onStep });
    expect(Math.max(...errors)).to.be.below(1e-9);
    expectClose([door.openness], [0.5], 0.02);
    await scene.step(1, 0.6);
    expect(door.openness).to.equal(1);
  });

  it('refuses a `between` that is not two rooms', async () => {
    expectConsole(/between=|portal/);
    const { scene, door } = await mountDoor('between="#a, #b"', '', '<meep-box id="crate"></meep-box>');
    scene.insertAdjacentHTML(
      'beforeend',
      '<acoustic-room id="a" size="4"></acoustic-room><acoustic-room id="b" size="4" position="3 0 0"></acoustic-room>',
    );
    const errors = record(door, 'meep-error');
    for (const between of ['#a', '#a #b #c', 'a b', 7, '#a #crate', '#a #a']) door.between = between;
    expect(errors.map(({ message }) => message.split(': expected ')[1])).to.deep.equal([
      ...Array(4).fill('two rooms, such as "#hall #study".'),
      'two <acoustic-room>s, but one is <meep-box id="crate">.',
      'two <acoustic-room>s, but both are the same.',
    ]);
    await scene.ready;
  });
});
