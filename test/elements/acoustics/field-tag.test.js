import { expect, fixtureSync } from '@open-wc/testing';
import { expectConsole } from '../../support/console.js';
import { fieldScene, IN_SMALL_ROOM, midAt, roomMarkup, SMALL_ROOM, watchWorkers } from '../../support/field-scene.js';
import { fixtureUrl } from '../../support/gltf.js';
import { record } from '../../support/scene.js';

const failureOf = (promise) =>
  promise.then(
    () => expect.fail('It did not reject.'),
    (error) => error,
  );
const nextEvent = (target, type, accept = () => true) =>
  new Promise((resolve) => target.addEventListener(type, (event) => accept(event) && resolve(event)));
const tracingBegun = (scene) =>
  nextEvent(scene, 'meep-progress', ({ phase, loaded }) => phase === 'acoustics' && loaded);

/** It takes long enough to interrupt. */
const LIVE_ROOM = roomMarkup([8, 3, 8], 0.1);

describe('<acoustic-field>', () => {
  it('holds ready, step() and renderAudio() for the whole bake, and reports its progress', async () => {
    for (const wait of [
      (scene) => scene.ready,
      (scene) => scene.step(),
      (scene) => scene.renderAudio({ duration: 0.01 }),
    ]) {
      const { scene, field } = fieldScene(SMALL_ROOM);
      const progress = record(scene, 'meep-progress');
      await wait(scene);
      const { probes, probesBaked } = field.stats;
      expect(probesBaked).to.equal(probes).and.to.be.above(0);
      const counts = progress.filter(({ phase }) => phase === 'acoustics').map(({ loaded, total }) => [loaded, total]);
      expect([counts[0], counts.at(-1)]).to.deep.equal([
        [0, probes],
        [probes, probes],
      ]);
    }
  });

  it('bakes nothing in a lazy scene until asked, and waits for models', async () => {
    const workers = watchWorkers();
    const model = `<meep-model src="${fixtureUrl('pyramid-draco.glb')}" position="2 0 2"></meep-model>`;
    const { scene, field } = fieldScene(SMALL_ROOM + model);
    await new Promise((resolve) => setTimeout(resolve, 100));
    expect(workers).to.have.length(0);
    await field.reverbAt(IN_SMALL_ROOM);
    expect(scene.querySelector('meep-model').bounds).to.not.equal(null);
    expect(field.stats.probesBaked).to.equal(field.stats.probes);
  });

  it('takes points in every form, and refuses a bad one', async () => {
    const { field } = fieldScene(SMALL_ROOM);
    const reverb = await field.reverbAt([1, 2, 3]);
    for (const point of ['1 2 3', { x: 1, y: 2, z: 3 }, Float32Array.of(1, 2, 3)])
      expect(await field.reverbAt(point)).to.deep.equal(reverb);
    for (const point of [undefined, [1, 2], [1, NaN, 3], 'here']) {
      expect(await failureOf(field.reverbAt(point))).to.be.instanceOf(TypeError);
      expect((await failureOf(field.impulseResponse(point))).message).to.match(
        /impulseResponse\(\) point=.*three numbers/,
      );
    }
  });

  it('gives a stereo response where it rings, and silence elsewhere', async () => {
    const { field } = fieldScene(SMALL_ROOM);
    const response = await field.impulseResponse(IN_SMALL_ROOM);
    expect(response.numberOfChannels).to.equal(2);
    expect(response.getChannelData(0).some(Boolean)).to.equal(true);
    expect((await field.impulseResponse([0, 500, 0])).getChannelData(0).some(Boolean)).to.equal(false);
  });

  it('refuses too many probes at once, names a spacing that fits, and goes on as it was', async () => {
    expectConsole(/limit of 20000 probes|expected/);
    const { scene, field } = fieldScene(SMALL_ROOM, 'spacing="0.001"');
    const errors = record(scene, 'meep-error');
    expect(await midAt(field, IN_SMALL_ROOM)).to.be.above(0);
    expect(errors.map(({ message }) => /A spacing of [\d.]+ m would fit\.$/.test(message))).to.deep.equal([true]);
    field.spacing = 1;
    await scene.ready;
    const { stats } = field;
    field.bounds = '-1000 -1000 -1000 1000 1000 1000';
    expect(errors).to.have.length(2);
    for (const bad of [{ bounds: '0 0 0 1 0 1' }, { spacing: 0 }, { rays: 1e6 }, { wet: -1 }])
      Object.assign(field, bad);
    expect(errors).to.have.length(6);
    await scene.ready;
    expect(field.stats).to.deep.equal(stats);
  });

  it('falls back when the scene outgrows its spacing', async () => {
    const errors = expectConsole(/would fit/);
    const { scene, field } = fieldScene(SMALL_ROOM, 'spacing="0.9" rays="32"');
    await scene.ready;
    scene.insertAdjacentHTML('afterbegin', '<meep-box size="28 28 28" position="40 0 0"></meep-box>');
    expect(await midAt(field, IN_SMALL_ROOM)).to.be.above(0);
    expect(errors()).to.have.length(1);
  });

  it('answers outside a scene', async () => {
    for (const field of [document.createElement('acoustic-field'), fixtureSync('<acoustic-field></acoustic-field>')]) {
      expect(await field.reverbAt([0, 0, 0])).to.equal(null);
      expect((await failureOf(field.export())).message).to.contain('not in a <meep-scene>');
    }
  });

  it('lets the last of two win, and the first take over again', async () => {
    const warnings = expectConsole(/last one added/);
    const { scene, field } = fieldScene(`${SMALL_ROOM}<acoustic-field></acoustic-field>`, 'spacing="1"');
    const first = field.previousElementSibling;
    expect(await first.reverbAt(IN_SMALL_ROOM)).to.deep.equal(await field.reverbAt(IN_SMALL_ROOM));
    expect([first.stats.probes, warnings().length]).to.deep.equal([0, 1]);
    field.remove();
    await scene.ready;
    expect(first.stats.probesBaked).to.be.above(0);
  });

  it('cancels its bake and ends its workers when it is removed, and bakes when it is put back', async () => {
    const workers = watchWorkers();
    const { scene, field } = fieldScene(LIVE_ROOM);
    const asked = field.reverbAt([2, 1, 2]);
    await tracingBegun(scene);
    const { probes } = field.stats;
    field.remove();
    expect(await asked).to.equal(null);
    await scene.ready;
    expect(workers.map(({ ended }) => ended))
      .to.have.length.above(0)
      .and.to.not.include(undefined);
    expect(field.stats.probesBaked).to.be.below(probes);
    field.rays = 16;
    scene.append(field);
    expect(await midAt(field, [2, 1, 2])).to.be.above(0.5);
  });

  it('[slow] replaces workers that crash or are killed, with the same result', async () => {
    const expected = await fieldScene(LIVE_ROOM).field.export();
    const workers = watchWorkers();
    const { scene, field } = fieldScene(LIVE_ROOM);
    const bytes = field.export();
    await tracingBegun(scene);
    // A message that it cannot understand makes it throw.
    workers[0].postMessage(null);
    await tracingBegun(scene);
    const killed = workers.length;
    for (const worker of workers) worker.terminate();
    expect(await bytes).to.deep.equal(expected);
    expect(workers.length).to.be.above(killed);
  });

  it('gives up with one error where the page forbids workers', async () => {
    const frame = fixtureSync('<iframe></iframe>');
    frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="worker-src 'none'">
      <script>errors = []; console.error = (message) => errors.push(message)</script>
      <script type="module" src="/elements/index.ts"></script>
      <meep-scene style="display: none">${SMALL_ROOM}<acoustic-field></acoustic-field></meep-scene>`;
    await nextEvent(frame, 'load');
    const field = frame.contentDocument.querySelector('acoustic-field');
    await field.parentElement.ready;
    field.previousElementSibling.acousticAbsorption = 0.5;
    expect(await field.reverbAt(IN_SMALL_ROOM)).to.equal(null);
    expect((await failureOf(field.export())).message).to.contain('worker-src blob:');
    expect([...frame.contentWindow.errors]).to.have.length(1);
    expect(frame.contentWindow.errors[0]).to.match(/could not bake.*worker-src blob:/);
  });
});
