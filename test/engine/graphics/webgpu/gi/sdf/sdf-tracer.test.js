import { expect } from '@open-wc/testing';
import { expectConsole } from '../../../../../support/console.js';
import {
  camera,
  converge,
  linear,
  matte,
  meanBrightness,
  mountLit,
  reported,
  room,
} from '../../../../../support/gi.js';
import { squareModel } from '../../../../../support/gltf.js';
import { flagModel } from '../../../../../support/rigs.js';
import { colorAt, mountScene } from '../../../../../support/scene.js';

// The sky is the only light, and all is matte, so that the tests share their shaders.
const MATTE = {
  doubleSided: true,
  pbrMetallicRoughness: { baseColorFactor: [0.7, 0.7, 0.7, 1], metallicFactor: 0 },
  extensions: { KHR_materials_specular: { specularFactor: 0 } },
};
const ROOM = `${camera('0.6 1 0.9', '-0.5 0.5 -1', 80)}${room([2.4, 2, 2.4], 0.2)}`;
const FLOOR = `${camera('0 3 4', '0 0 0')}<meep-box position="0 -0.1 0" size="6 0.2 6" ${matte()}></meep-box>`;

const model = (url, attributes = '') => `<meep-model src="${url}" ${attributes}></meep-model>`;
/** A mesh that lies on the walls of `ROOM`, and at an `x` of 0 covers it. */
const lid = (x, attributes = '') =>
  model(squareModel(MATTE).url(), `position="${x} 2 0" rotation="90 0 0" scale="1.4" ${attributes}`);

const mountSmall = (content, tracer = 'sdf') =>
  mountLit(content, {
    gi: `tracer="${tracer}" spacing="0.6" ray-budget="16384"`,
    attributes: 'sky="white"',
    size: [24, 16],
  });

const tracersOf = (gi) => gi.link.light.probes.tracers;
const ceilingOf = (scene) => scene.querySelectorAll('meep-box')[3];

/** Steps until all is built, and returns the fields, bricks and cards. */
async function built({ scene, gi }) {
  for (let frames = 0; !frames || tracersOf(gi).busy; frames++) {
    expect(frames).to.be.below(20);
    await scene.step();
  }
  expect(gi.stats.tracer).to.equal('sdf');
  return tracersOf(gi).sdf.scene;
}

