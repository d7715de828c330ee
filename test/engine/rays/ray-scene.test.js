import { expect } from '@open-wc/testing';
import * as vec3 from '../../../engine/core/vec3.ts';
import { RayScene, bounceOrigin, createRayHit } from '../../../engine/rays/ray-scene.ts';
import { meshOfParts } from '../../../engine/world/mesh.ts';
import { World } from '../../../engine/world/world.ts';
import { expectClose } from '../../support/close.js';
import '../../support/console.js';
import { dice } from '../../support/random.js';
import { box, boxTriangles, CUBE, meshOf, partOf, place, placeRandomly, randomGeometry } from './geometry.js';
import { slowHits } from './slow-rays.js';

const ALL = { flag: null, ignore: [] };
const FORWARD = [0, 0, -1];

function closest(rays, origin, direction, filter = ALL, far = Infinity) {
  const hit = createRayHit();
  return rays.closestHit(origin, direction, far, filter, hit) ? hit : null;
}

/** Returns how many faces the ray crossed. */
function expectAgreement(rays, world, origin, direction) {
  const expected = slowHits(world, origin, direction);
  const hits = [];
  expect(rays.allHits(origin, direction, Infinity, ALL, hits)).to.equal(expected.length);
  expected.forEach(({ body, part, distance, outward }, i) => {
    expect(hits[i].body === body && hits[i].part === part, 'the same face').to.equal(true);
    expect(hits[i].distance).to.be.closeTo(distance, 1e-3);
    expect(hits[i].front).to.equal(vec3.dot(outward, direction) < 0);
    expectClose(hits[i].normal, vec3.scale([], outward, hits[i].front ? 1 : -1), 1e-3);
  });
  expect(closest(rays, origin, direction)?.distance).to.equal(hits[0]?.distance);
  expect(rays.anyHit(origin, direction, 2, ALL)).to.equal(expected[0]?.distance <= 2);
  return expected.length;
}

