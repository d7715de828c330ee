import { expect } from '@open-wc/testing';
import * as mat4 from '../../../engine/core/mat4.ts';
import * as vec3 from '../../../engine/core/vec3.ts';
import { buildSolid } from '../../../engine/csg/build-solid.ts';
import { expectClose } from '../../support/close.js';
import '../../support/console.js';
import { dice } from '../../support/random.js';
import {
  flawsOf,
  flushFaults,
  flushRecipe,
  hasNoRim,
  holds,
  lastToDiffer,
  levelIn,
  looseRecipe,
  trianglesOf,
  windingAt,
} from './trees.js';

const build = (recipe) => buildSolid(recipe, new AbortController().signal);
const at = (position, shape) => ({ shape, matrix: mat4.compose([], position, [0, 0, 0, 1], [1, 1, 1]) });
const box = (position, size) => at(position, { kind: 'box', size });
const stepsOf = (...operations) => operations.map((operation, operand) => ({ operation, operand }));

/** The first piece, less the second, less a solid that is carved from the other two. */
const NESTED = [
  ...stepsOf('add', 'subtract'),
  {
    operation: 'subtract',
    operand: [
      { operation: 'add', operand: 2 },
      { operation: 'subtract', operand: 3 },
    ],
  },
];

describe('buildSolid', function () {
  this.timeout(30_000);

  it('holds the points that a random tree holds, with each face on its own shape', async () => {
    const seen = [0, 0];
    for (let seed = 1; seed <= 16; seed++) {
      const random = dice(seed);
      const recipe = looseRecipe(random);
      const solid = await build(recipe);
      const triangles = trianglesOf(solid);
      expect(hasNoRim(solid), `seed ${seed}`).to.equal(true);
      for (let i = 0; i < 30; i++) {
        const point = random.vector(-2, 2);
        // Curved faces are flat between their vertices.
        if (recipe.pieces.some((piece) => Math.abs(levelIn(piece, point) - 1) < 0.01)) continue;
        const inside = Number(holds(recipe, point));
        expect(windingAt(triangles, point), `seed ${seed}`).to.be.closeTo(inside, 1e-4);
        seen[inside]++;
      }
      const strays = triangles.filter(
        ({ piece, middle, normal, shading, area }) =>
          Math.abs(levelIn(recipe.pieces[piece], middle) - 1) > 0.01 ||
          (area > 1e-8 && vec3.dot(normal, shading) < 0.7),
      );
      expect(strays.length, `seed ${seed}`).to.equal(0);
    }
    expect(Math.min(...seen)).to.be.above(40);
  });

  it('leaves no sliver, film or doubled face where boxes are flush, however they are turned', async () => {
    for (let seed = 1; seed <= 120; seed++) {
      const random = dice(seed);
      const frame =
        seed % 2 ? mat4.identity() : mat4.compose([], random.vector(-1e4, 1e4), random.rotation(), [1, 1, 1]);
      const recipe = flushRecipe(random, frame, 0);
      const solid = await build(recipe);
      expect([flawsOf(recipe, solid).length, hasNoRim(solid)], `seed ${seed}`).to.deep.equal([0, true]);
    }
  });

  it('leaves none where nested solids are flush either', async () => {
    for (let seed = 1; seed <= 150; seed++) expect(await flushFaults(seed, build), `seed ${seed}`).to.deep.equal([]);
  });

  it('opens a doorway where a carved hole touches a room, but keeps a wall of 0.01 mm', async () => {
    const wallBetween = async (thickness) => {
      const room = box([-2 - thickness, 0, 0], [4, 3, 4]);
      const pieces = [box([0, 0, 0], [20, 6, 10]), room, box([1, 0, 0], [6, 3, 4]), box([-1, 0, 0], [2, 4, 5])];
      return trianglesOf(await build({ pieces, steps: NESTED }))
        .filter(({ corners }) => corners.every(([x]) => Math.abs(x) < 0.1))
        .reduce((sum, { area }) => sum + area, 0);
    };
    expectClose([await wallBetween(0), await wallBetween(1e-5)], [0, 24], 1e-4);
  });

  it('leaves no shell where a nested sphere takes its twin away', async () => {
    const ball = at([0.1, 0.2, 0.3], { kind: 'sphere', radius: 1.1 });
    const pieces = [ball, box([9, 0, 0], [1, 1, 1]), ball, box([0, 0, 0], [0.3, 0.3, 0.3])];
    expect(trianglesOf(await build({ pieces, steps: NESTED })).map(({ piece }) => piece)).to.deep.equal(
      Array(12).fill(3),
    );
  });

  it('gives a shared face to the later piece at any depth', async () => {
    for (let seed = 1; seed <= 40; seed++) {
      const recipe = flushRecipe(dice(seed), mat4.identity(), 2);
      for (const { piece, corners, normal } of trianglesOf(await build(recipe))) {
        const point = vec3.mix([], vec3.mix([], corners[0], corners[1], 0.4142), corners[2], 0.2718);
        const [behind, before] = [-1e-4, 1e-4].map((step) => vec3.addScaled([], point, normal, step));
        expect(piece, `seed ${seed}`).to.equal(lastToDiffer(recipe, behind, before));
      }
    }
  });

  it('gives a shared face to the later piece', async () => {
    const pieces = [box([0, 0, 0], [20, 20, 20]), box([0, 1.5, 0], [4, 3, 4]), box([3, 1.1, 0], [4, 2.2, 1])];
    const floors = trianglesOf(await build({ pieces, steps: stepsOf('add', 'subtract', 'subtract') })).filter(
      ({ corners }) => corners.every(([, y]) => y === 0),
    );
    const areaOf = (piece) => floors.reduce((sum, each) => sum + (each.piece === piece ? each.area : 0), 0);
    expectClose([areaOf(1), areaOf(2)], [15, 4], 1e-5);
  });

  it('opens a nested tunnel that ends exactly at a room', async () => {
    const pieces = [
      box([0, 0, 0], [20, 20, 20]),
      box([0, 1.5, 0], [4.2, 3, 4]),
      box([3, 1, 0], [9, 2.4, 1]),
      box([3.6, 1.1, 0], [3, 2.2, 3]),
    ];
    const tunnel = [
      { operation: 'add', operand: 2 },
      { operation: 'intersect', operand: 3 },
    ];
    const recipe = { pieces, steps: [...stepsOf('add', 'subtract'), { operation: 'subtract', operand: tunnel }] };
    expect(flawsOf(recipe, await build(recipe)).length).to.equal(0);
  });

  it('keeps the texture coordinates of a shape, and turns the smooth normals of a hole round', async () => {
    const pieces = [box([0, 0, 0], [4, 4, 4]), at([0, 0, 2], { kind: 'sphere', radius: 1 })];
    const [block, dent] = (await build({ pieces, steps: stepsOf('add', 'subtract') })).mesh.primitives;
    const verticesOf = ({ positions, normals, uvs: [uvs] }) =>
      Array.from({ length: uvs.length / 2 }, (_, i) =>
        [positions, normals].map((all) => all.subarray(3 * i, 3 * i + 3)).concat(uvs.subarray(2 * i, 2 * i + 2)),
      );
    const front = verticesOf(block).filter(([, normal]) => normal[2] === 1);
    expect(front.length).to.be.above(48);
    for (const [[x, y], , uv] of front) expectClose(uv, [0.5 + x / 4, 0.5 - y / 4], 1e-5);
    for (const [position, normal] of verticesOf(dent)) expectClose(normal, vec3.towards([], position, [0, 0, 2]), 1e-4);
  });

  it('takes a shape with no volume for nothing', async () => {
    const pieces = [box([0, 0, 0], [1, 1, 1]), box([0, 0, 0], [2, 0, 2]), at([0, 0, 0], { kind: 'sphere', radius: 0 })];
    expect(trianglesOf(await build({ pieces, steps: stepsOf('add', 'subtract', 'add') })).length).to.equal(12);
    expect((await build({ pieces, steps: stepsOf('add', 'add', 'intersect') })).sources).to.deep.equal([]);
    expect((await build({ pieces: [], steps: [] })).sources).to.deep.equal([]);
  });
});
