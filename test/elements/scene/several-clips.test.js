import { expect } from '@open-wc/testing';
import { expectClose } from '../../support/close.js';
import { expectConsole } from '../../support/console.js';
import { fixtureUrl, squareModel } from '../../support/gltf.js';
import { twoPanels } from '../../support/parts.js';
import { animate } from '../../support/rigs.js';
import { mountScene, record } from '../../support/scene.js';

/** `short` lifts the left panel and `long` the right one, each by a metre a second. `sink` lowers the left one. */
async function mountClips(attributes, properties = {}) {
  const file = twoPanels();
  animate(file, 'sink', [0, 'translation', [0, 0.5], [0, -1, 0, 0, -1, 0]]);
  animate(file, 'short', [0, 'translation', [0, 1], [0, 0, 0, 0, 1, 0]]);
  animate(file, 'long', [1, 'translation', [0, 2.5], [0, 0, 0, 0, 2.5, 0]]);
  const nodes = '<meep-node name="Left"></meep-node><meep-node name="Right"></meep-node>';
  const scene = await mountScene(
    `<meep-model src="${file.url()}" fade="0" ${attributes}>${nodes}</meep-model>`,
    '',
    [8, 8],
  );
  const model = Object.assign(scene.firstElementChild, properties);
  const heights = () => [...model.children].map(({ worldPosition }) => worldPosition[1]);
  return { scene, model, expectHeights: (...expected) => expectClose(heights(), expected, 1e-6) };
}

describe('<meep-model> with several animations', () => {
  it('raises both cubes of a file that has a clip for each', async () => {
    const scene = await mountScene(
      `<meep-model src="${fixtureUrl('faults/two-clips.gltf')}" animation="*"></meep-model>`,
    );
    const { bounds } = scene.firstElementChild;
    await scene.step(1, 0.5);
    expect(scene.firstElementChild.bounds[1]).to.be.above(bounds[1] + 0.1);
  });

  it('loops each at its own length, and tells the time of the longest', async () => {
    const { scene, model, expectHeights } = await mountClips('animation="*"');
    await scene.step(1, 1.25);
    expectHeights(0.25, 1.25);
    await scene.step(1, 1.5);
    expectHeights(0.75, 0.25);
    expect(model.currentTime).to.be.closeTo(0.25, 1e-9);
    model.currentTime = 2.25;
    expectHeights(0.25, 2.25);
  });

  it('ends once, with the longest, and runs back the way that it came', async () => {
    const { scene, model, expectHeights } = await mountClips('loop="off"', { animation: ['long', 'short'] });
    const ends = record(model, 'ended');
    await scene.step(2, 1);
    expectHeights(1, 2);
    expect(ends.length).to.equal(0);
    await scene.step(2, 1);
    expect([ends.length, model.currentTime]).to.deep.equal([1, 2.5]);
    model.speed = -1;
    await scene.step(1, 1);
    expectHeights(1, 1.5);
    await scene.step(1, 1);
    expectHeights(0.5, 0.5);
  });

  it('lets each finish its round when `loop` is turned off', async () => {
    const { scene, model, expectHeights } = await mountClips('animation="*"');
    const ends = record(model, 'ended');
    await scene.step(1, 2.25);
    model.loop = false;
    await scene.step(1, 0.5);
    expectHeights(0.75, 2.5);
    expect(ends.length).to.equal(0);
    await scene.step(1, 0.5);
    expect(ends.length).to.equal(1);
  });

  it('gives a shared channel to the later name, and fades between sets', async () => {
    const { scene, model, expectHeights } = await mountClips('', { animation: ['short', ' sink '] });
    expect(model.animation).to.deep.equal(['short', 'sink']);
    expectHeights(-1, 0);
    Object.assign(model, { fade: 1, animation: ['sink', 'short', 'long'] });
    await scene.step(1, 0.5);
    expectHeights(-0.25, 0.25);
    Object.assign(model, { fade: 0, animation: [] });
    expectHeights(0, 0);
  });

  it('gives one error for a bad list, and plays on', async () => {
    expectConsole(/animation=/);
    const { scene, model, expectHeights } = await mountClips('animation="long"');
    const errors = record(scene, 'meep-error');
    model.animation = ['short', 'nope', 'nor'];
    model.animation = ['short', {}];
    await scene.step(1, 0.5);
    expectHeights(0, 0.5);
    expect(errors.length).to.equal(2);
    expect(errors[0].message).to.contain('animation="nope": the model has no such animation; expected one of');
    expect(errors[1].message).to.contain('expected a name, or an array of names');
  });

  it('takes `*` on a model with no animations', async () => {
    const errors = record(document, 'meep-error');
    await mountScene(`<meep-model src="${squareModel().url()}" animation="*"></meep-model>`, '', [8, 8]);
    expect(errors).to.deep.equal([]);
  });
});
