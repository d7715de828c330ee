import { expect } from '@open-wc/testing';
import { POOL, LIVE } from '../../../../../engine/graphics/probes/cpu/probe-table.ts';
import { ProbePool } from '../../../../../engine/graphics/probes/cpu/probe-pool.ts';
import { ProbeVolume } from '../../../../../engine/graphics/probes/cpu/probe-volume.ts';
import { IN_VIEW, NEARBY } from '../../../../../engine/graphics/probes/cpu/job.ts';
import { MOST_TRIANGLES } from '../../../../../engine/graphics/probes/cpu/scene-feed.ts';
import { poolOf, setOf } from '../../../../../engine/graphics/probes/cpu/sets.ts';
import { DEFAULT_GI_SETTINGS } from '../../../../../engine/graphics/probes/settings.ts';
import { World } from '../../../../../engine/world/world.ts';
import { expectClose } from '../../../../support/close.js';
import '../../../../support/console.js';
import { box, CUBE } from '../../../rays/geometry.js';
import { grey, lambert, NO_SKY, put, putRoom, shine, sightFrom, skyOf } from './worlds.js';

const { Worker: RealWorker } = window;
const BUDGET = 8192;

describe('probes that one worker traces', function () {
  testWith.call(this, 2, 1);
});
describe('[slow] probes that four workers trace', function () {
  testWith.call(this, 8, 4);
});

