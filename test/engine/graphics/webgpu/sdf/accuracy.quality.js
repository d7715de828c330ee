import { expect } from '@open-wc/testing';
import { quatFromAngles } from '../../../../../engine/core/quat.ts';
import { DEFAULT_MATERIAL } from '../../../../../engine/index.ts';
import { expectClose } from '../../../../support/close.js';
import { boxPart, merged, pointsIn, toShape, useProxy, worstError } from '../../../../support/distances.js';
import { dice } from '../../../../support/random.js';
import '../../../../support/scene.js';

const box = (...size) => ({ kind: 'box', size });
const sphere = (radius) => ({ kind: 'sphere', radius });
const SHAPES = [
  box(1, 0.6, 1.4),
  sphere(0.7),
  { kind: 'cylinder', radius: 0.5, height: 1.2 },
  { kind: 'capsule', radius: 0.4, height: 1.6 },
  { kind: 'plane', size: [1.5, 1] },
];

/** A box that is not in the scene. */
const toBox = (size, [x, y, z] = [0, 0, 0]) => {
  const body = { geometry: box(...size), node: { matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1] } };
  return (point) => toShape(body, point);
};

describe('a distance field', () => {
  const at = useProxy({ resolution: 32 });
  const expectExact = async (exact) => {
    await at.proxy.build();
    expect(await worstError(at.proxy, exact)).to.be.below(1);
  };

  SHAPES.forEach((shape, seed) =>
    it(`is within a voxel of a ${shape.kind}, upright, turned, stretched and mirrored`, async () => {
      const body = at.add(shape);
      await expectExact((point) => toShape(body, point));
      const { rotation, vector } = dice(seed);
      const [x, y, z] = shape.kind === 'capsule' ? [1.3, 1.3, 1.3] : vector(0.4, 2);
      Object.assign(body.node, { rotation: rotation(), scale: [-x, y, z], position: vector(-5, 5) });
      await expectExact((point) => toShape(body, point));
    }),
  );

  it('is as exact 100 km from the origin', async () => {
    const bodies = SHAPES.map((shape, i) =>
      at.add(shape, { position: [1e5 + 2 * (i % 3), 50 + 2 * (i & 1), -1e5], rotation: dice(i).rotation() }),
    );
    await expectExact((point) => Math.min(...bodies.map((body) => toShape(body, point))));
  });

  it('takes in what is outside its bounds, and is exact up to its faces', async () => {
    const bodies = [at.add(box(40, 2, 40), { position: [0, -1, 0] }), at.add(sphere(1), { position: [2.5, 2, 0] })];
    at.proxy.settings.bounds = [-1, -0.5, -1, 1, 2, 1];
    await expectExact((point) => Math.min(...bodies.map((body) => toShape(body, point))));
    expectClose(at.proxy.gridParams.origin, [-1, -0.5, -1]);
  });

  describe('of several solids measures to the outside of them all', () => {
    it('when they abut', async () => {
      for (const x of [-1, 0, 1]) at.add(box(1, 2, 2), { position: [x, 0, 0] });
      await expectExact(toBox([3, 2, 2]));
    });

    it('when they abut at a slant', async () => {
      const whole = at.add(box(3, 2, 2), { rotation: quatFromAngles([20, 35, 10]) });
      for (const x of [-0.75, 0.75]) at.add(box(1.5, 2, 2), { parent: whole.node, position: [x, 0, 0] });
      whole.dispose();
      await expectExact((point) => toShape(whole, point));
    });

    it('when they overlap, coincide, or lie one inside another', async () => {
      for (const x of [-0.5, 0.5, 0.5]) at.add(box(2, 2, 2), { position: [x, 0, 0] });
      at.add(sphere(0.6), { position: [0.2, 0.1, 0] });
      at.add({ kind: 'plane', size: [1, 1] }, { position: [-0.9, 0.3, 0] });
      await expectExact(toBox([3, 2, 2]));
    });

    it('when two spheres meet in a crease', async () => {
      const bodies = [-0.6, 0.6].map((x) => at.add(sphere(1), { position: [x, 0, 0] }));
      await expectExact(([x, y, z]) => {
        const own = Math.min(...bodies.map((body) => toShape(body, [x, y, z])));
        const facesCrease = Math.abs(x) < 0.6 * (1 - Math.hypot(y, z) / 0.8);
        return facesCrease ? -Math.hypot(x, 0.8 - Math.hypot(y, z)) : own;
      });
    });

    it('but keeps a gap that is thinner than a voxel', async () => {
      const bodies = [-1.01, 1.01].map((x) => at.add(box(2, 3, 3), { position: [x, 0, 0] }));
      await expectExact((point) => Math.min(...bodies.map((body) => toShape(body, point))));
    });
  });

  describe('is negative only inside closed solids:', () => {
    const cube = toBox([2, 2, 2]);
    const sheets = (point) => Math.abs(cube(point));
    const expectNoSolid = async () => {
      await at.proxy.build();
      expect(Math.min(...(await at.proxy.distanceAt(pointsIn(at.proxy.gridParams, 6000))))).to.be.at.least(0);
    };

    it('in a double-sided mesh, and in one with a part for each face', async () => {
      const faces = [0, 1, 2, 3, 4, 5].map((face) => boxPart(1, { faces: [face] }));
      at.add(faces, { scale: [1, -1, 1] }, Array(6).fill({ ...DEFAULT_MATERIAL, doubleSided: true }));
      await expectExact(cube);
    });

    it('not in a mesh that lacks a face or one triangle, nor behind a plane', async () => {
      const whole = boxPart(1);
      at.add([boxPart(1, { faces: [0, 1, 2, 4, 5] })]);
      at.add([{ ...whole, indices: whole.indices.slice(3) }], { position: [3, 0, 0] });
      at.add({ kind: 'plane', size: [6, 3] }, { position: [1.5, 1.7, 0] });
      await expectNoSolid();
    });

    it('not in a room that faces inward, but in the furniture of the same part', async () => {
      at.add([merged(boxPart(1, { inward: true }), boxPart(0.4))]);
      await expectExact((point) => Math.min(sheets(point), toBox([0.8, 0.8, 0.8])(point)));
    });

    it('in the walls of a hollow solid, and not in its air', async () => {
      at.add([boxPart(1.3), boxPart(1, { inward: true })]);
      await expectExact((point) => Math.max(toBox([2.6, 2.6, 2.6])(point), -cube(point)));
    });
  });

  it('comes to zero on a sheet and on a thin wall, wherever they lie between samples', async () => {
    const { between, rotation } = dice(7);
    at.proxy.settings.bounds = [-1, -1, -1, 1, 1, 1];
    at.proxy.settings.resolution = 16;
    for (let trial = 0; trial < 12; trial++) {
      const thickness = [0, 0.002, 0.03, 0.1][trial % 4];
      const pose = { position: [0, (trial / 12) * 0.125, 0], rotation: trial < 8 ? [0, 0, 0, 1] : rotation() };
      const body = at.add(thickness ? box(9, thickness, 9) : { kind: 'plane', size: [9, 9] }, pose);
      await at.proxy.refresh();
      const { matrix: m } = body.node;
      const points = Array.from({ length: 500 }, (_, n) => {
        const height = thickness / 2 + (n & 2 ? 0 : between(0, 0.1));
        const [x, y, z] = [between(-0.5, 0.5), n & 1 ? height : -height, between(-0.5, 0.5)];
        return [0, 1, 2].map((i) => m[i] * x + m[i + 4] * y + m[i + 8] * z + m[i + 12]);
      });
      expect(await worstError(at.proxy, (point) => toShape(body, point), points), `trial ${trial}`).to.be.below(0.1);
      body.dispose();
    }
  });

  it('gives unit normals everywhere, which point away from the surface', async () => {
    at.add(sphere(1));
    await at.proxy.build();
    const points = [[0, 0, 0], [1e15, 0, 0], ...pointsIn(at.proxy.gridParams, 2000)];
    (await at.proxy.sampleAt(points)).forEach(({ normal }, i) => {
      expect(Math.hypot(...normal)).to.be.closeTo(1, 1e-4);
      const radius = Math.hypot(...points[i]);
      const outward = points[i].map((x) => x / radius);
      if (radius > 0.7) expectClose(normal, outward, 0.15);
    });
  });

  it('goes on outside its grid', async () => {
    at.add(sphere(1));
    await at.proxy.build();
    const { direction, between } = dice(3);
    const radii = Array.from({ length: 300 }, () => between(2.1, 50));
    const samples = await at.proxy.sampleAt(radii.map((radius) => direction().map((x) => x * radius)));
    samples.forEach(({ distance, inGrid }, i) => {
      expect(inGrid).to.equal(false);
      expect(distance).to.be.closeTo(radii[i] - 1, 0.05 * radii[i]);
    });
    expect((await at.proxy.sampleAt([1, 0, 0])).inGrid).to.equal(true);
  });

  it('pads its grid, and gives a flat scene some height', async () => {
    at.add({ kind: 'plane', size: [14, 7] });
    await at.proxy.build();
    expect(at.proxy.gridParams).to.deep.equal({ origin: [-8, -2, -4.5], voxelSize: 0.5, dimensions: [32, 8, 18] });
  });
});
