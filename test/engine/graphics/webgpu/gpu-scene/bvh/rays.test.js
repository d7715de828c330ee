import { expect } from '@open-wc/testing';
import * as mat4 from '../../../../../../engine/core/mat4.ts';
import * as vec3 from '../../../../../../engine/core/vec3.ts';
import { RayScene, createRayHit } from '../../../../../../engine/rays/ray-scene.ts';
import { meshOfParts } from '../../../../../../engine/world/mesh.ts';
import { WorldNode } from '../../../../../../engine/world/node.ts';
import { expectClose } from '../../../../../support/close.js';
import { gpuCallsDuring } from '../../../../../support/gpu-calls.js';
import { describeWithModels } from '../../../../../support/models.js';
import { dice } from '../../../../../support/random.js';
import { apartmentWorld } from '../../../../rays/apartment.js';
import { box, meshOf, partOf, place, scatteredTriangles } from '../../../../rays/geometry.js';
import { Mask, useTracing } from './queries.js';

const DOWN = [0, -1, 0];
// prettier-ignore
const FLAT = [[-1, 0, -1], [0, 0, 2], [1, 0, -1]];

const raysIn = (roll, count, reach) =>
  Array.from({ length: count }, () => ({ origin: roll.vector(-reach, reach), direction: roll.direction() }));

function cornersOf({ body, primitive, scale, triangle }) {
  return [0, 1, 2].map((corner) => {
    const at = 3 * primitive.indices[3 * triangle + corner];
    const local = scale.map((size, axis) => size * primitive.positions[at + axis]);
    return mat4.transformPoint([], body.node.matrix, local);
  });
}

/** Returns how many rays hit. Up to `strays` may differ, by passing an edge on its other side. */
async function expectSameAsCpu({ world, closest, any }, rays, { strays = 0, samePart = true } = {}) {
  const [hits, blocked] = [await closest(rays), await any(rays)];
  const cpu = new RayScene(world);
  const expected = createRayHit();
  const differing = rays.filter(({ origin, direction, far = Infinity }, i) => {
    const hit = hits[i];
    expect(blocked[i]).to.equal(Boolean(hit));
    if (!cpu.closestHit(origin, direction, far, { flag: 'visible', ignore: [] }, expected)) return hit;
    if (!hit || Math.abs(hit.distance - expected.distance) > 2e-4) return true;
    const [a, b, c] = cornersOf(hit);
    const point = a.map((value, axis) => value + hit.u * (b[axis] - value) + hit.v * (c[axis] - value));
    if (vec3.distance(point, expected.point) > 1e-3) return true;
    return samePart && (hit.body !== expected.body || hit.part !== expected.part || hit.front !== expected.front);
  });
  cpu.dispose();
  expect(differing.length, JSON.stringify(differing[0])).to.be.at.most(strays);
  return hits.filter(Boolean).length;
}