describe('RayScene', () => {
  let world, rays;
  beforeEach(() => (rays = new RayScene((world = new World()))));
  afterEach(() => rays.dispose());

  for (const [seed, center] of [
    [1, [0, 0, 0]],
    [2, [0, 0, 0]],
    [3, [1e5, -2e4, 1e5]],
  ]) {
    it(`agrees with testing every face, around ${center} (seed ${seed})`, () => {
      const roll = dice(seed);
      for (let i = 0; i < 40; i++) placeRandomly(roll, world, center);
      let faces = 0;
      for (let i = 0; i < 150; i++) {
        faces += expectAgreement(rays, world, vec3.addScaled([], center, roll.vector(-4, 4), 1), roll.direction());
      }
      expect(faces).to.be.above(200);
    });
  }

  it('follows bodies that are added, moved, hidden, reshaped and removed', () => {
    const roll = dice(4);
    const edits = [
      () => placeRandomly(roll, world),
      () => placeRandomly(roll, world),
      (body) => (body.node.position = roll.vector(-4, 4)),
      (body) => (body.node.position = vec3.addScaled([], body.node.position, roll.direction(), 0.5)),
      (body) => (body.node.hidden = !body.node.hidden),
      (body) => (body.geometry = randomGeometry(roll)),
      (body) => body.dispose(),
    ];
    for (let i = 0; i < 400; i++) {
      if (world.bodies.size) roll.pick(edits)(roll.pick([...world.bodies]));
      else placeRandomly(roll, world);
      expectAgreement(rays, world, roll.vector(-4, 4), roll.direction());
    }
  });

  it('rebuilds nothing when bodies move', () => {
    const roll = dice(5);
    const bodies = Array.from({ length: 1000 }, () => place(world, CUBE, { position: roll.vector(-200, 200) }));
    closest(rays, bodies[0].node.position, FORWARD);
    const before = rays.stats;
    for (let i = 0; i < 5000; i++) {
      const body = roll.pick(bodies);
      body.node.position = roll.vector(-200, 200);
      expect(closest(rays, body.node.position, FORWARD).distance).to.be.at.most(1 + 1e-9);
    }
    expect(rays.stats).to.deep.equal(before);
  });

  it('finds every body of a long row that was added in order', () => {
    for (let x = 0; x < 2000; x++) {
      const body = place(world, box(0.5, 1, 1), { position: [x, 0, 0] });
      expect(closest(rays, [x, 0, 5], FORWARD).body === body).to.equal(true);
    }
    expect(rays.allHits([-1, 0, 0], [1, 0, 0], Infinity, ALL, [])).to.equal(4000);
  });

  it('lets no ray out through the edges or corners of a closed mesh', () => {
    const roll = dice(6);
    place(world, CUBE);
    for (let i = 0; i < 5000; i++) {
      const origin = i % 2 ? [0, 0, 0] : roll.vector(-0.9, 0.9);
      const along = roll.between(-1, 1);
      const target = roll.pick([
        [1, 1, along],
        [along, along, -1],
        [-1, along, along],
        [1, -1, 1],
        [0, 1, 0],
      ]);
      expect(rays.anyHit(origin, vec3.normalize([], vec3.subtract([], target, origin)), 9, ALL)).to.equal(true);
    }
  });

  for (const [size, away] of [
    [1e-3, 0],
    [1, 0],
    [1, 1e5],
    [1e4, 1e7],
  ]) {
    it(`bounces without meeting the same spot or escaping, in rooms of ${size} m at ${away} m`, () => {
      const roll = dice(7);
      for (const geometry of [CUBE, box(2, 2, 2), { kind: 'sphere', radius: 1 }]) {
        const position = [away, away, -away];
        const body = place(world, geometry, { position, rotation: roll.rotation(), scale: [size, -size, 2 * size] });
        const origin = [...position];
        let direction = roll.direction();
        for (let i = 0; i < 2000; i++) {
          const hit = closest(rays, origin, direction);
          expect(hit?.front).to.equal(false);
          bounceOrigin(origin, hit);
          direction = vec3.normalize([], vec3.addScaled([], roll.direction(), hit.normal, 1.001));
        }
        body.dispose();
      }
    });
  }

  it('hits a small mesh from far away, and one whose vertices are far from its origin', () => {
    place(world, CUBE, { scale: [0.001, 0.001, 0.001] });
    const slant = vec3.normalize([], [-1, -2, -3]);
    expect(closest(rays, vec3.scale([], slant, -1e5), slant).point[2]).to.be.closeTo(0.001, 1e-8);
    place(world, meshOf(boxTriangles([5e6, 0, 0], [5e6 + 2, 2, 2])), { position: [-5e6, 10, 0] });
    expect(closest(rays, [1.99, 11, 5], FORWARD).distance).to.be.closeTo(3, 1e-9);
    expect(closest(rays, [2.01, 11, 5], FORWARD)).to.equal(null);
  });

  it('honours flags, owners to ignore and the far limit', () => {
    const ghost = place(world, CUBE, { position: [0, 0, -3], flags: { collision: false } });
    const silent = place(world, box(2, 2, 2), { position: [0, 0, -6], flags: { acoustics: false } });
    const unseen = place(world, box(2, 2, 2), { position: [0, 0, -9], flags: { visible: false } });
    const distance = (flag, ignored, far) =>
      closest(rays, [0, 0, 0], FORWARD, { flag, ignore: ignored.map((body) => body.owner) }, far)?.distance;
    expect(distance('visible', [])).to.equal(2);
    expect(distance('collision', [])).to.equal(5);
    expect(distance('acoustics', [ghost])).to.equal(8);
    expect(distance('visible', [ghost, silent])).to.equal(undefined);
    expect(distance(null, [...Array(100).fill(silent), ghost])).to.equal(8);
    expect(distance(null, [], 1.99)).to.equal(undefined);
    unseen.flags = { ...unseen.flags, visible: true };
    expect(distance('visible', [ghost, silent])).to.equal(8);
  });

  it('passes through lines, and counts them when it names a part', () => {
    const cube = partOf(boxTriangles([-1, -1, -1], [1, 1, 1]));
    const lines = { ...partOf(boxTriangles([-2, -2, -2], [2, 2, 2])), mode: 'lines' };
    place(world, meshOfParts([lines, cube]));
    place(world, meshOfParts([lines]));
    expect(closest(rays, [0, 0, 5], FORWARD)).to.include({ part: 1, distance: 4 });
  });

  it('copes with empty, flattened and degenerate bodies, and with rays that are not numbers', () => {
    expect(closest(rays, [0, 0, 0], FORWARD)).to.equal(null);
    place(world, meshOfParts([]));
    place(world, CUBE, { scale: [0, 0, 0] });
    place(world, CUBE, { position: [NaN, 0, 0] });
    place(world, { kind: 'sphere', radius: 0 });
    place(world, meshOf(Array(50).fill(Array(3).fill([0, 0, 0]))));
    expect(closest(rays, [0, 0, 5], FORWARD)).to.equal(null);
    place(world, meshOf(Array(500).fill(boxTriangles([-1, -1, -1], [1, 1, 1])[10])), { position: [0, 0, -2] });
    expect(rays.allHits([0.5, 0, 5], FORWARD, Infinity, ALL, [])).to.equal(500);
    place(world, box(1, 1, 1), { scale: [1, 1, 0] });
    expect(closest(rays, [0, 0, 5], FORWARD).distance).to.be.closeTo(5, 1e-6);
    expect(closest(rays, [NaN, 0, 5], FORWARD)).to.equal(null);
    expect(closest(rays, [0, 0, 5], [0, Infinity, 0])).to.equal(null);
    expect(closest(rays, [0, 0, 0.1], [0, 0, 0])).to.equal(null);
  });

  it('lets go of a removed mesh although no more rays are cast', async () => {
    const mesh = (() => {
      const body = place(world, meshOf(boxTriangles([-1, -1, -1], [1, 1, 1])));
      expect(rays.anyHit([0, 0, 5], FORWARD, 9, ALL)).to.equal(true);
      body.dispose();
      return new WeakRef(body.geometry);
    })();
    for (let tries = 0; tries < 100 && mesh.deref(); tries++) {
      await new Promise((resolve) => setTimeout(resolve, 200));
      globalThis.gc();
    }
    expect(mesh.deref()).to.equal(undefined);
  });

  it('hits nothing once disposed', () => {
    place(world, CUBE);
    expect(closest(rays, [0, 0, 5], FORWARD).distance).to.equal(4);
    rays.dispose();
    place(world, CUBE);
    expect(closest(rays, [0, 0, 5], FORWARD)).to.equal(null);
  });
});
