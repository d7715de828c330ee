import { expect } from '@open-wc/testing';
import { expectClose } from '../../support/close.js';
import { mount, mountScene, nextFrames } from '../../support/scene.js';

const hitBelow = (scene, x, z) => scene.raycast([x, 50, z], [0, -1, 0])?.element ?? null;

describe('nesting', () => {
  it('composes transforms through plain wrappers', () => {
    const box = mount(`<meep-group position="10 0 0" rotation="0 90 0" scale="2">
      <div><span><meep-box position="0 0 -1"></meep-box></span></div>
    </meep-group>`).querySelector('meep-box');
    expectClose(box.worldPosition, [8, 0, 0]);
  });

  for (const mode of ['open', 'closed']) {
    it(`follows a slot of a shadow root that is ${mode}, and attached later`, async () => {
      const scene = await mountScene('<div><meep-box position="0 0 2"></meep-box></div>');
      const box = scene.querySelector('meep-box');
      const name = `late-${mode}`;
      scene.append(document.createElement(name));
      scene.lastElementChild.append(box);
      customElements.define(
        name,
        class extends HTMLElement {
          constructor() {
            super();
            this.attachShadow({ mode }).innerHTML =
              '<meep-group position="5 0 0"><slot></slot></meep-group><meep-group position="-5 0 0"><slot name="left"></slot></meep-group>';
          }
        },
      );
      await nextFrames(1);
      expectClose(box.worldPosition, [5, 0, 2]);
      expect(hitBelow(scene, 5, 2)).to.equal(box);
      box.slot = 'left';
      await nextFrames(1);
      expectClose(box.worldPosition, [-5, 0, 2]);
    });
  }

  it('joins a scene that is inside a shadow root', async () => {
    const host = mount('<div><meep-group><meep-box></meep-box></meep-group></div>').firstElementChild;
    host.attachShadow({ mode: 'open' }).innerHTML = '<meep-scene paused><slot></slot></meep-scene>';
    await nextFrames(1);
    const scene = host.shadowRoot.firstElementChild;
    expect(hitBelow(scene, 0, 0)).to.equal(host.querySelector('meep-box'));
    expect(host.querySelector('meep-box').scene).to.equal(scene.engine);
  });

  it('follows a move between parents and between scenes', async () => {
    const first = await mountScene('<meep-group position="3 0 0"></meep-group><meep-box></meep-box>');
    const second = await mountScene('');
    const [group, box] = first.children;
    group.append(box);
    expect([hitBelow(first, 0, 0), hitBelow(first, 3, 0)]).to.deep.equal([null, box]);
    second.append(group);
    expect([hitBelow(first, 3, 0), hitBelow(second, 3, 0)]).to.deep.equal([null, box]);
    second.append(box);
    box.append(group);
    expectClose(group.worldPosition, [3, 0, 0]);
  });

  it('takes a hidden subtree out', async () => {
    const scene = await mountScene('<meep-group hidden><meep-box></meep-box></meep-group>');
    expect(hitBelow(scene, 0, 0)).to.equal(null);
    scene.firstElementChild.hidden = false;
    expect(hitBelow(scene, 0, 0)?.localName).to.equal('meep-box');
  });

  it('follows hidden and slot on a plain wrapper', async () => {
    const scene = await mountScene('<div hidden><meep-box></meep-box><audio-emitter></audio-emitter></div>');
    const wrapper = scene.firstElementChild;
    expect(hitBelow(scene, 0, 0)).to.equal(null);
    wrapper.hidden = false;
    await scene.step();
    expect([hitBelow(scene, 0, 0)?.localName, wrapper.lastElementChild.spatial]).to.deep.equal(['meep-box', true]);
    wrapper.slot = 'hud';
    await scene.step();
    expect(wrapper.lastElementChild.spatial).to.equal(false);
  });

  it('works when cloned from a template, with properties given before the upgrade', async () => {
    const scene = await mountScene('');
    const template = document.createElement('template');
    template.innerHTML = '<meep-box position="1 0 0" size="0.5"></meep-box>';
    const box = template.content.firstElementChild.cloneNode();
    box.position = [4, 0, 0];
    scene.append(box);
    expect([hitBelow(scene, 1, 0), hitBelow(scene, 4, 0)]).to.deep.equal([null, box]);
    box.setAttribute('position', '2 0 0');
    expect(box.position).to.deep.equal([2, 0, 0]);
  });

  it('passes a group’s acoustic material to what is inside', async () => {
    const scene = await mountScene(
      '<meep-group acoustic-material="brick"><meep-box></meep-box><meep-box position="2 0 0" acoustic-material="wood"></meep-box></meep-group>',
    );
    const names = () => [0, 2].map((x) => scene.raycast([x, 5, 0], [0, -1, 0]).acousticMaterial);
    expect(names()).to.deep.equal(['brick', 'wood']);
    scene.firstElementChild.acousticMaterial = null;
    expect(names()).to.deep.equal(['generic', 'wood']);
  });
});

describe('look-at', () => {
  const NOSE = '<meep-group position="0 0 -1"></meep-group>';

  it('overrides rotation, with a world point', () => {
    const nose = mount(
      `<meep-group rotation="0 45 0"><meep-group rotation="10 20 30" look-at="5 0 0">${NOSE}</meep-group></meep-group>`,
    ).querySelector('[position]');
    expectClose(nose.worldPosition, [1, 0, 0]);
  });

  it('follows a reference that appears later, moves, and leaves', () => {
    const container = mount(`<meep-group look-at="#target">${NOSE}</meep-group>`);
    const nose = container.querySelector('[position]');
    container.insertAdjacentHTML('beforeend', '<meep-box id="target" position="0 3 0"></meep-box>');
    const target = container.lastElementChild;
    expectClose(nose.worldPosition, [0, 1, 0]);
    target.position = [-2, 0, 0];
    expectClose(nose.worldPosition, [-1, 0, 0]);
    target.id = 'other';
    expectClose(nose.worldPosition, [0, 0, -1]);
  });

  it('looks in its own root first, then outwards', () => {
    const container = mount('<meep-box id="aim" position="3 0 0"></meep-box><div></div>');
    const root = container.lastElementChild.attachShadow({ mode: 'open' });
    root.innerHTML = `<meep-group look-at="#aim">${NOSE}</meep-group>`;
    const nose = root.querySelector('[position]');
    expectClose(nose.worldPosition, [1, 0, 0]);
    root.append(Object.assign(document.createElement('meep-box'), { id: 'aim', position: [-3, 0, 0] }));
    expectClose(nose.worldPosition, [-1, 0, 0]);
  });
});
