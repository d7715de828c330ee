import { expect } from '@open-wc/testing';
import * as vec3 from '../../../../../../engine/core/vec3.ts';
import { DEFAULT_MATERIAL } from '../../../../../../engine/graphics/materials/material.ts';
import { World } from '../../../../../../engine/world/world.ts';
import { useGpu } from '../../../../../support/compute.js';
import { dice } from '../../../../../support/random.js';
import { box, place } from '../../../../rays/geometry.js';
import { Rig } from './rig.js';

const down = (x, z) => ({ origin: [x, 3, z], direction: [0, -1, 0] });

describe('the brick clipmap', () => {
  const gpu = useGpu();
  let world, roll;
  beforeEach(() => ([world, roll] = [new World(), dice(1)]));

  const floor = (length, width) => place(world, box(length, 0.1, width), { position: [0, -0.05, 0] });
  const scatter = (count, length) =>
    Array.from({ length: count }, () => {
      const position = [roll.between(-length, length) / 2, roll.between(0, 1), roll.between(-1, 1)];
      return place(world, box(...roll.vector(0.1, 1)), { position, rotation: roll.rotation() });
    });

  async function settled(options, eye = [0, 0, 0]) {
    const rig = Object.assign(new Rig(gpu, world, options), { eye });
    await rig.settle();
    return rig;
  }

  async function expectAsAfresh(rig) {
    const fresh = await settled({}, rig.eye);
    const rays = Array.from({ length: 1000 }, (_, i) => ({
      origin: vec3.addScaled([], rig.eye, roll.vector(-1, 1), 2),
      direction: roll.direction(),
      mask: i & 1,
    }));
    const [found, expected] = [await rig.trace(rays), await fresh.trace(rays)];
    let compared = 0;
    found.forEach(({ distance, body, blocked, voxel }, i) => {
      // The two windows may be a block apart, which tells only at their edges.
      if (Math.max(voxel, expected[i].voxel) > rig.voxel) return;
      expect(distance).to.be.closeTo(expected[i].distance, 0.01);
      expect(body === expected[i].body && blocked === expected[i].blocked).to.equal(true);
      compared += Number(found[i].hit);
    });
    expect(compared).to.be.above(200);
    return fresh;
  }

  it('is usable and at rest with nothing in it, and frees all that it took', async () => {
    const rig = await settled();
    expect([rig.bricks.usable, rig.update()]).to.eql([true, false]);
    expect((await rig.trace([down(0, 0)]))[0]).to.include({ hit: false, blocked: false, startVoxel: rig.voxel });
    const { bytes } = rig.bricks.stats;
    const ground = floor(14, 14);
    await rig.settle();
    expect(rig.bricks.stats.bytes).to.be.above(bytes + 1e6);
    ground.node.parent = null;
    await rig.settle();
    expect(rig.bricks.stats.bricks).to.equal(0);
    expect(rig.bricks.stats.bytes).to.be.below(bytes + 1e6);
    const before = gpu.memory.bytes - rig.bricks.stats.bytes;
    rig.bricks.dispose();
    expect(gpu.memory.bytes).to.equal(before);
  });

  it('redoes only the bricks of a box that moves, and none for a new colour or a new origin', async () => {
    floor(10, 10);
    scatter(10, 8);
    const moved = place(world, box(0.5, 0.5, 0.5), { position: [1, 0.25, 2] });
    const rig = await settled();
    const { bricks, filledSoFar } = rig.bricks.stats;
    expect(filledSoFar).to.equal(bricks);
    moved.materials = [{ ...DEFAULT_MATERIAL, color: [1, 0, 0] }];
    rig.origin = [3, 2, 1];
    for (const body of world.bodies) rig.changes.bodies.set(body, 1);
    expect(rig.update()).to.equal(false);
    moved.node.position = [1.2, 0.25, 2];
    expect([rig.update(), rig.bricks.busy]).to.eql([true, false]);
    expect(rig.bricks.stats.filled).to.be.within(8, 36);
    expect((await rig.trace([down(0.8, 2), down(1.4, 2)])).map(({ body }) => body === moved)).to.eql([false, true]);
  });

  it('ends as if built afresh after any edits, and stays usable through them', async () => {
    floor(8, 5);
    const bodies = scatter(20, 6);
    const rig = await settled({ budget: 40 });
    const edits = [
      (body) => (body.node.position = roll.vector(-2, 2)),
      (body) => (body.node.rotation = roll.rotation()),
      (body) => (body.geometry = box(...roll.vector(0.05, 2.5))),
      (body) => (body.flags = { ...body.flags, shadows: !body.flags.shadows }),
      (body) => (body.materials = [{ ...DEFAULT_MATERIAL, transmission: roll.integer(2) }]),
      (body) => (body.node.parent = body.node.parent ? null : world),
    ];
    for (let frame = 0; frame < 60; frame++) {
      roll.pick(edits)(roll.pick(bodies));
      rig.update();
      expect(rig.bricks.usable).to.equal(true);
    }
    await rig.settle();
    expect((await expectAsAfresh(rig)).bricks.stats.bricks).to.equal(rig.bricks.stats.bricks);
  });

  it('fills only what scrolls in, under its budget, with coarser bricks standing in meanwhile', async () => {
    floor(60, 3);
    scatter(30, 50);
    const budget = 30;
    const rig = new Rig(gpu, world, { budget });
    rig.update();
    expect([rig.bricks.usable, rig.bricks.busy]).to.eql([false, true]);
    await rig.settle();
    const { bricks, filledSoFar } = rig.bricks.stats;
    rig.eye = [2, 0, 0];
    await rig.settle();
    expect(rig.bricks.stats.filledSoFar - filledSoFar).to.be.within(1, bricks / 8);

    rig.eye = [-20, 0, 0];
    rig.update();
    const rays = Array.from({ length: 200 }, () => down(roll.between(-26, -14), roll.between(-1.4, 1.4)));
    const meanwhile = await rig.trace(rays);
    expect(meanwhile.every(({ hit, blocked }) => hit && blocked)).to.equal(true);
    expect(meanwhile.some(({ voxel }) => voxel > rig.voxel)).to.equal(true);
    while (rig.bricks.busy) {
      expect(rig.bricks.usable).to.equal(true);
      expect(rig.bricks.stats.filled).to.be.below(budget + 64);
      rig.update();
    }
    expect((await rig.trace(rays)).every(({ voxel }) => voxel === rig.voxel)).to.equal(true);
    await expectAsAfresh(rig);
  });

  it('starts again for another voxel', async () => {
    floor(3, 3);
    const rig = await settled();
    rig.voxel /= 2;
    await rig.settle();
    const [{ distance, voxel }] = await rig.trace([down(0, 0)]);
    expect(distance).to.be.closeTo(3 - 0.35 * voxel, 0.005);
    expect(voxel).to.be.closeTo(rig.voxel, 1e-6);
  });

  for (const [side, capacity] of [
    [16, 900],
    [30, 2000],
  ]) {
    it(`loses detail at a distance when ${capacity} bricks are too few, warns once, and recovers`, async () => {
      const ground = floor(side, side);
      const rig = await settled({ capacity });
      expect(rig.bricks.usable).to.equal(true);
      expect(rig.bricks.stats.bricks).to.be.at.most(capacity);
      const rays = Array.from({ length: 300 }, () => down(...roll.vector(-0.49 * side, 0.49 * side)));
      const [near, far, ...rest] = await rig.trace([down(0, 0), down(7.8, 7.8), ...rays]);
      expect([near.voxel, far.voxel > rig.voxel]).to.eql([rig.voxel, true]);
      for (const { distance, voxel } of rest) expect(distance).to.be.closeTo(3, voxel);

      ground.geometry = box(side, 0.1, 0.5);
      await rig.settle();
      expect((await rig.trace([down(7.8, 0)]))[0].voxel).to.equal(rig.voxel);
      ground.geometry = box(side, 0.1, side);
      await rig.settle();
      expect(rig.warnings).to.have.length(1);
      expect(rig.warnings[0]).to.contain(`${capacity} bricks`);
    });
  }
});
