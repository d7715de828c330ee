import { expect } from '@open-wc/testing';
import { isEmptyBox } from '../../../../../../engine/core/box.ts';
import { Arena } from '../../../../../../engine/graphics/webgpu/gpu-scene/bvh/arena.ts';
import { primitivePool } from '../../../../../../engine/graphics/webgpu/gpu-scene/primitives.ts';
import { DEFAULT_MATERIAL } from '../../../../../../engine/graphics/materials/material.ts';
import { meshOfParts } from '../../../../../../engine/world/mesh.ts';
import { expectClose } from '../../../../../support/close.js';
import { gpuCallsDuring } from '../../../../../support/gpu-calls.js';
import { dice } from '../../../../../support/random.js';
import { box, boxTriangles, meshOf, partOf, place, scatteredTriangles } from '../../../../rays/geometry.js';
import { useTracing } from './queries.js';

const DOWN = [0, -1, 0];
const countOf = (calls, wanted) => calls.filter(({ name }) => name === wanted).length;

describe('a traced world', () => {
  const { gpu, trace } = useTracing();

  it('is shared by its holders, and gives back its meshes with the last', () => {
    const pool = primitivePool(gpu.device);
    const { size } = pool;
    const first = trace();
    const second = trace(first.world);
    expect(second.traced).to.equal(first.traced);
    place(first.world, meshOf(boxTriangles([0, 0, 0], [1, 1, 1])));
    first.traced.update();
    first.release();
    first.release();
    expect(pool.size).to.equal(size + 1);
    second.release();
    expect([pool.size, first.traced.bytes]).to.eql([size, 0]);
  });

  it('follows the bounds and the instances, and counts a revision for each update that changes them', () => {
    const { world, traced } = trace();
    const body = place(world, box(2, 4, 6), { position: [1, 0, 0] });
    const rise = (change) => {
      const { revision } = traced;
      change();
      traced.update();
      return traced.revision - revision;
    };
    expect(rise(() => place(world, box(9, 9, 9), { flags: { visible: false } }))).to.equal(1);
    expect(traced.bounds).to.eql([0, -2, -3, 2, 2, 3]);
    expect(rise(() => (body.acoustics = {}))).to.equal(0);
    const material = { ...DEFAULT_MATERIAL };
    expect(rise(() => (body.materials = [material]))).to.equal(1);
    expect([...traced.instances]).to.have.length(1);
    expect([...traced.instances][0]).to.include({ body, part: 0, material, triangleCount: 12 });
    expect(rise(() => (body.node.hidden = true))).to.equal(1);
    expect([isEmptyBox(traced.bounds), ...traced.instances]).to.eql([true]);
    expect(rise(() => (body.node.position = [0, 0, 0]))).to.equal(0);
  });

  it('does nothing when still, rebuilds no mesh for a move, and builds many meshes at once', async () => {
    const roll = dice(1);
    const { world, traced } = trace();
    const bodies = Array.from({ length: 200 }, () => place(world, meshOf(scatteredTriangles(roll, 5))));
    expect(countOf(await gpuCallsDuring(() => traced.update()), 'submit')).to.be.at.most(6);
    expect(await gpuCallsDuring(() => traced.update())).to.eql([]);
    bodies[7].node.position = [1, 2, 3];
    const calls = await gpuCallsDuring(() => traced.update());
    expect([countOf(calls, 'submit'), countOf(calls, 'createBuffer')]).to.eql([1, 0]);
    bodies[7].materials = [{ ...DEFAULT_MATERIAL }];
    expect(countOf(await gpuCallsDuring(() => traced.update()), 'submit')).to.equal(0);
  });

  it('gives back the memory of what has left', () => {
    const { world, traced } = trace();
    place(world, box(1, 1, 1));
    traced.update();
    const { bytes } = traced;
    const body = place(world, meshOf(scatteredTriangles(dice(2), 2000)));
    traced.update();
    expect(traced.bytes).to.be.above(10 * bytes);
    body.node.parent = null;
    traced.update();
    expect(traced.bytes).to.be.below(2 * bytes);
  });

  it('is as precise 100 km out, with a focus or without', async () => {
    for (const focus of [undefined, [1e5, 1e5, 0]]) {
      const { world, traced, closest } = trace();
      place(world, box(0.002, 0.002, 0.002), { position: [1e5, 1e5 + 0.003, 0] });
      traced.update(focus);
      const rays = [0.0009, 0.0011].map((x) => ({ origin: [1e5 + x, 1e5 + 1, 0], direction: DOWN }));
      const [hit, miss] = await closest(rays);
      expect(hit.distance).to.be.closeTo(0.996, 1e-6);
      expect(miss).to.equal(null);
    }
  });

  it('reads the 32-bit indices of a mesh with many vertices', async () => {
    const { world, surface } = trace();
    const positions = new Float32Array(3 * 70_000);
    positions.set([0, 0, 0, 0, 0, 1, 1, 0, 0], 3 * 69_997);
    const normals = positions.map((_, i) => (i < 3 * 69_997 ? 0 : [0.6, 0.8, 0][i % 3]));
    place(world, meshOfParts([{ positions, normals, indices: Uint32Array.of(0, 1, 2, 69_997, 69_998, 69_999) }]));
    expectClose((await surface([{ origin: [0.2, 1, 0.2], direction: DOWN }]))[0].normal, [0.6, 0.8, 0], 1e-4);
  });

  it('refuses a mesh past its limit, and still traces the rest', async () => {
    const { world, traced, any } = trace();
    const huge = { ...partOf(boxTriangles([0, 0, 0], [1, 1, 1])), indices: new Uint32Array(3 * 2 ** 21) };
    const body = place(world, meshOfParts([huge]));
    place(world, box(1, 1, 1));
    for (let i = 0; i < 2; i++) expect(() => traced.update()).to.throw(RangeError, /over 2097152 distinct triangles/);
    expect([...traced.instances]).to.have.length(1);
    body.node.parent = null;
    expect(await any([{ origin: [0, 3, 0], direction: DOWN }])).to.eql([true]);
  });

  it('takes the room of a hidden mesh for one that is shown', () => {
    const { world, traced } = trace();
    const part = partOf(boxTriangles([0, 0, 0], [1, 1, 1]));
    const large = () => meshOfParts([{ ...part, indices: new Uint32Array(3 * 1_100_000) }]);
    const first = place(world, large());
    traced.update(undefined, false);
    const second = place(world, large());
    expect(() => traced.update(undefined, false)).to.throw(RangeError);
    expect([...traced.leftOut].map((body) => body === second)).to.eql([true]);
    first.node.hidden = true;
    traced.update(undefined, false);
    expect([...traced.instances].map(({ body }) => body === second)).to.eql([true]);
  });

  it('lends ranges that never overlap, and takes them all back', () => {
    const roll = dice(4);
    const arena = new Arena(gpu.memory, 'words', 1, 1);
    const lent = [];
    for (let i = 0; i < 2000; i++) {
      if (lent.length && roll.next() < 0.48) arena.free(...lent.splice(roll.integer(lent.length), 1));
      else lent.push(arena.allocate(1 + roll.integer(9)));
      const places = lent.flatMap(({ first, count }) => Array.from({ length: count }, (_, k) => first + k));
      if (new Set([0, arena.end, ...places]).size !== places.length + 2) expect.fail(`an overlap at step ${i}`);
    }
    for (const range of lent) arena.free(range);
    expect(arena.end).to.equal(1);
  });
});
