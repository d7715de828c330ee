import { expect } from '@open-wc/testing';
import { expectConsole } from '../../support/console.js';
import { watchWorkers } from '../../support/field-scene.js';
import { between, levelMarkup, moved, pierced, room, roomGrid } from '../../support/levels.js';
import { record } from '../../support/scene.js';
import { soundScene } from '../../support/sound-scene.js';

const roomTag = (size, position, more = '') =>
  `<acoustic-room size="${size}" position="${position}" ${more}></acoustic-room>`;
const ELSEWHERE = roomTag('2', '-100 1 0');
const GROUND = '<meep-plane size="100 100"></meep-plane>';

/** `told()` gives the positions of the warnings so far. */
function watch(markup) {
  expectConsole(/no room covers/);
  const scene = soundScene(markup);
  const warnings = record(scene, 'meep-warning');
  const told = async () => {
    await scene.ready;
    return warnings.map(({ message }) => /air at "(.*?)"/.exec(message)[1].split(' ').map(Number));
  };
  return { scene, told };
}

const carved = (solid, hollows) =>
  `<meep-csg>${solid}${hollows.replaceAll(/<meep-(\w+)/g, '<meep-$1 operation="subtract"')}</meep-csg>`;

describe('enclosed air that no room covers', () => {
  it('is told of once for each separate body, as rooms come and go', async () => {
    const { boxes, centers } = roomGrid(3, 1);
    const { scene, told } = watch(
      centers.map((center) => roomTag('5.4 2.7 5.4', center.join(' '))).join('') + levelMarkup(boxes),
    );
    const [first, , last] = scene.querySelectorAll('acoustic-room');
    const rooms = async () => (await told()).map(([x]) => Math.floor(x / 6));
    expect(await rooms()).to.deep.equal([]);
    first.remove();
    expect(await rooms()).to.deep.equal([0]);
    last.hidden = true;
    scene.insertAdjacentHTML('beforeend', '<meep-box position="2 0.5 2"></meep-box>');
    expect(await rooms()).to.deep.equal([0, 2]);
    scene.append(first);
    await told();
    first.remove();
    expect(await rooms()).to.deep.equal([0, 2, 0]);
  });

  it('is one warning for a hall with windows, a tunnel or a bathroom, with a field or without', async () => {
    const hall = room([51, 12, 20]);
    const windows = hall.toSpliced(4, 1, ...pierced(hall[4], 0, { from: 15, to: 35, sill: 2, top: 8 }));
    for (const [boxes, size, more = ''] of [
      [windows, [51, 12, 20]],
      [room([12, 2.2, 1.2]), [12, 2.2, 1.2]],
      [room([2, 2.5, 2.4]), [2, 2.5, 2.4], '<acoustic-field bounds="50 0 0 51 1 1"></acoustic-field>'],
    ]) {
      const positions = await watch(ELSEWHERE + levelMarkup(boxes) + more).told();
      expect(positions, `${size}`).to.have.length(1);
      positions[0].forEach((value, axis) => expect(value).to.be.within(0, size[axis]));
    }
  });

  it('is not under a tree or a porch, nor in a solid or a cupboard', async () => {
    const porch = moved(room([4, 2.5, 3]).slice(1, 5), [10, 0, 0]);
    const cupboard = moved(room([1.1, 2.2, 1.6]), [20, 0, 0]);
    const others = [between([-6, 2.5, 10], [6, 2.7, 22]), between([-20, 0, 0], [-14, 6, 6])];
    const tree =
      '<meep-sphere radius="4" position="0 6 0"></meep-sphere><meep-cylinder height="3" position="0 1.5 0"></meep-cylinder>';
    expect(
      await watch(ELSEWHERE + GROUND + tree + levelMarkup([...porch, ...cupboard, ...others])).told(),
    ).to.deep.equal([]);
  });

  it('is not in carved rock, nor in the bulges of a cave', async () => {
    const { scene, told } = watch(
      roomTag('10 10 10', '0 0 0') +
        ELSEWHERE +
        carved('<meep-box size="24"></meep-box>', '<meep-sphere radius="6"></meep-sphere>'),
    );
    expect(await told()).to.deep.equal([]);
    scene.querySelector('acoustic-room').remove();
    expect((await told()).map((position) => Math.hypot(...position) < 6)).to.deep.equal([true]);
  });

  it('starts no worker without bodies, and asks none while doors and dynamic bodies move', async () => {
    const workers = watchWorkers();
    const rooms = roomTag('6.2 3 6', '3 1.5 3') + roomTag('6.2 3 6', '9 1.5 3');
    const door =
      '<acoustic-door position="6 0 2.5" swing="90"><meep-box size="0.1 2 1" position="0 1 0.5"></meep-box></acoustic-door>';
    const { scene, told } = watch(`<meep-box dynamic></meep-box>${door}${rooms}`);
    await told();
    expect(workers).to.have.length(0);
    scene.insertAdjacentHTML('beforeend', levelMarkup(roomGrid(2, 1).boxes));
    await told();
    expect(workers).to.have.length(1);
    let asked = 0;
    workers[0].addEventListener('message', () => asked++);
    scene.querySelector('acoustic-door').open = true;
    for (let frame = 0; frame < 30; frame++, await scene.step(1, 0.1))
      scene.querySelector('[dynamic]').position = [frame / 10, 1, 1];
    expect([await told(), asked]).to.deep.equal([[], 0]);
  });
});