function testWith(cores, workerCount) {
  this.timeout(20_000);
  let world, volume, around, reports, workers;

  function open() {
    const opened = new ProbeVolume(world, async () => null);
    opened.settings = { ...DEFAULT_GI_SETTINGS, spacing: 1 };
    opened.reported.listen((level, message) => reports.push(`${level}: ${message}`));
    return opened;
  }

  beforeEach(() => {
    Object.defineProperty(navigator, 'hardwareConcurrency', { value: cores, configurable: true });
    [world, reports, workers] = [new World(), [], []];
    volume = open();
    around = { sight: sightFrom([0, 0, 1]), sky: NO_SKY };
    window.Worker = class extends RealWorker {
      constructor(...args) {
        super(...args);
        workers.push(this);
      }
      terminate() {
        this.ended = true;
        super.terminate();
      }
    };
  });
  afterEach(() => {
    volume.dispose();
    window.Worker = RealWorker;
    delete navigator.hardwareConcurrency;
  });

  async function round(budget = BUDGET) {
    const before = volume.rays;
    volume.follow(around, true);
    volume.allow(budget);
    await volume.idle();
    expect(volume.rays - before).to.be.at.most(budget);
    return volume.rays - before;
  }

  async function settle() {
    for (let rounds = 0; rounds < 100; rounds++) if (!(await round(65536)) && volume.settled) return;
    expect.fail('It did not settle.');
  }

  /** The mean red radiance around each live probe in view. */
  function inView() {
    const { pool } = volume;
    const slots = Array.from({ length: pool.table.used }, (_, slot) => slot);
    const seen = slots.filter((slot) => pool.reasonFor(slot) === IN_VIEW && pool.table.stateOf(slot) === LIVE);
    const inside = seen.filter((slot) => {
      const position = [];
      pool.table.positionOf(position, slot);
      return position.every((metres) => Math.abs(metres) < 1.5);
    });
    return inside.map((slot) => pool.light.shown[27 * slot]);
  }
  const meanInView = () => inView().reduce((sum, value, _, all) => sum + value / all.length, 0);
  const glowingRoom = () => putRoom(world, [3, 3, 3], 0.2, lambert(0.5, { emissive: grey(1) }));

  it('have all the bounces after one round, settle within their budget, and then trace nothing', async () => {
    glowingRoom();
    await round();
    expect(volume.settled).to.equal(false);
    expect(meanInView()).to.be.closeTo(2, 0.1);
    await settle();
    expect(inView().length).to.be.above(8);
    expectClose(
      inView(),
      inView().map(() => 2),
      0.15,
    );
    expect(volume.isBehind(around)).to.equal(false);
    expect(await round()).to.equal(0);
    volume.dispose();
    expect(workers.map(({ ended }) => ended)).to.deep.equal(Array(workerCount).fill(true));
  });

  it('follow a light that goes out, and a wall that opens, within a round', async () => {
    const walls = putRoom(world, [3, 3, 3], 0.2, lambert(0.5));
    const lamp = shine(world, [0, 0.5, 0], { intensity: 10 });
    around.sky = skyOf(grey(0.1));
    await settle();
    const lit = meanInView();
    lamp.dispose();
    expect(volume.isBehind(around)).to.equal(true);
    await round();
    expect(meanInView() / lit).to.be.below(0.1);
    await settle();
    expect(Math.max(...inView())).to.equal(0);
    walls[3].dispose();
    await round(2 * BUDGET);
    const early = meanInView();
    await settle();
    expect(meanInView()).to.be.above(0.005);
    expect(early / meanInView()).to.be.within(0.8, 1.2);
  });

  it('stay steady while something small moves in every round', async () => {
    putRoom(world, [3, 3, 3], 0.2, lambert(0.5));
    shine(world, [0, 0.5, 0], { intensity: 10 });
    const { node } = put(world, box(0.05, 0.05, 0.05), lambert(0.5), { position: [20, 0, 0] });
    await settle();
    const [before, changes] = [inView(), []];
    for (let i = 0; i < 6; i++) {
      node.position = [20, i / 100, 0];
      expect(await round()).to.be.above(0);
      changes.push(...inView().map((value, k) => value / before[k] - 1));
    }
    // A probe believes in noise of three standard deviations, so one in some hundreds strays by a tenth for a turn.
    expect(Math.hypot(...changes) / Math.sqrt(changes.length)).to.be.below(0.035);
  });

  it('go on after their worker has died', async () => {
    glowingRoom();
    await round();
    for (const worker of workers) worker.dispatchEvent(new ErrorEvent('error', { message: 'gone' }));
    await settle();
    expect(meanInView()).to.be.closeTo(2, 0.05);
    expect(reports).to.deep.equal([]);
  });

  it('are traced on the page, with a warning, where workers are forbidden', async () => {
    window.Worker = function () {
      throw new Error('the policy forbids it');
    };
    glowingRoom();
    volume.follow(around, true);
    expectClose(await volume.irradianceAt([0, 0, 0], [0, 1, 0]), grey(2 * Math.PI), 0.2);
    await round();
    expect(meanInView()).to.be.closeTo(2, 0.1);
    expect(reports.join()).to.match(
      /^warning: traces on the page's thread, which is slow: .*the policy forbids it\)\.$/,
    );
  });

  it('go on there when no further worker can start, in the midst of an edit', async () => {
    glowingRoom();
    await round();
    await round();
    window.Worker = function () {
      throw new Error('there is no memory');
    };
    workers[0].dispatchEvent(new ErrorEvent('error', { message: 'gone' }));
    for (let i = 0; i < 2000; i++) put(world, box(0.1, 0.1, 0.1 + i / 1e4), lambert(0.5), { position: [5, 0, 0] });
    await round();
    await round();
    expect(volume.failure).to.equal(null);
    expect(meanInView()).to.be.closeTo(2, 0.1);
    expect(reports.join()).to.match(/^warning: traces on the page's thread.*there is no memory\)\.$/);
  });

  it('leave out a mesh that is too large, with one warning, and light the rest', async () => {
    glowingRoom();
    const primitives = [{ ...CUBE.primitives[0], indices: new Uint8Array(3 * (MOST_TRIANGLES + 1)) }];
    put(world, { ...CUBE, primitives }, lambert(0), { position: [5, 0, 0] });
    await round();
    await round();
    expect(meanInView()).to.be.closeTo(2, 0.1);
    expect(reports.join()).to.match(/^warning: leaves out some bodies: [^:]* 6,000,000 triangles\.$/);
  });

  it('reject a question, and end their round, when they are disposed of', async () => {
    glowingRoom();
    const rounds = round();
    const answers = [0, 1].map(() => volume.irradianceAt([0, 0, 0], [0, 1, 0]).catch(({ message }) => message));
    volume.dispose();
    await rounds;
    expect(await Promise.all(answers)).to.deep.equal(Array(2).fill('it was turned off before it could answer'));
  });

  it('come back from a set as they were, and are added to only where the camera finds none', async () => {
    putRoom(world, [3, 3, 3], 0.2, lambert(0.5));
    putRoom(world, [3, 3, 3], 0.2, lambert(0.5), [9, 0, 0]);
    put(world, box(0.5, 0.05, 0.5), lambert(0, { emissive: grey(20) }), { position: [0, 1.4, 0] });
    await settle();
    const set = await setOf(volume.pool);
    expect(Math.max(...set.emitted)).to.be.above(0.1);
    for (const [eye, traces] of [
      [[0, 0, 1], false],
      [[9, 0, 1], true],
    ]) {
      volume.dispose();
      volume = open();
      around.sight = sightFrom(eye);
      volume.adopt(await poolOf(set, eye), around, false);
      expect(volume.settled).to.equal(true);
      const again = await setOf(volume.pool);
      for (const name of ['points', 'shifts', 'alive', 'rough', 'depths', 'emitted'])
        expect(again[name], name).to.deep.equal(set[name]);
      expectClose([...again.harmonics], [...set.harmonics], 1e-5);
      expect((await round()) > 0).to.equal(traces);
    }
  });

  it('give a full pool to the picture first, and never take a probe from it', () => {
    const pool = new ProbePool(1);
    const windows = [{ spacing: 1, middle: [0, 0, 0], first: [-16, -16, -16] }];
    const want = (first, count, reason) =>
      pool.want(
        Int32Array.from({ length: count }, (_, i) => 4 * (first + i) + reason),
        windows,
      );
    const held = (first, count) => pool.table.grid.subarray(first, first + count).filter(Boolean).length;
    pool.table.moveTo(windows);
    want(0, POOL - 100, IN_VIEW);
    want(POOL, 300, NEARBY);
    expect(held(POOL, 300)).to.equal(100);
    want(POOL + 300, 300, IN_VIEW);
    expect([held(0, POOL), held(POOL, 300), held(POOL + 300, 300)]).to.deep.equal([POOL - 100, 0, 100]);
  });
}
