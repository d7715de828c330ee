import { expect } from '@open-wc/testing';
import * as extend from '../../../elements/extend/index.ts';
import { MeepBox } from '../../../elements/index.ts';
import { loadAdvice } from '../../support/advice.js';
import { expectConsole } from '../../support/console.js';
import { mount, mountScene, nextFrames, record } from '../../support/scene.js';
import { Block, Mover } from './tags.js';

const { createMesh, define, MeshElement, number, PlacedElement } = extend;

const TRIANGLE = [-1, -1, 0, 1, -1, 0, 0, 1, 0];
const hitIn = (scene) => scene.raycast([0, 0, 5], [0, 0, -1]);
const tick = () => new Promise((resolve) => setTimeout(resolve));

let names = 0;
/** Defines a class under a new name, and returns that. */
function named(type) {
  define(`own-tag${++names}`, type);
  return `own-tag${names}`;
}

/** A scene that is never drawn, with one tag of that class, and the errors that reach the scene. */
function sceneWith(type) {
  const scene = mount('<meep-scene paused style="display: none"></meep-scene>').firstElementChild;
  const errors = record(scene, 'meep-error');
  const tag = scene.appendChild(document.createElement(named(type)));
  return { scene, tag, messages: () => tick().then(() => errors.map(({ message }) => message.replace(/^<.*?> /, ''))) };
}