describe('rays on the GPU', () => {
  const { trace } = useTracing();

  it('follow bodies that move in a large world by a refit, and by a new build once many have strayed', async () => {
    const roll = dice(9);
    const tracing = trace();
    const { world, traced } = tracing;
    const bodies = Array.from({ length: 600 }, () => place(world, box(1, 1, 1), { position: roll.vector(-8, 8) }));
    traced.update();
    await import('../../../../../../engine/graphics/webgpu/gpu-scene/bvh/build/refit.ts');
    await expectSameAsCpu(tracing, raysIn(roll, 50, 8));
    const builds = [];
    for (const [count, reach] of [
      [1, 30],
      [100, 0.3],
      [1, 1],
      [100, 9],
      [3, 9],
    ]) {
      for (const { node } of Array.from({ length: count }, () => roll.pick(bodies)))
        node.position = roll.vector(-reach, reach).map((step, axis) => step + node.position[axis]);
      const calls = await gpuCallsDuring(() => traced.update());
      builds.push(!calls.some(({ name, args }) => name === 'writeBuffer' && args[0].label === 'moved bodies'));
      const atEach = bodies.map(({ node }) => ({ origin: [...node.position], direction: roll.direction() }));
      expect(await expectSameAsCpu(tracing, [...atEach, ...raysIn(roll, 200, 8)], { strays: 1 })).to.be.above(600);
    }
    expect(builds).to.eql([false, false, false, true, false]);
  });

  it('hit nothing in an empty world, and find a lone triangle from both sides', async () => {
    const { world, closest, any, nearest } = trace();
    const rays = [1, -2].map((y) => ({ origin: [0, y, 0], direction: [0, -y, 0] }));
    expect([await closest(rays), await any(rays), await nearest(rays)].flat().some(Boolean)).to.equal(false);
    place(world, meshOf([FLAT]));
    const [above, below] = await closest(rays);
    expect(above).to.include({ distance: 1, front: true, triangle: 0 });
    expect(below).to.include({ distance: 1, front: false });
    expect(await any([0.99, 1.01].map((far) => ({ ...rays[0], far })))).to.eql([false, true]);
  });

  it('match the CPU among mirrored, sheared and shared meshes of awkward sizes, as those change', async () => {
    const roll = dice(1);
    const tracing = trace();
    const meshes = [1, 2, 3, 64, 255, 256, 257, 1025, 4100].map((count) =>
      meshOf(scatteredTriangles(roll, count, 0.8 / Math.cbrt(count)), scatteredTriangles(roll, count % 4)),
    );
    const parent = Object.assign(new WorldNode(), { scale: [1, 0.6, 1.3], parent: tracing.world });
    const pose = () => ({ position: roll.vector(-6, 6), rotation: roll.rotation(), scale: roll.scale() });
    const bodies = [];
    for (const added of [5, 300, 10, 0]) {
      for (let i = 0; i < added; i++) bodies.push(place(parent, roll.pick([...meshes, box(1, 2, 0.5)]), pose()));
      const rays = raysIn(roll, 1000, 6).map((ray, i) => (i % 2 ? ray : { ...ray, far: 3 }));
      expect(await expectSameAsCpu(tracing, rays, { strays: 1 })).to.be.above(5);
      for (let i = 0; i < bodies.length / 4; i++) {
        Object.assign(roll.pick(bodies).node, pose());
        roll.pick(bodies).geometry = roll.pick(meshes);
        roll.pick(bodies).node.hidden = roll.next() < 0.5;
        roll.pick(bodies).node.parent = roll.pick([parent, null]);
      }
    }
  });

  it('never slip between the triangles of a closed shape', async () => {
    const roll = dice(2);
    const { world, traced, closest } = trace();
    const body = place(world, { kind: 'sphere', radius: 1 });
    for (const pose of [{}, { position: [3, 4, 5], rotation: roll.rotation(), scale: [2, -0.7, 1.1] }]) {
      Object.assign(body.node, pose);
      traced.update();
      const [instance] = traced.instances;
      const rays = Array.from({ length: instance.triangleCount }, (_, triangle) => {
        const [a, b, c] = cornersOf({ ...instance, triangle });
        return [a, vec3.mix([], a, b, 0.5), vec3.mix([], b, c, roll.next()), vec3.mix([], c, a, roll.next())];
      })
        .flat()
        .map((target, i) => {
          const origin = vec3.addScaled([], body.node.position, roll.direction(), i % 3 ? 0.3 : 0);
          return { origin, direction: vec3.subtract([], target, origin) };
        });
      expect((await closest(rays)).filter((hit) => !hit || hit.front)).to.have.length(0);
    }
  });

  it('cope with triangles that coincide, have no area, or nest ever smaller', async () => {
    const roll = dice(3);
    const tracing = trace();
    const lifted = (y, size = 1) => FLAT.map(([x, , z]) => [x * size, y, z * size]);
    const slivers = scatteredTriangles(roll, 300).map(([a, b], i) => (i % 2 ? [a, a, a] : [a, b, b]));
    // Each is best joined to all the smaller ones, which left alone makes a chain as long as the list.
    const nested = Array.from({ length: 250 }, (_, i) => lifted(-1e-3 * 1.05 ** i, 1e-3 * 1.05 ** i));
    place(tracing.world, meshOf(Array(3000).fill(lifted(0.5)), slivers));
    const mesh = meshOf(nested);
    for (let i = 0; i < 100; i++) place(tracing.world, mesh, { scale: Array(3).fill(0.9 ** i) });
    const rays = [...raysIn(roll, 200, 1), ...raysIn(roll, 100, 1e-3), { origin: [0, 0.1, 0], direction: DOWN }];
    expect(await expectSameAsCpu(tracing, rays, { samePart: false })).to.be.above(100);
  });

  it('find a body that is flattened, and none that is shrunk to a line', async () => {
    const { world, closest, nearest } = trace();
    place(world, box(1, 1, 1), { scale: [0, 1, 0], position: [0, 2, 0] });
    place(world, box(1, 1, 1), { scale: [2, 0, 2], angles: [0, 30, 0] });
    const query = [{ origin: [0, 3, 0], direction: DOWN }];
    expectClose([(await closest(query))[0].distance, (await nearest(query))[0].distance], [3, 3], 1e-5);
  });

  it('keep to the bodies that a mask asks for, and to parts with triangles', async () => {
    const { world, closest, nearest } = trace();
    const mesh = meshOfParts([{ ...partOf([FLAT, FLAT]), mode: 'lines' }, partOf([FLAT])]);
    const flags = [{ visible: false }, { shadows: false, gi: false }, { gi: false }, { shadows: false }, {}];
    flags.forEach((flags, i) => place(world, mesh, { position: [0, -1 - i, 0], flags }));
    const masks = [0, Mask.Shadows, Mask.Gi, Mask.Shadows | Mask.Gi];
    const queries = masks.map((mask) => ({ origin: [0, 0, 0], direction: DOWN, mask }));
    for (const found of [await closest(queries), await nearest(queries)]) {
      expectClose(
        found.map((hit) => hit.distance),
        [2, 3, 4, 5],
        1e-5,
      );
      expect(found.map((hit) => hit.part)).to.eql([1, 1, 1, 1]);
    }
  });

  it('find the nearest point under uneven scale and shear', async () => {
    const roll = dice(4);
    const { world, traced, nearest } = trace();
    const mesh = meshOf(scatteredTriangles(roll, 280, 0.2), [[FLAT[0], FLAT[1], FLAT[1]]]);
    const sheared = Object.assign(new WorldNode(), { scale: [3, 0.2, 1], parent: world });
    for (const parent of [world, world, sheared, sheared]) {
      place(parent, mesh, { position: roll.vector(-2, 2), rotation: roll.rotation(), scale: roll.scale() });
    }
    const queries = raysIn(roll, 100, 4).map(({ origin }, i) => ({ origin, far: i % 2 ? 100 : 1 }));
    const found = await nearest(queries);
    const triangles = [...traced.instances].flatMap((instance) =>
      Array.from({ length: instance.triangleCount }, (_, triangle) => cornersOf({ ...instance, triangle })),
    );
    queries.forEach(({ origin, far }, i) => {
      const least = Math.min(...triangles.map((corners) => slowDistance(origin, corners)));
      if (least > far) return expect(found[i]).to.equal(null);
      const { distance, point } = found[i];
      const distances = [distance, vec3.distance(point, origin), slowDistance(origin, cornersOf(found[i]))];
      expectClose(distances, [least, least, least], 1e-5);
    });
  });

  describeWithModels('in the apartment', () => {
    it('match the CPU ray kernel', async () => {
      const roll = dice(5);
      const rays = Array.from({ length: 20_000 }, () => ({
        origin: [roll.between(4.5, 12.5), roll.between(0.1, 2.4), roll.between(-11, -2.5)],
        direction: roll.direction(),
      }));
      // Many of its faces coincide, so either may be the one that is hit.
      const hits = await expectSameAsCpu(trace(await apartmentWorld()), rays, { strays: 2, samePart: false });
      expect(hits).to.be.above(14_000);
    });
  });
});

function slowDistance(point, corners) {
  const minus = (a, b) => vec3.subtract([], a, b);
  const edges = corners.map((corner, k) => [minus(point, corner), minus(corners[(k + 1) % 3], corner)]);
  const normal = vec3.normalize([], vec3.cross([], edges[0][1], edges[1][1]));
  if (edges.every(([to, along]) => vec3.dot(vec3.cross([], along, to), normal) > 0))
    return Math.abs(vec3.dot(edges[0][0], normal));
  const toEdge = ([to, along]) => {
    const share = Math.min(Math.max(vec3.dot(to, along) / vec3.dot(along, along) || 0, 0), 1);
    return vec3.length(vec3.addScaled([], to, along, -share));
  };
  return Math.min(...edges.map(toEdge));
}
