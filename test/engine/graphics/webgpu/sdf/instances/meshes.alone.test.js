import { expect } from '@open-wc/testing';
import { DEFAULT_MATERIAL, WorldNode } from '../../../../../../engine/index.ts';
import { boxPart, merged, toTriangles } from '../../../../../support/distances.js';
import { dice } from '../../../../../support/random.js';
import { boxAround, crossingOf, MARGIN, sheetPart, torusPart, useSdfs, VOXEL } from './harness.js';

const QUAD = sheetPart(1, (u, v) => [2 * u, 0, 2 * v]);
const times = (count, make) => Array.from({ length: count }, make);

describe("a mesh's SDF", () => {
  const at = useSdfs();

  /** In voxels, in order: how much too large the distance is, at points up to `reach` voxels from the part. */
  async function errorsOf(slot, body, part, reach, voxel = VOXEL) {
    const random = dice(9);
    const exact = toTriangles({ bodies: [body] });
    const points = times(200, () => {
      const [away, direction] = [random.between(0, reach * voxel), random.direction()];
      return crossingOf(body, part, random).point.map((x, axis) => x + away * direction[axis]);
    });
    const distances = await at.measure(slot, points, voxel);
    return points.map((point, i) => (distances[i] - exact(point)) / voxel + MARGIN).sort((a, b) => a - b);
  }

  /** A few points in hollow corners are further out. march.test.js shows that no ray gets through those. */
  function expectNotTooLarge(errors) {
    expect(errors.at(-5)).to.be.below(0.25);
    expect(errors.at(-1)).to.be.below(0.45);
  }

  async function expectAccurate(slot, body, part, voxel) {
    const near = await errorsOf(slot, body, part, 1, voxel);
    expect(near[0]).to.be.above(-0.4);
    expect(near[100]).to.be.closeTo(0, 0.05);
    expectNotTooLarge(near);
    const further = await errorsOf(slot, body, part, 3.6, voxel);
    expect(further[0]).to.be.above(-1.2);
    expect(further[100]).to.be.closeTo(0, 0.15);
    expectNotTooLarge(further);
    expectNotTooLarge(await errorsOf(slot, body, part, 40, voxel));
  }

  const PARTS = {
    'a quad': QUAD,
    'a room with thin walls': merged(boxPart(1), boxPart(1.05)),
    'a torus': torusPart(24, 1, 0.4),
  };
  for (const [name, part] of Object.entries(PARTS)) {
    it(`gives the distance to ${name}, turned, mirrored and scaled unevenly`, async () => {
      const body = at.set(
        0,
        at.body([part], { position: [3, 1, 2], rotation: dice(1).rotation(), scale: [2, -1, 0.7] }),
      );
      await at.finish();
      for (const voxel of [VOXEL, 4 * VOXEL]) await expectAccurate(0, body, part, voxel);
    });
  }

  it('serves a model in millimetres, and copies of other sizes', async () => {
    const part = torusPart(24, 1000, 400);
    const large = at.set(0, at.body([part], { scale: [0.001, 0.001, 0.001] }));
    const small = at.set(1, at.body(large.geometry, { scale: [0.0004, 0.0006, 0.0005] }));
    await at.finish();
    expect(at.sdfs.stats.builds).to.equal(1);
    await expectAccurate(0, large, part);
    await expectAccurate(1, small, part);
  });

  it('leaves a negative band half a voxel wide for sheets at any angle, at every level', async () => {
    const random = dice(2);
    const waves = sheetPart(40, (u, v) => [12 * u, Math.sin(5 * u) * Math.cos(4 * v), 12 * v]);
    const parent = Object.assign(new WorldNode(), { parent: at.world, scale: [1, 2, 0.6] });
    for (const [part, pose] of [
      [QUAD, { scale: [8, 1, 8], position: [0, VOXEL / 2, 0] }],
      [QUAD, { scale: [8, 1, 8], rotation: random.rotation(), parent }],
      [waves, { rotation: random.rotation() }],
      [merged(boxPart(3), boxPart(3.05)), { rotation: random.rotation() }],
    ]) {
      const body = at.set(0, at.body([part], pose));
      await at.finish();
      const crossings = times(2000, () => crossingOf(body, part, random));
      for (let voxel = VOXEL; voxel <= 64 * VOXEL; voxel *= 2) {
        // An open sheet's rim is rounded off, so the rays keep half a voxel from it.
        const inner = ({ point }) => Math.hypot(...point.map((x, i) => x - middle[i])) < Math.max(4 - voxel, 1.5);
        const bounds = at.sdfs.boundsOf(0);
        const middle = [0, 1, 2].map((i) => (bounds[i] + bounds[i + 3]) / 2);
        const chosen = (part === QUAD || part === waves ? crossings.filter(inner) : crossings).slice(0, 15);
        expect(chosen).to.have.length(15);
        expect(await at.narrowestBand(0, chosen, voxel), `at ${voxel} m`).to.be.at.least(0.5);
      }
    }
  });

  it('is bounded for a landscape 800 m wide, and still stops rays', async () => {
    const part = sheetPart(60, (u, v) => [800 * u - 400, 20 * Math.sin(9 * u) * Math.cos(7 * v), 800 * v - 400]);
    const body = at.set(0, at.body([part]));
    await at.finish();
    expect(at.sdfs.stats.bytes).to.be.below(24e6);
    const random = dice(3);
    expect(
      await at.narrowestBand(
        0,
        times(60, () => crossingOf(body, part, random)),
        VOXEL,
      ),
    ).to.be.at.least(0.5);
  });

  it('touches every box that a triangle is in, and none well away from them', async () => {
    const random = dice(4);
    const part = merged(torusPart(16, 1, 0.3), boxPart(2));
    for (const pose of [{}, { rotation: random.rotation(), scale: [-1, 0.5, 2], position: [5, 0, 1] }]) {
      const body = at.set(0, at.body([part], pose));
      await at.finish();
      const exact = toTriangles({ bodies: [body] });
      for (let i = 0; i < 400; i++) {
        const { point } = crossingOf(body, part, random);
        const half = 2 ** random.between(-10, 3);
        const beside = point.map((x) => x + random.between(-half, half));
        expect(at.sdfs.touches(0, boxAround(beside, half))).to.be.true;
        const away = point.map((x) => x + random.between(-1, 1));
        if (exact(away) > Math.sqrt(3) * (0.2 + VOXEL)) expect(at.sdfs.touches(0, boxAround(away, 0.2))).to.be.false;
      }
    }
  });

  it("[slow] is made from a cut for a very dense mesh, whose hierarchy's code is fetched only then", async () => {
    const fetched = () => performance.getEntriesByType('resource').some(({ name }) => name.includes('/lod/request'));
    performance.setResourceTimingBufferSize(1e4);
    expect(fetched()).to.be.false;
    const part = torusPart(200, 1, 0.4);
    const body = at.set(0, at.body([part]));
    await at.finish();
    expect(fetched()).to.be.true;
    expect(at.sdfs.stats.triangles).to.be.within(100, 40_000);
    await expectAccurate(0, body, part);
  });

  it('leaves out glass, lines, points and triangles without an area', async () => {
    const beside = { ...QUAD, positions: QUAD.positions.map((x, i) => (i % 3 === 1 ? 1 : x)) };
    const flat = { positions: beside.positions, indices: Uint32Array.of(0, 0, 0, 0, 3, 3) };
    const glass = { ...DEFAULT_MATERIAL, alphaMode: 'blend', opacity: 0.2 };
    at.set(0, at.body([beside, { ...beside, mode: 'lines' }, { ...beside, mode: 'points' }, flat, QUAD], {}, [glass]));
    at.set(1, at.body([flat]));
    at.set(2, at.body([]));
    at.set(3, at.body([{ positions: new Float32Array(), indices: new Uint32Array() }]));
    at.set(4, at.body([QUAD], { scale: [0, 0, 0] }));
    at.set(5, at.body([boxPart(1)], { scale: [1, 0, 1] }));
    await at.finish();
    expect(at.sdfs.usable).to.be.true;
    for (let slot = 0; slot < 5; slot++) {
      expect(at.sdfs.touches(slot, boxAround([1, 1, 1], 0.5))).to.be.false;
      expect((await at.measure(slot, [[1, 1, 1]]))[0]).to.be.at.least(3 * VOXEL);
    }
    for (const slot of [0, 5]) {
      expect((await at.measure(slot, [[0.5, VOXEL, 0.5]]))[0]).to.be.closeTo((1 - MARGIN) * VOXEL, 1e-3);
    }
    expect(at.warnings).to.be.empty;
  });
});
