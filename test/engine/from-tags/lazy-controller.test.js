import { expect } from '@open-wc/testing';
import { LazyController } from '../../../elements/base/lazy-controller.ts';
import { LazyModule } from '../../../engine/core/lazy-module.ts';
import { PlacedElement } from '../../../elements/base/placed-element.ts';
import { expectConsole } from '../../support/console.js';
import { mount, nextFrames, record } from '../../support/scene.js';

let defined = 0;

/** A new kind of tag whose code arrives a task after it is asked for, and fails the first `failures` times. */
function lazyTag({ failures = 0, ...options } = {}) {
  const kind = { name: `lazy-tag-${defined++}`, fetches: 0 };
  const module = new LazyModule(async () => {
    const fails = kind.fetches++ < failures;
    await new Promise((resolve) => setTimeout(resolve));
    if (fails) throw new Error('no network');
    return {};
  });
  customElements.define(
    kind.name,
    class extends PlacedElement {
      code = new LazyController(this, { module, create: () => 'made', ...options });
    },
  );
  return Object.assign(kind, { markup: `<${kind.name}></${kind.name}>` });
}

const sceneOf = (content, style = '') =>
  mount(`<meep-scene style="width: 8px; height: 8px; ${style}">${content}</meep-scene>`).firstElementChild;
const made = (scene) => [...scene.children].map(({ code }) => code.current);

describe('a lazy tag', () => {
  it('fetches nothing in a lazy scene that is far off screen, and then once for all its kind', async () => {
    const kind = lazyTag();
    const scene = sceneOf(kind.markup.repeat(2), 'margin-top: 9000px');
    await nextFrames(3);
    expect(kind.fetches).to.equal(0);
    await scene.ready;
    expect([kind.fetches, made(scene)]).to.eql([1, ['made', 'made']]);
  });

  it('is waited for by a step and by a capture', async () => {
    for (const method of ['step', 'capture']) {
      const scene = sceneOf(lazyTag().markup);
      await scene[method]();
      expect(made(scene), method).to.eql(['made']);
    }
  });

  it('follows its tag from a scene that sleeps to one that is awake, and holds the first no longer', async () => {
    const [asleep, awake] = [sceneOf(lazyTag().markup, 'margin-top: 9000px'), sceneOf('')];
    awake.append(asleep.firstElementChild);
    await awake.ready;
    expect([made(awake), asleep.engine.loading.busy]).to.eql([['made'], false]);
  });

  for (const [oneErrorPerScene, count] of [
    [false, 2],
    [true, 1],
  ]) {
    it(`reports a failure once for ${oneErrorPerScene ? 'the scene' : 'each tag'}, and asks again after an edit`, async () => {
      expectConsole(/could not load: no network/);
      const kind = lazyTag({ failures: 1, oneErrorPerScene });
      const scene = sceneOf(kind.markup.repeat(2));
      const errors = record(scene, 'meep-error');
      await scene.ready;
      await scene.ready;
      expect([errors.length, kind.fetches, made(scene)]).to.eql([count, 1, [null, null]]);
      scene.lastElementChild.position = '1 0 0';
      await scene.ready;
      expect([errors.length, kind.fetches, made(scene)]).to.eql([count, 2, [null, 'made']]);
    });
  }
});
