import { expect } from '@open-wc/testing';
import { KIT_TAGS } from '../../../elements/base/define.ts';
import { ALL_TAGS } from '../../../elements/base/tag-advice.ts';
import { KIT_PREFIX } from '../../../elements/base/unknown-tags.ts';
import '../../../elements/viewer.ts';
import { expectConsole } from '../../support/console.js';

describe('a page with the viewer alone', () => {
  it('has no sound until the rest of the kit joins it, and is told which tags it lacks', async () => {
    const logged = expectConsole(/<probe-gi> is a tag of the kit, but not of the entry that was imported/);
    const holder = document.body.appendChild(document.createElement('div'));
    holder.innerHTML = '<meep-scene air="off"><probe-gi hidden></probe-gi></meep-scene>';
    const scene = holder.firstElementChild;
    await scene.ready;
    expect(logged()).to.have.length(1);
    expect(scene.stats.voices).to.eql({ live: 0, dormant: 0 });
    const refusal = await scene.hear([0, 0, 0], [0, 0, 1]).catch(({ message }) => message);
    expect(refusal).to.contain('hear(): the audio tags are not loaded');
    const fetched = performance.getEntriesByType('resource').map(({ name }) => new URL(name).pathname);
    expect(fetched).to.include('/elements/scene/scene.ts');
    expect(fetched.filter((path) => /^\/(elements|engine)\/(audio|acoustics)\//.test(path))).to.eql([]);

    await import('../../../elements/index.ts');
    expect([...ALL_TAGS].sort()).to.eql([...KIT_TAGS.keys()].sort());
    expect(ALL_TAGS.filter((tag) => !KIT_PREFIX.test(tag))).to.eql([]);
    const level = async () => (await scene.hear([0, 0, 0], [0, 0, 20])).level;
    const withoutAir = await level();
    scene.removeAttribute('air');
    expect(await level()).to.be.below(withoutAir);
    holder.remove();
  });
});
