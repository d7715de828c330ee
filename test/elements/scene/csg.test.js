import { expect } from '@open-wc/testing';
import { expectClose } from '../../support/close.js';
import { expectConsole } from '../../support/console.js';
import { colorAt, mount, mountScene, nextFrames, record } from '../../support/scene.js';

const ROCK = '<meep-box id="rock" size="10"></meep-box>';
const ROOM = '<meep-box id="room" operation="subtract" size="4"></meep-box>';
const level = (content = ROCK + ROOM, attributes = '') => `<meep-csg id="level" ${attributes}>${content}</meep-csg>`;

const $ = (id) => document.getElementById(id);
/** What lies along +X, and how far off. */
function ahead(scene, from = [0, 0, 0], options = {}) {
  const hit = scene.raycast(from, [1, 0, 0], options);
  return hit && `${hit.element.id} ${Number(hit.distance.toFixed(5))}`;
}
const meshOf = (csg) => csg.bodies[0].geometry;

describe('<meep-csg>', () => {
  it('adds, subtracts and intersects, and names the shape that made each face', async () => {
    const scene = await mountScene(level());
    expect(ahead(scene)).to.equal('room 2');
    expect(ahead(scene, [-9, 0, 0])).to.equal('rock 4');
    expect(scene.engine.world.bodies.size).to.equal(1);
    $('room').operation = 'intersect';
    await scene.ready;
    expect(ahead(scene, [-9, 0, 0])).to.equal('room 7');
    $('room').removeAttribute('operation');
    await scene.ready;
    expect(ahead(scene)).to.equal('rock 5');
  });

  it('nests, through groups and wrappers, with mirrored transforms', async () => {
    const scene = await mountScene(
      level(`${ROCK}<div><meep-group scale="-2 1 1"><meep-csg operation="subtract" position="-0.5 0 0">
        <meep-box id="room" size="3"></meep-box>
        <meep-cylinder id="pillar" operation="subtract" position="-1 0 0" radius="0.25" height="4"></meep-cylinder>
      </meep-csg></meep-group></div>`),
    );
    expect(ahead(scene)).to.equal('pillar 2.5');
    expect(ahead(scene, [0, 0, 1])).to.equal('room 4');
    $('pillar').hidden = true;
    await scene.ready;
    expect(ahead(scene)).to.equal('room 4');
    scene.querySelector('div').hidden = true;
    await scene.ready;
    expect(ahead(scene)).to.equal('rock 5');
  });

  it('follows the order of the page, in slots too', async () => {
    const scene = await mountScene(level(`${ROCK}${ROOM}<meep-box id="crate" position="1 0 0"></meep-box>`));
    expect(ahead(scene)).to.equal('crate 0.5');
    $('crate').after($('room'));
    await scene.ready;
    expect(ahead(scene)).to.equal('room 2');

    const host = document.createElement('div');
    host.attachShadow({ mode: 'open' }).innerHTML = level(`${ROCK}<slot></slot><meep-box id="last"></meep-box>`);
    host.innerHTML = ROOM;
    scene.replaceChildren(host);
    await scene.ready;
    expect(ahead(scene)).to.equal('last 0.5');
    expect(ahead(scene, [1, 0, 0])).to.equal('room 1');
  });

  it('shows nothing before its first solid, and the old one until the next', async () => {
    const scene = await mountScene('');
    scene.innerHTML = level();
    expect(ahead(scene)).to.equal(null);
    await scene.step();
    expect(ahead(scene)).to.equal('room 2');
    $('room').size = 6;
    await Promise.resolve();
    expect(scene.engine.loading.busy).to.equal(true);
    expect(ahead(scene)).to.equal('room 2');
    await scene.ready;
    $('room').size = 8;
    await scene.step();
    expect(ahead(scene)).to.equal('room 4');
  });

  it('gives a shape or a csg its own body back when it leaves', async () => {
    const inner = '<meep-csg id="inner" operation="subtract"><meep-box id="cell" size="6"></meep-box></meep-csg>';
    const scene = await mountScene(level(ROCK + ROOM + inner));
    scene.append($('room'), $('inner'));
    await scene.ready;
    expect([0, 2.5, 4].map((x) => ahead(scene, [x, 0, 0]))).to.deep.equal(['room 2', 'cell 0.5', 'rock 1']);
    $('level').append($('room'), $('inner'));
    await scene.ready;
    expect(ahead(scene)).to.equal('cell 3');
    expect(scene.engine.world.bodies.size).to.equal(1);
  });

  it('leaves a shape inside a shape alone', async () => {
    const scene = await mountScene(level());
    $('room').innerHTML = '<meep-sphere id="ball" position="1 0 0"></meep-sphere>';
    expect(ahead(scene)).to.equal('ball 0.5');
  });

  it('is not built again when it moves, or when a shape changes its look or sound', async () => {
    const scene = await mountScene(`<meep-camera controls="none"></meep-camera>${level()}`);
    const mesh = meshOf($('level'));
    const readies = record(scene, 'meep-ready');
    Object.assign($('level'), { position: [0.1, 0.2, 0.3], rotation: [0, 90, 0] });
    Object.assign($('room'), { color: '#f00', unlit: true, acousticMaterial: 'carpet' });
    scene.append($('level'));
    await scene.ready;
    expect(meshOf($('level')) === mesh).to.equal(true);
    expect(readies.length).to.equal(0);
    expect(ahead(scene)).to.equal('room 2.1');
    expect(scene.raycast([0, 0, 0], [1, 0, 0]).acousticMaterial).to.equal('carpet');
    expectClose(colorAt(await scene.capture()), [1, 0, 0], 1e-3);
  });

  it('passes acoustic attributes down from groups and from itself', async () => {
    const group = `<meep-group id="group" acoustic-material="wood">${ROOM}</meep-group>`;
    const scene = await mountScene(level(ROCK + group, 'acoustic-material="rock"'));
    const materials = () => [0, 3].map((x) => scene.raycast([x, 0, 0], [1, 0, 0]).acousticMaterial);
    expect(materials()).to.deep.equal(['wood', 'rock']);
    $('level').acousticMaterial = 'tile';
    $('group').removeAttribute('acoustic-material');
    await scene.ready;
    expect(materials()).to.deep.equal(['tile', 'tile']);
  });

  it('lets a ray ignore all of it, or the faces of one shape', async () => {
    const scene = await mountScene(level());
    expect(ahead(scene, [0, 0, 0], { ignore: '#level' })).to.equal(null);
    expect(ahead(scene, [0, 0, 0], { ignore: '#room' })).to.equal('rock 5');
  });

  it('sends a click to the shape that made the face, and up from there', async () => {
    const scene = await mountScene(`<meep-camera controls="none"></meep-camera>${level()}`);
    const clicks = record($('level'), 'click');
    const { left, top } = scene.getBoundingClientRect();
    const init = { clientX: left + 32, clientY: top + 24, bubbles: true, composed: true };
    scene.shadowRoot.querySelector('canvas').dispatchEvent(new PointerEvent('click', init));
    expect(clicks.map(({ target, hit }) => [target.id, hit.element.id])).to.deep.equal([['room', 'room']]);
  });

  it('stays exact far from the origin', async () => {
    const scene = await mountScene(level(`<meep-group position="5000000.123 0 0">${ROCK}${ROOM}</meep-group>`));
    expect(ahead(scene, [5000000, 0, 0])).to.equal('room 2.123');
  });

  it('shows steps of an animation, ends on the last, and is ready meanwhile', async () => {
    const balls = Array.from({ length: 6 }, (_, i) => `<meep-sphere position="${i - 3} 5 0"></meep-sphere>`);
    const scene = await mountScene(level(ROCK + ROOM + balls.join('')));
    const seen = new Set();
    let edits = 0;
    const timer = setInterval(() => {
      $('room').size = 4 + ++edits / 1000;
      seen.add(ahead(scene));
    }, 1);
    try {
      for (let tries = 0; seen.size < 4 && tries < 200; tries++) await nextFrames(1).then(() => scene.ready);
    } finally {
      clearInterval(timer);
    }
    expect(seen.size).to.be.within(4, edits - 1);
    $('room').size = 7;
    await scene.ready;
    expect(ahead(scene)).to.equal('room 3.5');
  });

  it('warns of an empty result, a first operand that does not add, and a plane', async () => {
    const warnings = expectConsole(/is empty|comes first|no volume/);
    const scene = await mountScene(level());
    $('room').size = 11;
    await scene.ready;
    expect(ahead(scene)).to.equal(null);
    $('level').prepend($('room'), document.createElement('meep-plane'));
    await scene.ready;
    expect(ahead(scene)).to.equal('rock 5');
    expect(warnings().map((message) => message.split(/[:;,]/)[0])).to.deep.equal([
      '<meep-csg id="level"> is empty',
      '<meep-box id="room"> operation="subtract" comes first',
      '<meep-plane> has no volume',
    ]);
  });

  it('keeps its solid and reports the cause when a build fails', async () => {
    const errors = expectConsole(/could not be built/);
    const scene = await mountScene(level());
    $('rock').size = 1e15;
    await scene.ready;
    expect(ahead(scene)).to.equal('room 2');
    $('rock').size = 10;
    $('level').insertAdjacentHTML('beforeend', '<meep-sphere></meep-sphere>'.repeat(501));
    await scene.ready;
    expect(errors().length).to.equal(2);
    expect(errors()[0]).to.include('a shape reaches past');
    expect(errors()[1]).to.include('500 curved');
  });

  it('replaces a worker that dies, and lets go of the scene when removed while building', async () => {
    const scene = await mountScene(level());
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function () {
      Worker.prototype.postMessage = postMessage;
      this.terminate();
      this.dispatchEvent(new ErrorEvent('error'));
    };
    $('room').size = 6;
    await scene.ready;
    expect(Worker.prototype.postMessage === postMessage).to.equal(true);
    expect(ahead(scene)).to.equal('room 3');

    const csg = $('level');
    $('room').size = 8;
    await Promise.resolve();
    csg.remove();
    await scene.ready;
    expect(ahead(scene)).to.equal(null);
    const other = mount('<meep-scene paused></meep-scene>').firstElementChild;
    other.append(csg);
    await other.ready;
    expect(ahead(other)).to.equal('room 4');
  });
});
