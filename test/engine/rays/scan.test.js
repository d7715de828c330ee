import { expect } from '@open-wc/testing';
import * as vec3 from '../../../engine/core/vec3.ts';
import { RayScene } from '../../../engine/rays/ray-scene.ts';
import { scanRay } from '../../../engine/rays/scan.ts';
import { meshOfParts } from '../../../engine/world/mesh.ts';
import { World } from '../../../engine/world/world.ts';
import { expectClose } from '../../support/close.js';
import '../../support/console.js';
import { dice } from '../../support/random.js';
import { box, boxTriangles, CUBE, meshOf, partOf, place, placeRandomly, scatteredTriangles } from './geometry.js';

const ALL = { flag: null, ignore: [] };

describe('a scan of the bodies', () => {
  let world, rays;
  beforeEach(() => (rays = new RayScene((world = new World()))));
  afterEach(() => rays.dispose());

  /** Returns how many faces the ray crossed. Faces at one distance may come in either order. */
  function expectKernelsHits(origin, direction, far = Infinity, filter = ALL) {
    const expected = [];
    rays.allHits(origin, direction, far, filter, expected);
    const hits = scanRay(world, origin, direction, far, filter);
    expectClose(
      hits.map(({ distance }) => distance),
      expected.map(({ distance }) => distance),
      1e-4,
    );
    for (const { body, part, front, distance, point, normal, margin } of expected) {
      const isSame = (hit) => hit.body === body && hit.part === part && hit.front === front;
      const index = hits.findIndex((hit) => isSame(hit) && Math.abs(hit.distance - distance) < 1e-4);
      expect(index, 'the same face').to.be.at.least(0);
      const [hit] = hits.splice(index, 1);
      expectClose([...hit.point, ...hit.normal], [...point, ...normal], 1e-3);
      expect(hit.margin).to.be.closeTo(margin, margin * 1e-3);
    }
    expect(hits.length).to.equal(0);
    return expected.length;
  }

  for (const [seed, center, away] of [
    [1, [0, 0, 0], 0],
    [2, [1e5, -2e4, 1e5], 0],
    [3, [0, 0, 0], 1e4],
  ]) {
    it(`agrees with the kernel around ${center}, from ${away} m away, under any filter`, () => {
      const roll = dice(seed);
      const bodies = Array.from({ length: 60 }, () => placeRandomly(roll, world, center));
      for (const body of bodies) {
        body.flags = { ...body.flags, [roll.pick(['visible', 'acoustics', 'collision', 'gi'])]: false };
        body.node.hidden = !roll.integer(8);
      }
      let faces = 0;
      for (let i = 0; i < 400; i++) {
        const direction = vec3.scale([], roll.direction(), roll.between(0.5, 2));
        const origin = vec3.addScaled([], vec3.addScaled([], center, roll.vector(-4, 4), 1), direction, -away);
        const filter = {
          flag: roll.pick([null, 'visible', 'acoustics', 'collision']),
          ignore: [roll.pick(bodies).owner],
        };
        faces += expectKernelsHits(origin, direction, roll.pick([Infinity, away + 3]), filter);
      }
      expect(faces).to.be.above(300);
    });
  }

  it('agrees along the axes, on joints, shared edges and coplanar faces', () => {
    const round = [{ kind: 'sphere' }, { kind: 'capsule', height: 4 }, { kind: 'cylinder', height: 2 }];
    const geometries = [
      box(2, 2, 2),
      CUBE,
      { kind: 'plane', size: [2, 2] },
      ...round.map((each) => ({ ...each, radius: 1 })),
    ];
    for (const geometry of geometries) for (const x of [-1, 1]) place(world, geometry, { position: [x, 0, 0] });
    const steps = [-1, -0.5, 0, 0.5, 1];
    for (const axis of [0, 1, 2]) {
      const turned = (vector) => vector.map((_, i) => vector[(i + axis) % 3]);
      for (const u of steps) for (const v of steps) expectKernelsHits(turned([u, v, 5]), turned([0, 0, -1]));
    }
  });

  it('reads a body as it is posed', () => {
    const roll = dice(4);
    const triangles = scatteredTriangles(roll, 50);
    const body = place(world, meshOf(triangles));
    const bent = triangles.map((corners) => corners.map(([x, y, z]) => [x + y * y, y, z]));
    body.pose = { mesh: { ...meshOf(bent), rest: body.geometry } };
    body.node.position = [0, 0, 1];
    let faces = 0;
    for (let i = 0; i < 200; i++) faces += expectKernelsHits(roll.vector(-1, 1), roll.direction());
    expect(faces).to.be.above(30);
  });

  it('agrees on lines, flattened and degenerate bodies, and rays that are not numbers', () => {
    const cube = partOf(boxTriangles([-1, -1, -1], [1, 1, 1]));
    place(world, meshOfParts([{ ...cube, mode: 'lines' }, cube]));
    place(world, meshOfParts([]));
    place(world, CUBE, { scale: [0, 0, 0] });
    place(world, CUBE, { position: [NaN, 0, 0] });
    place(world, { kind: 'sphere', radius: 0 });
    place(world, box(1, 1, 1), { scale: [1, 1, 0] });
    expect(expectKernelsHits([0.1, 0.2, 5], [0, 0, -1])).to.equal(4);
    expect(expectKernelsHits([NaN, 0, 5], [0, 0, -1])).to.equal(0);
    expect(expectKernelsHits([0, 0, 5], [0, Infinity, 0])).to.equal(0);
    expect(expectKernelsHits([0, 0, 0.1], [0, 0, 0])).to.equal(0);
  });

  it('lets no ray out through the edges of a closed mesh', () => {
    const roll = dice(6);
    place(world, CUBE);
    for (let i = 0; i < 2000; i++) {
      const [origin, along] = [roll.vector(-0.9, 0.9), roll.between(-1, 1)];
      const target = roll.pick([
        [1, 1, along],
        [along, along, -1],
        [1, -1, 1],
      ]);
      expect(scanRay(world, origin, vec3.subtract([], target, origin), 9, ALL).length).to.be.above(0);
    }
  });
});
