import { expect } from '@open-wc/testing';
import { PROBE, TURN, TURNS } from '../../../../../../engine/graphics/webgpu/gi/probes/layouts.ts';
import { readBuffer } from '../../../../../../engine/graphics/webgpu/device/readback.ts';
import { expectConsole } from '../../../../../support/console.js';
import {
  camera,
  converge,
  matte,
  meanBrightness,
  mountLit,
  NO_SKY,
  reported,
  room,
} from '../../../../../support/gi.js';
import { dice } from '../../../../../support/random.js';
import { devices } from '../../../../../support/scene.js';

// As in records.wgsl.
const [NEW, LIVE, DEAD] = [1, 2, 3];
const [UNIFORM, GUIDED] = [1, 2];
// As in schedule.wgsl.
const LEAST_GUIDING_HISTORY = 380;

const LAMP = '<meep-light position="0.3 2.2 0" intensity="10"></meep-light>';
const INSIDE = camera('1 1.5 1.5', '-1 1.2 -2', 80);
const small = (gi = '') => ({
  attributes: NO_SKY,
  size: [32, 24],
  gi: `spacing="1" ray-budget="16384" tracer="triangles" ${gi}`,
});

const volumeOf = (gi) => gi.link.light.probes.volume;

async function recordsOf(buffer, first, layout, count) {
  const bytes = await readBuffer(devices.at(-1), buffer);
  return Array.from({ length: count }, (_, i) => {
    const at = 4 * (first + i * layout.length);
    return { words: new Uint32Array(bytes, at, layout.length), floats: new Float32Array(bytes, at, layout.length) };
  });
}

async function probesOf(gi) {
  const { pool } = volumeOf(gi).store;
  const records = await recordsOf(pool.probes, 0, PROBE, pool.capacity);
  return records.map(({ words, floats }) => ({
    state: words[PROBE.state],
    cell: words[PROBE.cell],
    history: floats[PROBE.history],
    needsSurvey: words[PROBE.needsSurvey],
  }));
}

/** Of the last frame, those that updated a living probe. */
async function turnsOf(gi) {
  const records = await recordsOf(volumeOf(gi).passes.batch.turns, TURNS.list, TURN, gi.stats.probes);
  const turns = records.map(({ words, floats }) => ({
    slot: words[TURN.slot],
    kind: words[TURN.kind],
    rays: words[TURN.rayCount],
    score: floats[TURN.score],
    position: [...floats.subarray(TURN.position, TURN.position + 3)],
  }));
  return turns.filter(({ kind }) => kind === UNIFORM || kind === GUIDED);
}

const share = (items, test) => items.filter(test).length / items.length;

