import { expect } from '@open-wc/testing';
import { DEFAULT_MATERIAL } from '../../../../../../engine/index.ts';
import { meshOfParts } from '../../../../../../engine/world/mesh.ts';
import { Change } from '../../../../../../engine/world/change.ts';
import { boxPart } from '../../../../../support/distances.js';
import { dice } from '../../../../../support/random.js';
import { boxAround, MARGIN, useSdfs, VOXEL } from './harness.js';

const mesh = meshOfParts([boxPart(0.5), boxPart(0.2, { centre: [2, 0, 0] })]);
const ON_SURFACE = -MARGIN * VOXEL;

describe('holds on SDFs', () => {
  const at = useSdfs();
  const distanceAt = async (slot, point) => (await at.measure(slot, [point]))[0];

  it('builds one SDF for all copies, which is not usable before and announces them', async () => {
    for (let slot = 0; slot < 200; slot++) {
      at.set(slot, at.body(mesh, { position: [0, 0, 3 * slot], scale: Array(3).fill(1 + slot / 100) }));
    }
    at.step();
    expect([at.sdfs.usable, at.sdfs.busy]).to.eql([false, true]);
    expect(at.sdfs.touches(0, boxAround([0, 0, 0], 1))).to.be.false;
    await at.sdfs.settled();
    while (at.sdfs.busy) at.step();
    expect(at.sdfs.usable).to.be.true;
    expect(at.sdfs.arrived).to.have.length(200);
    expect(at.sdfs.stats).to.include({ sdfs: 1, instances: 200, builds: 1 });
    expect(await distanceAt(100, [0, 1, 300])).to.be.closeTo(ON_SURFACE, 1e-3);
    expect(at.step()).to.be.false;
    expect(at.sdfs.arrived).to.be.empty;
  });

  it('keeps it through a move, a new colour, a new origin and a swap of bodies, and frees it after', async () => {
    const body = at.set(0, at.body(mesh));
    await at.finish();
    body.node.position = [0, 5, 0];
    at.set(0, body, Change.Moved);
    expect(at.step()).to.be.true;
    expect(await distanceAt(0, [0, 5.5, 0])).to.be.closeTo(ON_SURFACE, 1e-3);
    body.materials = [{ ...DEFAULT_MATERIAL, roughness: 0.1 }];
    at.set(0, body, Change.Look);
    at.placing = { origin: [100, 0, 0], voxel: VOXEL };
    at.set(0, body, Change.Moved);
    at.step();
    expect(await distanceAt(0, [0, 5.5, 0])).to.be.closeTo(ON_SURFACE, 1e-3);
    at.set(1, at.body(mesh));
    at.sdfs.delete(0);
    at.step();
    expect([at.sdfs.usable, at.sdfs.busy]).to.eql([true, false]);
    expect(at.sdfs.stats).to.include({ sdfs: 1, instances: 1, builds: 1 });
    at.sdfs.delete(1);
    at.step();
    expect(at.sdfs.stats).to.include({ sdfs: 0, instances: 0 });
  });

  it('does nothing for a change of pose', async () => {
    const body = at.set(0, at.body(mesh));
    await at.finish();
    body.pose = { mesh: meshOfParts([boxPart(3)]) };
    at.set(0, body, Change.Moved);
    expect(at.step()).to.be.false;
    expect(at.sdfs.boundsOf(0)[4]).to.equal(0.5);
  });

  it('lends the old SDF to a copy that has grown, until a finer one is built', async () => {
    const body = at.set(0, at.body(mesh));
    await at.finish();
    body.node.scale = [4, 4, 4];
    at.set(0, body, Change.Moved);
    at.step();
    expect([at.sdfs.usable, at.sdfs.busy]).to.eql([true, true]);
    expect(await distanceAt(0, [0, 2, 0])).to.be.below(0);
    await at.finish();
    at.step();
    expect(at.sdfs.stats).to.include({ sdfs: 1, builds: 2 });
    expect(await distanceAt(0, [0, 2, 0])).to.be.closeTo(ON_SURFACE, 1e-3);
  });

  it('makes another SDF for a copy with a part of glass, and announces a copy that switches to it', async () => {
    const plain = at.set(0, at.body(mesh));
    const glazed = at.set(1, at.body(mesh, {}, [{ ...DEFAULT_MATERIAL, transmission: 1, metalness: 0 }]));
    await at.finish();
    expect([0, 1].map((slot) => at.sdfs.touches(slot, boxAround([0.5, 0, 0], 0.1)))).to.eql([true, false]);
    expect(at.sdfs.touches(1, boxAround([2.2, 0, 0], 0.1))).to.be.true;
    plain.materials = glazed.materials;
    at.set(0, plain, Change.Look);
    at.step();
    expect(at.sdfs.arrived).to.eql([0]);
  });

  it('drops a build that nobody waits for, and reuses room without a trace of what was there', async () => {
    at.set(0, at.body([boxPart(3)]));
    at.step();
    at.set(0, at.body([boxPart(1), boxPart(0.9)]));
    await at.finish();
    at.set(0, at.body([boxPart(1)]));
    await at.finish();
    expect(at.sdfs.stats).to.include({ sdfs: 1, builds: 2 });
    expect(await distanceAt(0, [0.9, 0, 0])).to.be.closeTo(0.1 + ON_SURFACE, 1e-3);
    expect(at.warnings).to.be.empty;
  });
});

