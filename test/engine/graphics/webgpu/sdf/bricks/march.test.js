import { expect } from '@open-wc/testing';
import * as mat4 from '../../../../../../engine/core/mat4.ts';
import * as vec3 from '../../../../../../engine/core/vec3.ts';
import { createRayHit, RayScene } from '../../../../../../engine/rays/ray-scene.ts';
import { meshOfParts } from '../../../../../../engine/world/mesh.ts';
import { WorldNode } from '../../../../../../engine/world/node.ts';
import { World } from '../../../../../../engine/world/world.ts';
import { useGpu } from '../../../../../support/compute.js';
import { boxPart } from '../../../../../support/distances.js';
import { dice } from '../../../../../support/random.js';
import { box, place } from '../../../../rays/geometry.js';
import { Rig } from './rig.js';

const plane = (...size) => ({ kind: 'plane', size });
const share = (items, test) => items.filter(test).length / items.length;
const pointOn = ({ origin, direction }, distance) => vec3.addScaled([], origin, direction, distance);

/** A cube at a random angle, as one mesh or as six walls that only just meet. Returns its node. */
function sealedRoom(world, roll, position, side, thickness, isMesh) {
  const node = Object.assign(new WorldNode(), { position, parent: world });
  if (roll.next() < 0.75) node.rotation = roll.rotation();
  if (isMesh)
    place(node, meshOfParts([boxPart(side / 2), ...(roll.integer(2) ? [boxPart(side / 2 + thickness)] : [])]));
  for (let wall = 0; wall < 6 && !isMesh; wall++) {
    const axis = wall >> 1;
    const at = [0, 0, 0].with(axis, ((wall & 1 ? 1 : -1) * (side + thickness)) / 2);
    const size = [0, 1, 2].map((other) => (other === axis ? thickness : side + (other > axis ? 2 * thickness : 0)));
    const angles = [[0, 0, 90], undefined, [90, 0, 0]][axis];
    if (thickness) place(node, box(...size), { position: at });
    else place(node, plane(side, side), { position: at, angles });
  }
  return node;
}