describe('[slow] the probes', () => {
  it('tell a change from noise by one z-score, guide four turns in five, and trace ever fewer rays', async () => {
    const { scene, gi } = await mountLit(room([4, 3, 4], 0.2) + LAMP + INSIDE, small());
    const frames = [];
    do {
      const before = await probesOf(gi);
      await scene.step();
      const turns = gi.stats.rays && (await turnsOf(gi)).map((turn) => ({ ...turn, probe: before[turn.slot] }));
      if (turns) frames.push({ rays: gi.stats.rays, turns });
    } while (!gi.converged && scene.stats.frames < 200);
    // The bounces build up before these.
    const still = frames.slice(-4).flatMap(({ turns }) => turns);
    expect(
      reported(
        'still turns with a score over 3',
        share(still, ({ score }) => score > 3),
      ),
    ).to.be.below(0.03);
    expect(share(still, ({ score }) => score > 5)).to.be.below(0.005);
    // The rest are always surveyed, and how many they are depends on which thread wins a tie for a turn.
    const settled = still.filter(({ probe }) => probe.history >= LEAST_GUIDING_HISTORY && !probe.needsSurvey);
    expect(settled.length).to.be.above(still.length / 2);
    expect(share(settled, ({ kind }) => kind === GUIDED)).to.be.within(0.7, 0.9);
    expect(Math.min(...still.map(({ rays }) => rays))).to.be.at.least(16);
    expect(gi.converged).to.equal(true);
    expect(frames.at(-1).rays).to.be.below(16384 / 2);

    scene.querySelector('meep-light').intensity = 40;
    await scene.step();
    // Those in and behind the walls see no change.
    const inRoom = (await turnsOf(gi)).filter(
      ({ position: [x, y, z] }) => Math.max(Math.abs(x), Math.abs(z)) < 2 && y > 0 && y < 3,
    );
    const noticed = share(inRoom, ({ score }) => score > 3);
    expect(reported(`of ${inRoom.length} changed turns, with a score over 3`, noticed)).to.be.above(0.75);
  });

  it('agree with rays from the surface itself, so guiding adds no bias', async () => {
    const spot =
      '<meep-light type="spot" position="0 2 0" direction="1 -0.3 -0.3" angle="15" intensity="60"></meep-light>';
    const lit = await mountLit(room([4, 3, 4], 0.2, matte(0.5)) + spot + camera('0 1.5 0', '-2 1.5 0', 20), small());
    await converge(lit, 200);
    const [, irradiance] = await lit.gi.irradianceAt([-2, 1.5, 0], [1, 0, 0]);
    // The nearest probes stand up to a metre nearer to the bright patch.
    expect((await meanBrightness(lit.scene)) / ((0.5 * irradiance) / Math.PI)).to.be.within(0.92, 1.25);
  });

  it('die deep in a solid, and live among the backs of two-sided walls', async () => {
    const faces = [
      ['0 3 0', '0 0 0'],
      ['0 0 0', '180 0 0'],
      ['2 1.5 0', '0 0 -90'],
      ['-2 1.5 0', '0 0 90'],
      ['0 1.5 2', '90 0 0'],
      ['0 1.5 -2', '-90 0 0'],
    ];
    const walls = faces.map(
      ([position, rotation]) =>
        `<meep-plane position="${position}" rotation="${rotation}" size="4 4" ${matte()}></meep-plane>`,
    );
    const brightness = [];
    for (const shell of [walls.join(''), room([4, 3, 4], 1.5)]) {
      const { scene, gi } = await mountLit(shell + LAMP + INSIDE, small());
      await scene.step(30);
      brightness.push(await meanBrightness(scene));
      const dead = (await probesOf(gi)).filter(({ state }) => state === DEAD).length;
      expect(dead > 0).to.equal(shell.includes('meep-box'));
      scene.remove();
    }
    expect(brightness[0] / brightness[1]).to.be.closeTo(1, 0.06);
  });

  it('do not go to and fro at walls that a distance field thickens, which would keep them from rest', async () => {
    // These sheets use up the bricks, which leaves a field that is coarser than the probes.
    expectConsole(/has used all \d+ bricks/);
    const { vector } = dice(3);
    const sheet = () =>
      `<meep-box position="${vector(-1, 1)}" rotation="${vector(0, 360)}" size="12 0.01 12"></meep-box>`;
    const { scene, gi } = await mountLit(Array.from({ length: 12 }, sheet).join('') + camera('0 0 2.25', '0 0 0', 60), {
      gi: 'spacing="0.25" cascades="1" ray-budget="131072" tracer="sdf"',
      size: [32, 24],
    });
    const restarts = new Map();
    for (let frame = 0, before = []; frame < 32; frame++) {
      await scene.step();
      const probes = await probesOf(gi);
      const restarted = probes.filter(({ state }, slot) => state === NEW && before[slot]?.state === LIVE);
      for (const { cell } of restarted) restarts.set(cell, (restarts.get(cell) ?? 0) + 1);
      before = probes;
    }
    expect(Math.max(...restarts.values())).to.equal(1);
  });

  it('keep their history when the windows scroll', async () => {
    const lit = await mountLit(`<meep-plane size="200 200"></meep-plane>${camera('0 2 0', '0 0 -3')}`, {
      ...small('cascades="1"'),
      attributes: '',
    });
    await lit.scene.step(16);
    const before = await probesOf(lit.gi);
    lit.scene.querySelector('meep-camera').position = '3 2 0';
    await lit.scene.step();
    const after = await probesOf(lit.gi);
    const old = before.flatMap((probe, slot) => (probe.state === LIVE ? [[probe, after[slot]]] : []));
    const kept = share(old, ([a, b]) => b.state === LIVE && b.cell === a.cell && b.history >= 0.5 * a.history);
    expect(kept).to.be.within(0.75, 0.999);
  });
});