describe('meep-elements/extend', () => {
  const { debug } = console;
  const stacks = [];
  before(() => (console.debug = (error) => stacks.push(error.stack)));
  after(() => (console.debug = debug));

  it('gives the very classes that the shapes stand on', () => {
    expect(MeepBox.prototype instanceof MeshElement && MeshElement.prototype instanceof PlacedElement).to.equal(true);
  });

  it("gives a tag's attributes the kit's value rules", async () => {
    await loadAdvice();
    const logged = expectConsole(/top-speed="-1": expected a number of at least 0|did you mean "top-speed"/);
    const mover = mount('<test-mover top-speed="2" topsped="1"></test-mover>').firstElementChild;
    expect([mover.topSpeed, mover.tint]).to.eql([2, [1, 0, 0]]);
    mover.topSpeed = '3';
    mover.setAttribute('top-speed', '-1');
    expect(mover.topSpeed).to.equal(3);
    mover.removeAttribute('top-speed');
    mover.position = [1, 2, 3];
    expect(mover.changes).to.eql(['topSpeed 2', 'topSpeed 3', 'topSpeed 1']);
    await tick();
    expect(logged()).to.have.length(2);
  });

  it('upgrades a tag that is in the page already, with one build for all its attributes', () => {
    const scene = mount(
      '<meep-scene paused style="display: none"><late-block size="1 1 2" lift="1"></late-block></meep-scene>',
    ).firstElementChild;
    const block = Object.assign(scene.firstElementChild, { size: [1, 1, 4] });
    define(
      'late-block',
      class extends Block {
        static attributes = { lift: { converter: number() } };
      },
    );
    expect([block.lift, block.builds, hitIn(scene).distance]).to.eql([1, 1, 3]);
  });

  it('takes a shape, several parts, or nothing, as geometry', () => {
    const { scene, tag } = sceneWith(
      class extends MeshElement {
        geometry() {
          return this.given ?? null;
        }
      },
    );
    const distanceWith = (given) => (Object.assign(tag, { given }).reshape(), hitIn(scene)?.distance);
    const nearer = TRIANGLE.map((value, i) => (i % 3 === 2 ? 1 : value));
    expect(distanceWith({ kind: 'sphere', radius: 2 })).to.be.closeTo(3, 1e-5);
    expect(distanceWith(createMesh([{ positions: TRIANGLE }, { positions: nearer }]))).to.be.closeTo(4, 1e-5);
    expect(distanceWith(createMesh({ positions: [] }))).to.equal(undefined);
    expect(distanceWith(createMesh({ positions: TRIANGLE }))).to.be.closeTo(5, 1e-5);
    expect(distanceWith(null)).to.equal(undefined);
  });

  describe('frame()', () => {
    it('runs in the frames of whichever scene the tag is in, and carries what is inside it', async () => {
      const scene = await mountScene('<test-mover top-speed="2"><meep-box></meep-box></test-mover>', 'view="normals"');
      const other = await mountScene('', 'view="normals"');
      const mover = scene.firstElementChild;
      await scene.step(2, 0.25);
      expect(mover.firstElementChild.worldPosition).to.eql([1, 0, 0]);
      other.append(mover);
      await scene.step(1, 0.25);
      await other.step(1, 0.5);
      mover.remove();
      await other.step(1, 0.5);
      expect(mover.position).to.eql([2, 0, 0]);
    });

    it('keeps frames coming until it returns false, and wakes with an attribute', async () => {
      let calls = 0;
      const name = named(
        class extends Mover {
          frame(time, dt) {
            calls++;
            // Moving itself in the page must not have it called again in the same frame.
            if (this.topSpeed) this.parentElement.append(this);
            return super.frame(time, dt);
          }
        },
      );
      const scene = await mountScene(`<${name}></${name}>`, 'view="normals"');
      const callsIn = async (frames) => ((calls = 0), await nextFrames(frames), calls);
      scene.paused = false;
      expect(await callsIn(6)).to.be.within(3, 7);
      scene.firstElementChild.topSpeed = 0;
      await nextFrames(4);
      expect(await callsIn(4)).to.equal(0);
      scene.firstElementChild.topSpeed = 1;
      expect(await callsIn(6)).to.be.within(3, 7);
    });

    it('is told of once when it throws, and the rest of the frame goes on', async () => {
      const logged = expectConsole(/frame\(\) failed: out of fuel/);
      let calls = 0;
      const name = named(
        class extends Mover {
          frame() {
            calls++;
            throw new Error('out of fuel');
          }
        },
      );
      const scene = await mountScene(`<${name}></${name}><test-mover></test-mover>`, 'view="normals"');
      const errors = record(scene, 'meep-error');
      await scene.step(3, 1);
      expect([calls, errors.length, logged().length, scene.lastElementChild.position[0]]).to.eql([1, 1, 1, 3]);
      expect(stacks.at(-1)).to.match(/out of fuel[^]*extend\.test/);
      scene.firstElementChild.topSpeed = 2;
      await scene.step(2);
      expect(calls).to.equal(2);
    });
  });

  describe("a page's mistakes", () => {
    for (const [mistake, pattern] of [
      [() => createMesh({ positions: TRIANGLE.with(4, NaN) }), /^geometry\(\) failed: .* positions\[4\] is NaN/],
      [() => createMesh({ positions: TRIANGLE, indices: [0, 1, 3] }), /indices\[2\] is 3; expected .* under 3/],
      [() => ({ positions: TRIANGLE }), /expected a mesh from createMesh\(\)/],
      [() => ({ kind: 'mesh' }), /expected a mesh from createMesh\(\)/],
      [() => ({ kind: 'box', size: [1, NaN, 1] }), /expected a mesh from createMesh\(\)/],
      [() => undefined, /expected a mesh from createMesh\(\)/],
      [() => JSON.parse('{'), /^geometry\(\) failed: .*JSON/],
    ]) {
      it(`in geometry() leave the last mesh: ${String(mistake).slice(6)}`, async () => {
        expectConsole(/geometry\(\)/);
        const { scene, tag, messages } = sceneWith(
          class extends Block {
            geometry() {
              return this.size[0] === 2 ? mistake() : super.geometry();
            }
          },
        );
        tag.size = [2, 2, 2];
        expect(hitIn(scene).distance).to.equal(4.5);
        tag.size = [4, 4, 4];
        expect(hitIn(scene).distance).to.equal(3);
        expect(await messages()).to.have.length(1);
        expect((await messages())[0]).to.match(pattern);
      });
    }

    it('in changed() or in a converter are errors of the tag, and throw nothing', async () => {
      expectConsole(/changed\(\)|data=/);
      const { tag, messages } = sceneWith(
        class extends PlacedElement {
          static attributes = { data: { converter: { expected: 'JSON', parse: (text) => JSON.parse(text) } } };

          changed() {
            throw new Error('no thanks');
          }
        },
      );
      tag.data = '{';
      tag.data = '{ "a": 1 }';
      expect(tag.data).to.eql({ a: 1 });
      expect(await messages()).to.eql(['data="{": expected JSON.', 'changed() failed: no thanks']);
    });

    it('such as a class field over an attribute are named', async () => {
      expectConsole(/class field/);
      const { messages } = sceneWith(
        class extends Block {
          size = [2, 2, 2];
        },
      );
      expect((await messages()).join()).to.match(/class field that hides the attribute "size"/);
    });

    it('in a class are thrown by define()', () => {
      const declaring = (attributes) => () => named(Object.assign(class extends MeshElement {}, { attributes }));
      const good = { converter: number() };
      expect(() => named(class extends HTMLElement {})).to.throw(TypeError, /extends PlacedElement/);
      expect(declaring({ size: number() })).to.throw(TypeError, /attributes.size: expected \{ converter/);
      expect(declaring({ size: { converter: number } })).to.throw(TypeError, /has to be called/);
      expect(declaring({ 'top-speed': good })).to.throw(TypeError, /camelCase/);
      const fields = Object.keys(document.createElement(named(class extends MeshElement {})));
      for (const name of ['color', 'title', 'frame', ...fields.filter((name) => !name.startsWith('_'))])
        expect(declaring({ [name]: good }), name).to.throw(TypeError, /already has a member/);
      for (const name of ['update', 'reshape', 'valueChanged']) {
        const type = class extends MeshElement {
          [name]() {}
        };
        expect(() => named(type)).to.throw(TypeError, `the kit uses "${name}" itself`);
      }
    });

    it("such as taking a built-in tag's name leave that tag as it is", () => {
      const logged = expectConsole(/<meep-box> was not defined, since the kit has a tag of that name/);
      define('meep-box', class extends Block {});
      expect([logged().length, customElements.get('meep-box') === MeepBox]).to.eql([1, true]);
    });
  });
});