describe('[slow] tracer="sdf"', () => {
  it('takes over from triangles at rest, and hands back, without a flash', async () => {
    const lit = await mountSmall(ROOM + lid(1.4), 'triangles');
    const { scene, gi } = lit;
    ceilingOf(scene).remove();
    await converge(lit, 40);
    const before = await meanBrightness(scene);
    // What `auto` wants is timed, so it is set here.
    const trial = (tracersOf(gi).trial = { wanted: 'triangles', record() {} });
    gi.tracer = 'auto';
    const levels = [before];
    for (const tracer of ['sdf', 'triangles']) {
      await scene.step();
      trial.wanted = tracer;
      for (let frame = 0; frame < 12; frame++) {
        if (gi.stats.tracer !== tracer) expect(gi.converged).to.equal(false);
        await scene.step();
        levels.push(await meanBrightness(scene));
      }
      expect(gi.stats.tracer).to.equal(tracer);
    }
    const steps = levels.slice(1).map((level, i) => Math.abs(level / levels[i] - 1));
    expect(reported('the most that the picture changes in a frame', Math.max(...steps))).to.be.below(0.04);
    // Voxels of 7.5 cm narrow the opening by about as much.
    for (const level of levels) expect(level / before).to.be.closeTo(1, 0.08);
    expect(tracersOf(gi).sdf).to.equal(null);
  });

  it('keeps the warnings of a trial to itself, unless it wins', async () => {
    const lit = await mountSmall(FLOOR, 'triangles');
    const { scene, gi } = lit;
    await scene.step();
    const trial = (tracersOf(gi).trial = { record() {} });
    const warnings = [];
    gi.addEventListener('meep-warning', ({ message }) => warnings.push(message));
    gi.tracer = 'auto';
    for (const winner of ['triangles', 'sdf']) {
      Object.assign(trial, { trying: true, wanted: 'sdf' });
      (await built(lit)).warned.emit(`has no room before ${winner} wins.`);
      await scene.step();
      expect(warnings).to.eql([]);
      if (winner === 'sdf') expectConsole(/no room before sdf wins/);
      Object.assign(trial, { trying: false, wanted: winner });
      gi.intensity += 1;
      await scene.step();
    }
    expect(warnings).to.eql(['<probe-gi> has no room before sdf wins.']);
  });

  it('lets no light in while the field of a new mesh is built, and all of it with gi="off"', async () => {
    const lit = await mountSmall(ROOM + lid(0, 'hidden'));
    const { scene, gi } = lit;
    const roof = scene.querySelector('meep-model');
    const { sdfs } = await built(lit);
    // The probes start from the sky's light.
    await scene.step(4);
    ceilingOf(scene).remove();
    roof.hidden = false;
    const tracers = [];
    for (let frame = 0; frame < 5; frame++) {
      await scene.step();
      tracers.push(gi.stats.tracer);
      expect(await meanBrightness(scene), `in frame ${frame}`).to.be.below(0.002);
    }
    expect([tracers[0], tracers.at(-1)]).to.eql(['triangles', 'sdf']);

    roof.setAttribute('gi', 'off');
    await scene.step(8);
    expect(sdfs.stats).to.include({ sdfs: 0, instances: 5 });
    expect(gi.stats.tracer).to.equal('sdf');
    expect(await meanBrightness(scene)).to.be.above(0.1);
  });

  it('builds nothing again for an instance that changes or is replaced, and frees what is removed', async () => {
    const url = squareModel(MATTE).url();
    const lit = await mountSmall(`${FLOOR}${model(url, 'position="0 1 0"')}${model(url, 'hidden')}`);
    const { scene } = lit;
    const [first, second] = scene.querySelectorAll('meep-model');
    const { sdfs, bricks, cards } = await built(lit);
    const [{ capturedSoFar }, bricksBefore] = [cards.stats, bricks.stats.bricks];
    for (const edit of [
      () => Object.assign(first, { position: [1, 1, 0], rotation: [0, 30, 0] }),
      () => (first.scale = 0.8),
      () => first.setAttribute('shadows', 'off'),
      () => first.replaceWith(Object.assign(second, { hidden: false })),
    ]) {
      edit();
      await scene.step();
      expect(lit.gi.stats.tracer).to.equal('sdf');
      expect(sdfs.stats).to.include({ sdfs: 1, instances: 2, builds: 1 });
      expect(cards.stats.capturedSoFar).to.equal(capturedSoFar);
    }
    second.remove();
    await built(lit);
    expect(sdfs.stats).to.include({ sdfs: 0, instances: 1 });
    expect(cards.stats).to.include({ sets: 0, pages: 0 });
    expect(bricks.stats.bricks).to.be.below(bricksBefore);

    const bytes = scene.stats.gpuBytes;
    scene.view = 'bricks';
    await scene.ready;
    expect(scene.stats.gpuBytes, 'with a view of the same bricks').to.be.closeTo(bytes, 1e5);
  });

  it('gives animated copies of a skinned model one field, in the bind pose', async () => {
    const url = flagModel(MATTE).url();
    const flags = ['slide', 'push', 'push'].map((name, i) => model(url, `position="0 1 ${-i}" animation="${name}"`));
    const lit = await mountSmall(FLOOR + flags.join(''));
    const { sdfs, bricks, cards } = await built(lit);
    const [{ filledSoFar }, { capturedSoFar }] = [bricks.stats, cards.stats];
    await lit.scene.step(6, 0.13);
    expect(lit.gi.stats.tracer).to.equal('sdf');
    expect(sdfs.stats).to.include({ sdfs: 1, instances: 4, builds: 1 });
    expect([bricks.stats.filledSoFar, cards.stats.capturedSoFar]).to.eql([filledSoFar, capturedSoFar]);
    for (const slot of [1, 2, 3]) {
      const [left, , back, right, , front] = sdfs.boundsOf(slot);
      expect([right - left, front - back]).to.eql([2, 0]);
    }
  });

  it('warns once when its bricks run out, and still keeps the light out', async () => {
    const warnings = expectConsole(/<probe-gi>.* bricks/);
    const lit = await mountSmall(ROOM);
    const { bricks } = await built(lit);
    bricks.pool.capacity = 1024;
    lit.scene.insertAdjacentHTML('beforeend', `<meep-box position="0 -0.3 0" size="20 0.2 20" ${matte()}></meep-box>`);
    await built(lit);
    await lit.scene.step(4);
    expect(bricks.stats.bricks).to.be.at.most(1024);
    expect(bricks.stats.cascades).to.be.above(1);
    expect(warnings()).to.have.length(1);
    expect(await meanBrightness(lit.scene)).to.be.below(0.002);
  });
});

describe('the views of the field', () => {
  it('show bricks and cards without a <probe-gi>, as soon as the scene is ready', async () => {
    const red = { ...MATTE, pbrMetallicRoughness: { baseColorFactor: [0.8, 0, 0, 1], metallicFactor: 0 } };
    const scene = await mountScene(
      `${camera('0 0 4', '0 0 0', 50)}${model(squareModel(red).url(), 'position="-1.1 0 0"')}
      <meep-box position="1.1 0 0" color="${linear(0, 0.8, 0)}"></meep-box>`,
      'view="cards"',
    );
    const colors = async () => {
      const picture = await scene.capture();
      return [colorAt(picture, 0.28), colorAt(picture, 0.74), colorAt(picture, 0.5, 0.05)];
    };
    const [mesh, box, sky] = await colors();
    expect(mesh[0]).to.be.above(Math.max(0.3, 5 * mesh[1]));
    expect(box[1]).to.be.above(Math.max(0.3, 5 * box[0]));
    expect(Math.max(...sky)).to.be.below(0.12);

    scene.view = 'bricks';
    await scene.ready;
    const [left, right] = await colors();
    expect(Math.min(left[0], right[0])).to.be.above(0.2);
    expect(left[1] / left[0], 'the hue of one cascade').to.be.closeTo(right[1] / right[0], 0.01);
  });
});
