import { expect } from '@open-wc/testing';
import { expectConsole } from '../../support/console.js';

describe('a tag name that is taken before the kit loads', () => {
  it('gets one warning, unless a copy of the kit took it, and the other tags work', async () => {
    const logged = expectConsole(/was not defined/);
    const taken = ['meep-group', 'audio-clip', 'probe-gi'];
    const theirs = taken.map(() => class extends HTMLElement {});
    taken.forEach((name, i) => customElements.define(name, theirs[i]));
    // This is how another copy of the kit marks its classes.
    const ofCopy = Object.assign(class extends HTMLElement {}, { [Symbol.for('meep-elements.built-in')]: true });
    customElements.define('meep-capsule', ofCopy);

    await import('../../../elements/index.ts');
    expect(logged().map((message) => /<(.*?)>.*another library/.exec(message)[1])).to.have.members(taken);
    expect(taken.every((name, i) => customElements.get(name) === theirs[i])).to.equal(true);

    const holder = document.body.appendChild(document.createElement('div'));
    holder.innerHTML = `<meep-scene paused style="width: 8px; height: 8px">
      <meep-camera position="0 0 2"></meep-camera>
      <meep-group><meep-box color="lime" unlit></meep-box></meep-group>
      <probe-gi></probe-gi>
    </meep-scene>`;
    const scene = holder.firstElementChild;
    await scene.ready;
    expect([...(await scene.capture()).data.subarray(144, 147)]).to.eql([0, 1, 0]);
    holder.remove();
  });
});
