import { expect, fixture } from '@open-wc/testing';
import { expectConsole } from '../../support/console.js';
import './tags.js';

describe('meep-elements/extend by itself', () => {
  it('defines no built-in tag, and tells a tag whose scene is from another copy of the kit', async () => {
    expect(['meep-scene', 'meep-box', 'meep-csg'].filter((name) => customElements.get(name))).to.eql([]);
    const logged = expectConsole(/<test-block> comes from another copy of the kit/);
    customElements.define('meep-scene', class extends HTMLElement {});
    await fixture('<meep-scene><test-block></test-block></meep-scene>');
    expect(logged()).to.have.length(1);
  });
});