describe('rays through bricks', () => {
  const gpu = useGpu();
  let world;
  beforeEach(() => (world = new World()));

  for (const middle of [0, 1e6]) {
    it(`meet what the CPU's rays meet, ${middle} m from the origin`, async () => {
      const roll = dice(middle + 1);
      const point = (reach) => roll.vector(middle - reach, middle + reach);
      const shapes = [box(1, 2, 0.6), { kind: 'sphere', radius: 0.7 }, plane(2, 1.5)];
      for (let i = 0; i < 15; i++) place(world, shapes[i % 3], { position: point(3), rotation: roll.rotation() });
      const rig = Object.assign(new Rig(gpu, world), { origin: point(100), eye: point(1) });
      await rig.settle();
      const rays = Array.from({ length: 3000 }, (_, i) => {
        const origin = point(i % 4 ? 4 : 40);
        return { origin, direction: i % 7 ? vec3.towards([], origin, point(3)) : [0, 0, 0].with(i % 3, i & 1 || -1) };
      });
      const scene = new RayScene(world);
      const pairs = (await rig.trace(rays)).map((found, i) => {
        const exact = createRayHit();
        const hit = scene.closestHit(rays[i].origin, rays[i].direction, Infinity, { flag: null, ignore: [] }, exact);
        const slant = Math.abs(vec3.dot(exact.normal, rays[i].direction));
        return { found, exact, hit, early: ((exact.distance - found.distance) * slant) / rig.voxel };
      });
      scene.dispose();
      const outside = pairs.filter(({ found }) => !found.inside);
      expect(share(outside, ({ found, hit }) => found.hit === hit)).to.be.above(0.97);
      expect(share(outside, ({ found }) => found.hit === found.blocked)).to.equal(1);
      const both = outside.filter(({ found, hit }) => found.hit && hit);
      expect(both.length).to.be.above(1000);
      const same = both.filter(({ found, exact }) => found.body === exact.body);
      expect(same.length / both.length).to.be.above(0.95);
      expect(share(same, ({ early }) => Math.abs(early) < 0.75)).to.be.above(0.98);
      const solid = same.filter(({ exact }) => exact.body.geometry.kind !== 'plane');
      expect(share(solid, ({ early }) => Math.abs(early - 0.35) < 0.1)).to.be.above(0.9);
      expect(share(same, ({ found, exact }) => vec3.dot(found.normal, exact.normal) > 0.9)).to.be.above(0.9);
    });
  }

  for (const [thickness, isMesh] of [
    [0.05, false],
    [0, false],
    [0.05, true],
  ]) {
    const kind = isMesh ? 'meshes with walls of 0 or' : 'rooms with walls of';
    it(`[slow] neither leave nor enter ${kind} ${thickness} m, in any cascade or between two`, async () => {
      const roll = dice(7 + 100 * thickness);
      const rig = new Rig(gpu, world);
      const voxels = new Set();
      // The first of each pair lies across the edge of a window.
      const rooms = [0, 9, 14, 19, 28, 38, 56, 76, 112, 150, 220, 300, 450].map((distance, i) => {
        const side = Math.max(2, distance / 5);
        const position = [0, 0, 0].with(i % 3, i % 2 ? distance : -distance).map((at) => at + roll.next());
        return { node: sealedRoom(world, roll, position, side, thickness, isMesh), side };
      });
      for (const corner of [-500, 500]) place(world, box(1, 1, 1), { position: [corner, corner, corner] });
      await rig.settle();
      for (const { node, side } of rooms) {
        const inRoom = (point) => mat4.transformPoint([], node.matrix, vec3.scale([], point, side / 2));
        const rays = Array.from({ length: 1500 }, (_, i) => {
          // At faces, edges and corners in turn.
          const aim = roll.vector(-1, 1).map((at, axis) => ((axis + i) % 3 <= (i >> 2) % 3 ? Math.sign(at) : at));
          const [inner, target] = [inRoom(roll.vector(-0.5, 0.5)), inRoom(aim)];
          const direction = vec3.towards([], inner, target);
          if (i & 1) return { origin: inner, direction, far: vec3.distance(inner, target) + side / 2 };
          const origin = vec3.addScaled([], target, direction, side / 2);
          return { origin, direction: vec3.scale([], direction, -1), far: vec3.distance(origin, inner) };
        });
        const found = await rig.trace(rays);
        for (const { voxel } of found) voxels.add(Math.round(Math.log2(voxel / rig.voxel)));
        expect(found.filter(({ hit, blocked }) => !hit || !blocked).length, `leaks at ${node.position}`).to.equal(0);
      }
      expect(voxels.size).to.equal(7);
    });
  }

  it('reach the sky at a grazing angle over a wide plane, and hit it from just above', async () => {
    place(world, plane(500, 500));
    place(world, box(1, 1, 1), { position: [0, 60, 0] });
    const rig = new Rig(gpu, world);
    await rig.settle();
    const roll = dice(3);
    const rays = Array.from({ length: 600 }, (_, i) => {
      const [around, slope] = [roll.between(0, 7), roll.between(0.02, 0.1) * (i & 1 ? 1 : -1)];
      const origin = [roll.between(-3, 3), rig.voxel, roll.between(-3, 3)];
      return { origin, direction: vec3.normalize([], [Math.cos(around), slope, Math.sin(around)]) };
    });
    (await rig.trace(rays)).forEach(({ hit, blocked, distance, normal }, i) => {
      expect([hit, blocked]).to.eql([!(i & 1), !(i & 1)]);
      if (!hit) return;
      expect(pointOn(rays[i], distance)[1] / rig.voxel).to.be.within(0.3, 0.65);
      expect(normal[1]).to.be.above(0.99);
    });
  });

  it('find their way out of a solid that they start in', async () => {
    place(world, box(6, 6, 6));
    place(world, box(1, 1, 1), { position: [1, 0, 0] });
    const rig = new Rig(gpu, world);
    await rig.settle();
    const roll = dice(4);
    const rays = Array.from({ length: 300 }, () => ({ origin: roll.vector(-2.9, 2.9), direction: roll.direction() }));
    (await rig.trace(rays)).forEach(({ inside, blocked, distance, normal }, i) => {
      expect([inside, blocked]).to.eql([true, true]);
      expect(Math.max(...pointOn(rays[i], distance).map(Math.abs))).to.be.closeTo(3, rig.voxel / 2);
      expect(vec3.dot(normal, rays[i].direction)).to.be.below(0);
    });
  });

  it('pass what casts no shadow if asked, and stop at `far`', async () => {
    place(world, box(4, 4, 4), { flags: { shadows: false } });
    place(world, box(0.5, 0.5, 0.5), { position: [1, 0, 0] });
    const rig = new Rig(gpu, world);
    await rig.settle();
    const down = (x, mask, far) => ({ origin: [x, 5, 0], direction: [0, -1, 0], mask, far });
    const found = await rig.trace([down(-1, 0), down(-1, 1), down(1, 1), down(1, 1, 4.7), down(1, 0, 2.95)]);
    expect(found.map(({ blocked }) => blocked)).to.eql([true, false, true, false, false]);
    expect(found.map(({ hit }) => hit)).to.eql([true, true, true, true, false]);
  });
});
