import { expect } from '@open-wc/testing';
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { simplify } from '../../../../../../engine/graphics/webgpu/sdf/instances/plan/simplify.ts';
import { inCells } from '../../../../../../engine/graphics/webgpu/sdf/instances/plan/triangles.ts';
import { wall } from '../../../../../support/dense-room.js';

const areaOf = (triangles) => inCells([triangles], [0, 0, 0], [1, 1, 1]).area;

describe('the proxy of a dense mesh', () => {
  before(() => MeshoptSimplifier.ready);

  it('has far fewer triangles and the same area, for flat walls that are finely cut', () => {
    const walls = [0, 1, 2].flatMap((axis) => [-1, 1].map((side) => wall(axis, side, 200)));
    const parts = walls.map(([positions, indices]) => ({ positions, indices }));
    const room = inCells(parts, Array(3).fill(Math.fround(-1.2)), Array(3).fill(1 / 64));
    const proxy = simplify(room);
    expect(proxy.indices.length).to.be.below(room.indices.length / 20);
    expect(areaOf(proxy) / room.area).to.be.closeTo(1, 0.001);
  });

  it('is made of a fan too, whose triangles all start from one point', () => {
    const count = 100_000;
    const rim = (i) => [100 * Math.cos((i * Math.PI) / count), 100 * Math.sin((i * Math.PI) / count), 0];
    const positions = Float32Array.from([0, 0, 0, ...Array.from({ length: count + 1 }, (_, i) => rim(i)).flat()]);
    const indices = Uint32Array.from(Array.from({ length: count }, (_, i) => [0, i + 1, i + 2]).flat());
    expect(areaOf(simplify({ positions, indices })) / areaOf({ positions, indices })).to.be.closeTo(1, 0.002);
  });
});
