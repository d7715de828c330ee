import { expect } from '@open-wc/testing';
import { ProbeBaker } from '../../../../engine/acoustics/bake/baker.ts';
import { ProbeTable } from '../../../../engine/acoustics/bake/probe-table.ts';
import { StaticBodies } from '../../../../engine/acoustics/bake/geometry/static-bodies.ts';
import { ProbeBlend } from '../../../../engine/acoustics/bake/probe-blend.ts';
import { NO_PROBES } from '../../../../engine/acoustics/probes/layout.ts';
import { RayScene } from '../../../../engine/rays/ray-scene.ts';
import { World } from '../../../../engine/world/world.ts';
import { buildLevel, roomGrid } from '../../../support/levels.js';
import { dice } from '../../../support/random.js';

describe('ProbeBaker', () => {
  const { boxes, centers } = roomGrid(4, 1);
  const world = new World();
  buildLevel(world, boxes);
  const staticBodies = new StaticBodies(world);
  staticBodies.read();
  const input = {
    bodies: staticBodies.records,
    doors: [],
    settings: { spacing: null, bounds: null, air: [0, 0, 0], rays: 64, seed: 1 },
  };

  const bakers = [];
  const bakerOf = (workers) => bakers[bakers.push(new ProbeBaker(workers)) - 1];
  afterEach(() => bakers.splice(0).forEach((baker) => baker.dispose()));

  it('gives the same bake with any number of workers, in any order', async () => {
    const [one, three] = [bakerOf(1), bakerOf(3)];
    for (const [i, baker] of [one, three].entries()) {
      await baker.place(input);
      expect(
        await baker.trace(
          () => centers[3 * i],
          () => true,
        ),
      ).to.equal(true);
    }
    expect(three.table.layout).to.deep.equal(one.table.layout);
    expect(three.table.measured).to.deep.equal(one.table.measured);
  });

  it('traces around the ear first, follows it, and stops when told', async () => {
    const baker = bakerOf(1);
    await baker.place(input);
    for (const ear of [centers[3], centers[0]]) {
      const { table } = baker;
      const due = table.select(true);
      expect(
        await baker.trace(
          () => ear,
          (traced) => !traced,
        ),
      ).to.equal(false);
      const distance = (probe) => Math.hypot(...table.pointOf(probe).map((value, axis) => value - ear[axis]));
      const ranked = due.toSorted((a, b) => distance(a) - distance(b));
      expect(table.measured[ranked[0]]).to.not.equal(undefined);
      expect(ranked.slice(24).filter((probe) => table.measured[probe])).to.deep.equal([]);
    }
  });
});

describe('ProbeBlend', () => {
  const walls = { rays: new RayScene(new World()), filter: { flag: null, ignore: [] }, hides: () => true };
  const ringing = (seconds, level) => ({
    rt60: [seconds, seconds, 0],
    level: [level, level, 0],
    early: Array(8).fill(1),
  });
  const blend = new ProbeBlend();

  function tableOf(points, reverberations) {
    const count = points.length;
    const layout = {
      ...NO_PROBES,
      count,
      positions: Float64Array.from(points.flat()),
      spacings: new Float32Array(count).fill(2),
    };
    return new ProbeTable(
      layout,
      reverberations.map((reverberation) => (reverberation === undefined ? undefined : { reverberation })),
    );
  }

  it('mixes levels as energy, and lets a dead probe shorten nothing', () => {
    const between = (...both) =>
      blend.at(
        tableOf(
          [
            [-1, 0, 0],
            [1, 0, 0],
          ],
          both,
        ),
        [0, 0, 0],
        walls,
      );
    const { rt60, level } = between(ringing(2, 1), null);
    expect([...rt60, ...level].map((value) => +value.toFixed(9))).to.deep.equal([2, 2, 0, 0.5, 0.5, 0]);
    expect(between(ringing(2, 1), undefined).level[0]).to.be.closeTo(1, 1e-9);
    expect(between(null, undefined)).to.equal(null);
    expect(between(undefined, undefined)).to.equal(undefined);
  });

  it('changes smoothly as the point moves, out to where it fades to nothing', () => {
    const roll = dice(1);
    const points = Array.from({ length: 125 }, (_, i) =>
      [i % 5, Math.floor(i / 5) % 5, Math.floor(i / 25)].map((n) => 2 * n),
    );
    const table = tableOf(
      points,
      points.map(() => ringing(roll.between(1, 2), roll.between(1, 2))),
    );
    // The first line runs through points that are equally far from eight probes.
    for (const [y, z] of [
      [3, 3],
      [2.3, 4.9],
      [0.4, 7],
    ]) {
      let last = null;
      for (let step = 0; step <= 4000; step++) {
        const now = blend.at(table, [step / 200, y, z], walls);
        if (step) expect(now?.level[0] ?? 0).to.be.closeTo(last?.level[0] ?? 0, 0.02);
        if (now && last) expect(now.rt60[0]).to.be.closeTo(last.rt60[0], 0.02);
        last = now;
      }
      expect(last).to.equal(null);
    }
  });
});