describe('a full pool of SDFs', () => {
  const BYTES = 2 ** 20;
  const at = useSdfs(BYTES);

  const isFine = (slot) => at.sdfs.instances[slot].sdf.coarseness === 1;
  /** Meshes of their own, 5 m apart along x. */
  const setRow = (count) =>
    Array.from({ length: count }, (_, slot) => at.set(slot, at.body([boxPart(1)], { position: [5 * slot, 0, 0] })));
  async function settle() {
    await at.finish();
    at.step();
  }
  /** In words, of the SDFs that are held. */
  const roomTaken = () => [...at.sdfs.pool.sdfs].reduce((sum, { range }) => sum + range.count, 0);

  it('loses detail at a distance, and regains it where the eye goes, with no gap and one warning', async () => {
    setRow(12);
    await settle();
    expect([0, 11].map(isFine)).to.eql([true, false]);
    expect((await at.measure(0, [[0, 1, 0]]))[0]).to.be.closeTo(ON_SURFACE, 1e-3);
    expect((await at.measure(11, [[55, 1, 0]]))[0]).to.be.below(0);

    at.eye = [55, 0, 0];
    do {
      at.step();
      expect(at.sdfs.usable).to.be.true;
      await at.sdfs.settled();
    } while (at.sdfs.busy);
    at.step();
    expect([0, 11].map(isFine)).to.eql([false, true]);
    expect((await at.measure(11, [[55, 1, 0]]))[0]).to.be.closeTo(ON_SURFACE, 1e-3);
    expect(roomTaken()).to.be.at.most(BYTES / 4);
    expect(at.warnings).to.have.length(1);
  });

  it('gives a distant mesh its detail once a copy is near, and builds nothing for one that paces about', async () => {
    const { geometry } = setRow(12).at(-1);
    // It leaves room for the copy, which would otherwise make all three near meshes coarser.
    for (const slot of [0, 1]) at.sdfs.delete(slot);
    await settle();
    expect(isFine(11)).to.be.false;
    const copy = at.set(12, at.body(geometry, { position: [0, 0, 3] }));
    await settle();
    expect([11, 12].map(isFine)).to.eql([true, true]);

    async function moveTo(z) {
      copy.node.position = [0, 0, z];
      at.set(12, copy, Change.Moved);
      await settle();
    }
    let z = 3;
    while (isFine(12)) await moveTo((z += 0.5));
    const { builds } = at.sdfs.stats;
    for (const step of [-0.5, 0, -0.5, 0]) await moveTo(z + step);
    expect(at.sdfs.stats.builds).to.equal(builds);
  });

  it('fits and comes to rest after any edits, and is never much finer far off than near', async () => {
    const { between, integer } = dice(5);
    const spot = () => [between(-40, 40), 0, between(-40, 40)];
    for (let round = 0; round < 8; round++) {
      for (let edit = 0; edit < 12; edit++) {
        if (integer(5)) at.set(integer(24), at.body([boxPart(between(0.5, 1.2))], { position: spot() }));
        else at.sdfs.delete(integer(24));
      }
      at.eye = spot();
      expect(await at.finish()).to.be.below(60);
      at.step();
      expect(roomTaken()).to.be.at.most(BYTES / 4);
      const away = ({ middle }) => Math.hypot(...middle.map((x, axis) => x - at.eye[axis]));
      const placed = at.sdfs.instances.filter(Boolean);
      for (const near of placed) {
        for (const far of placed.filter((other) => away(other) > 4 * away(near))) {
          expect(far.sdf.coarseness).to.be.at.least(near.sdf.coarseness);
        }
      }
    }
    expect(at.warnings).to.have.length(1);
  });

  it('makes near ones coarser if it must, with one warning, and finer when there is room again', async () => {
    for (let slot = 0; slot < 12; slot++) at.set(slot, at.body([boxPart(1 + slot / 100)]));
    await at.finish();
    at.step();
    expect(at.warnings).to.have.length(1);
    expect(at.warnings[0]).to.contain('coarser');
    expect(at.sdfs.usable).to.be.true;
    expect(at.sdfs.stats.sdfs).to.equal(12);
    for (let slot = 0; slot < 12; slot++) expect((await at.measure(slot, [[0, 1, 0]]))[0]).to.be.below(0.1);
    const inside = boxAround([0, 1 - 1.5 * VOXEL, 0], 0.001);
    const { builds } = at.sdfs.stats;
    for (let slot = 1; slot < 12; slot++) at.sdfs.delete(slot);
    await at.finish();
    expect(at.sdfs.stats.builds).to.be.above(builds);
    expect(at.sdfs.touches(0, inside)).to.be.false;
    expect((await at.measure(0, [[0, 1, 0]]))[0]).to.be.closeTo(ON_SURFACE, 1e-3);
  });
});
