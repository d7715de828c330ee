import { expect } from '@open-wc/testing';
import { DEFAULT_MATERIAL, WorldNode } from '../../../../../../engine/index.ts';
import { shapeTriangles } from '../../../../../../engine/world/shape-mesh.ts';
import { toShape, toTriangles } from '../../../../../support/distances.js';
import { dice } from '../../../../../support/random.js';
import { boxAround, crossingOf, MARGIN, useSdfs, VOXEL } from './harness.js';

const SOLID_MARGIN = 0.35;
const SHAPES = [
  { kind: 'box', size: [1, 0.6, 1.4] },
  { kind: 'plane', size: [1.5, 1] },
  { kind: 'sphere', radius: 0.5 },
  { kind: 'capsule', radius: 0.3, height: 1.5 },
  { kind: 'cylinder', radius: 0.4, height: 1 },
];

/** The triangles that are drawn for a shape, as a part in its own space. */
function partOf(shape) {
  const { primitive, scale } = shapeTriangles(shape);
  return { ...primitive, positions: primitive.positions.map((x, i) => x * scale[i % 3]) };
}

describe('the distance to a shape', () => {
  const at = useSdfs();
  const around = (body, random, count, reach) => {
    const part = partOf(body.geometry);
    return Array.from({ length: count }, () =>
      crossingOf(body, part, random).point.map((x) => x + random.between(-reach, reach)),
    );
  };
  const sheared = (shape, { rotation, scale }) => {
    const parent = Object.assign(new WorldNode(), { parent: at.world, scale: scale() });
    return at.body(shape, { parent, rotation: rotation() });
  };

  for (const shape of SHAPES) {
    const margin = (shape.kind === 'plane' ? MARGIN : SOLID_MARGIN) * VOXEL;

    it(`is the closed form for a ${shape.kind}, 1,000 km out`, async () => {
      const random = dice(1);
      at.placing = { origin: [1e6, 0, 0], voxel: VOXEL };
      const scale = shape.kind === 'box' || shape.kind === 'plane' ? [2, -0.7, 1.2] : [1.5, -1.5, 1.5];
      const body = at.set(3, at.body(shape, { position: [1e6 + 2, 1, 0], rotation: random.rotation(), scale }));
      await at.finish();
      const points = around(body, random, 300, 3 * VOXEL);
      const distances = await at.measure(3, points);
      points.forEach((point, i) => {
        expect(distances[i]).to.be.closeTo(toShape(body, point) - margin, 1e-4);
        expect(at.sdfs.contains(3, point)).to.equal(toShape(body, point) < 0);
      });
    });

    it(`has the right sign for a sheared ${shape.kind}, and is never too large`, async () => {
      const random = dice(2);
      const body = at.set(0, sheared(shape, random));
      await at.finish();
      const exact = toTriangles({ bodies: [{ node: body.node, geometry: { primitives: [partOf(shape)] } }] });
      const points = [...around(body, random, 150, 3 * VOXEL), ...around(body, random, 50, 3)];
      const distances = await at.measure(0, points);
      points.forEach((point, i) => {
        if (at.sdfs.contains(0, point)) expect(distances[i]).to.be.below(0);
        else expect(distances[i] + margin).to.be.within(0.3 * exact(point) - 0.005, exact(point) + 0.005);
      });
    });

    it(`touches every box that the surface of a ${shape.kind} is in, and none well away from it`, () => {
      const random = dice(3);
      const body = at.set(0, sheared(shape, random));
      for (const point of around(body, random, 300, 0)) expect(at.sdfs.touches(0, boxAround(point, 0.01))).to.be.true;
      const plain = at.set(1, at.body(shape, { rotation: random.rotation() }));
      for (const point of around(plain, random, 300, 0.4)) {
        if (Math.abs(toShape(plain, point)) > 0.15) expect(at.sdfs.touches(1, boxAround(point, 0.05))).to.be.false;
      }
    });
  }

  it('leaves a negative band half a voxel wide for thin shapes at any angle, in any cascade', async () => {
    const random = dice(4);
    for (const voxel of [VOXEL, 8 * VOXEL, 64 * VOXEL]) {
      const size = 20 * voxel;
      for (const shape of [
        { kind: 'box', size: [size, 0.05, size] },
        { kind: 'plane', size: [size, size] },
        { kind: 'cylinder', radius: size, height: 0.001 },
      ]) {
        const body = at.set(0, at.body(shape, { position: random.vector(0, voxel), rotation: random.rotation() }));
        await at.finish();
        const middle = partOf({ kind: 'plane', size: [size / 2, size / 2] });
        const crossings = Array.from({ length: 20 }, () => crossingOf(body, middle, random));
        expect(await at.narrowestBand(0, crossings, voxel)).to.be.at.least(0.5);
      }
    }
  });

  it('is negative where two thin walls abut, and grows a thick one by its margin alone', async () => {
    at.set(0, at.body({ kind: 'box', size: [2, 2, 0.05] }));
    at.set(1, at.body({ kind: 'box', size: [2, 2, 0.2] }));
    await at.finish();
    expect((await at.measure(0, [[1, 0, 0]]))[0]).to.be.within(-0.65 * VOXEL, -0.5 * VOXEL);
    expect((await at.measure(1, [[1, 0, 0]]))[0]).to.be.closeTo(-SOLID_MARGIN * VOXEL, 1e-6);
  });

  it('is far from everywhere for glass, and for what has no area', async () => {
    at.set(0, at.body(SHAPES[0], {}, [{ ...DEFAULT_MATERIAL, transmission: 1, metalness: 0 }]));
    at.set(1, at.body(SHAPES[2], { scale: [0, 0, 0] }));
    at.set(2, at.body(SHAPES[0], { scale: [0, 1, 0] }));
    at.set(3, at.body({ kind: 'capsule', radius: 0, height: 1 }));
    await at.finish();
    for (let slot = 0; slot < 4; slot++) {
      expect(at.sdfs.touches(slot, boxAround([0, 0, 0], 2))).to.be.false;
      expect((await at.measure(slot, [[0, 0, 0]]))[0]).to.be.above(1e6);
    }
  });
});
