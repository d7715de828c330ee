import { expect } from '@open-wc/testing';
import { expectClose } from '../../support/close.js';
import { expectConsole } from '../../support/console.js';
import { squareModel } from '../../support/gltf.js';
import { animate, flagModel } from '../../support/rigs.js';
import { mountScene, record } from '../../support/scene.js';

async function mountFlag(attributes = '', content = '', file = flagModel()) {
  const scene = await mountScene('', '', [16, 16]);
  const problems = [];
  for (const type of ['meep-error', 'meep-warning'])
    scene.addEventListener(type, ({ message }) => problems.push(message));
  scene.innerHTML = `<meep-model src="${file.url()}" ${attributes}>${content}<meep-node name="Tip"></meep-node></meep-model>`;
  await scene.ready;
  const model = scene.firstElementChild;
  const tip = model.lastElementChild;
  return { scene, model, problems, expectTip: (place) => expectClose(tip.worldPosition, place, 1e-6) };
}

describe('<meep-model animation>', () => {
  it('starts at time 0, moves exactly with the steps, and loops', async () => {
    const { scene, model, expectTip } = await mountFlag('animation="slide"');
    expect(model.animations).to.deep.equal(['slide', 'push', 'lift']);
    expect(model.currentTime).to.equal(0);
    await scene.step(3, 0.1);
    expectTip([0.6, 0, 0]);
    expectClose(model.bounds, [-1, -1, 0, 1.6, 1, 0], 1e-6);
    await scene.step(1, 0.95);
    expect(model.currentTime).to.be.closeTo(0.25, 1e-9);
    model.currentTime = 0.75;
    expectTip([1.5, 0, 0]);
  });

  it('holds at speed 0 and runs backwards below it', async () => {
    const { scene, model, expectTip } = await mountFlag('animation="slide" speed="0" current-time="250ms"');
    await scene.step(1, 0.1);
    expectTip([0.5, 0, 0]);
    model.speed = -2;
    await scene.step(1, 0.25);
    expectTip([1.5, 0, 0]);
  });

  it('fires one `ended` that does not bubble, holds, and restarts when named again', async () => {
    const { scene, model, expectTip } = await mountFlag('animation="slide" loop="off" fade="0"');
    const [ends, above] = [record(model, 'ended'), record(scene, 'ended')];
    await scene.step(9, 0.1);
    expect(ends.length).to.equal(0);
    await scene.step(1, 0.1);
    expect(ends.length).to.equal(1);
    await scene.step(2, 0.1);
    expectTip([2, 0, 0]);
    expect([ends.length, above.length]).to.deep.equal([1, 0]);
    model.animation = 'slide';
    expectTip([0, 0, 0]);
    model.speed = -1;
    expectTip([2, 0, 0]);
    await scene.step(2, 0.5);
    expectTip([0, 0, 0]);
    expect(ends.length).to.equal(2);
  });

  it('cross-fades from the pose as it is, and eases back to rest', async () => {
    const { scene, model, expectTip } = await mountFlag('animation="slide" fade="0.4" current-time="0.2"');
    model.animation = 'push';
    expectTip([0.4, 0, 0]);
    await scene.step(1, 0.2);
    expectTip([0.4, 0, 0.2]);
    model.removeAttribute('animation');
    expectTip([0.4, 0, 0.2]);
    await scene.step(1, 0.2);
    expectTip([0, 0, 0.4]);
    await scene.step(1, 0.2);
    expectTip([0, 0, 0]);
  });

  it('does not replay a clip that has ended when the next one loops', async () => {
    const { scene, model, expectTip } = await mountFlag('animation="slide" loop="off" fade="1"');
    model.addEventListener('ended', () => Object.assign(model, { loop: true, animation: 'push' }));
    await scene.step(3, 0.5);
    expectTip([1, 0, 0.5]);
  });

  it('keeps its time when it is moved in the page', async () => {
    const { scene, model, expectTip } = await mountFlag('animation="slide"');
    await scene.step(1, 0.25);
    scene.appendChild(document.createElement('meep-group')).append(model);
    await scene.step(1, 0.25);
    expectTip([1, 0, 0]);
  });

  it('lists the real names for an unknown one, and plays on', async () => {
    expectConsole(/no such animation/);
    const { scene, model, problems, expectTip } = await mountFlag('animation="slide"');
    model.animation = 'lifts';
    await scene.step(1, 0.5);
    expectTip([1, 0, 0]);
    model.src = squareModel(undefined, { name: 'Tip' }).url();
    await scene.ready;
    expect(problems.length).to.equal(2);
    expect(problems[0]).to.match(/animation="lifts": .* expected one of "lift", "slide", "push"/);
    expect(problems[1]).to.contain('expected a model with animations');
  });

  it('names the unnamed, reads quantised and sparse keys, and leaves out a damaged channel', async () => {
    expectConsole(/plays without a channel/);
    const file = flagModel();
    const turn = file.accessor('VEC4', Int8Array.of(0, 0, 0, 127, 0, 90, 0, 90), { normalized: true });
    const [indices, values] = [file.view(Uint8Array.of(1)), file.view(Float32Array.of(2, 0, 0))];
    const sparse = { count: 1, indices: { bufferView: indices, componentType: 5121 }, values: { bufferView: values } };
    const shift = file.add('accessors', { type: 'VEC3', componentType: 5126, count: 2, sparse });
    animate(file, undefined, [1, 'rotation', [0, 1], turn], [0, 'translation', [0, 1], shift]);
    animate(file, 'slide', [0, 'translation', [0, 1], [0, 0, 0]]);
    const { model, problems, expectTip } = await mountFlag('animation="animation_3" current-time="0.5"', '', file);
    expect(model.animations.slice(3)).to.deep.equal(['animation_3', 'slide_4']);
    expectTip([Math.SQRT1_2, 0, -Math.SQRT1_2]);
    expect(problems.join()).to.contain('animation 4 ("slide_4") plays without a channel, since it has 3 numbers');
  });

  it('is hit where it is posed, each copy by itself', async () => {
    const { scene, model } = await mountFlag('animation="slide"');
    const copy = Object.assign(document.createElement('meep-model'), { src: model.src, position: [0, 0, -1] });
    scene.append(copy);
    await scene.ready;
    const hitAt = (x) => scene.raycast([x, 0, 5], [0, 0, -1]);
    expect(hitAt(1.5)).to.equal(null);
    await scene.step(1, 0.5);
    expect(hitAt(1.5)).to.include({ node: 'Flag', distance: 5 });
    expect(hitAt(2.1)).to.equal(null);
    expectClose(copy.bounds, [-1, -1, -1, 1, 1, -1]);
  });

  it("bends with a <meep-node>'s transform and a door's, on top of the animation", async () => {
    const content =
      '<meep-node name="Tip" position="1 0 0"></meep-node><acoustic-door node="Root" slide="0 3 0" open></acoustic-door>';
    const { scene, model } = await mountFlag('animation="slide" position="10 0 0"', content);
    await scene.step(1, 0.5);
    expectClose(model.bounds, [9, 2, 0, 13, 4, 0], 1e-6);
    model.firstElementChild.position = [0, 0, 1];
    expectClose(model.bounds, [9, 2, 0, 12, 4, 1], 1e-6);
    model.replaceChildren();
    expectClose(model.bounds, [9, -1, 0, 12, 1, 0], 1e-6);
  });

  it('[slow] runs in the time of an audio rendering, and blocks sound as it is posed', async () => {
    const { scene, model } = await mountFlag('animation="lift" loop="off"');
    const heard = async () => (await scene.hear([0, 0, -2], [0, 0, 2])).transmission[1];
    expect(await heard()).to.be.below(0.5);
    await scene.renderAudio({ duration: 1 });
    expect(model.currentTime).to.be.closeTo(59 / 60, 1e-9);
    expect(await heard()).to.equal(1);
  });
});
