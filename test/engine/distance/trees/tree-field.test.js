import { expect } from '@open-wc/testing';
import * as mat4 from '../../../../engine/core/mat4.ts';
import { nextTask } from '../../../../engine/core/next-task.ts';
import * as vec3 from '../../../../engine/core/vec3.ts';
import { gridAround } from '../../../../engine/distance/grid.ts';
import { TreeField } from '../../../../engine/distance/trees/tree-field.ts';
import { meshOfParts } from '../../../../engine/world/mesh.ts';
import { shapeTriangles } from '../../../../engine/world/shape-mesh.ts';
import { itOnWebGpu } from '../../../support/back-end.js';
import { expectClose } from '../../../support/close.js';
import { boxPart, merged, pointsIn, toShape, toTriangles, useProxy } from '../../../support/distances.js';
import { dice } from '../../../support/random.js';

const box = (...size) => ({ kind: 'box', size });
const SPHERE = { kind: 'sphere', radius: 0.7 };
const SHAPES = [
  box(1, 0.6, 1.4),
  SPHERE,
  { kind: 'cylinder', radius: 0.5, height: 1.2 },
  { kind: 'capsule', radius: 0.4, height: 1.6 },
  { kind: 'plane', size: [1.5, 1] },
];

const placed = ({ node }, point) => mat4.transformPoint([0, 0, 0], node.matrix, point);

/** The planes of a unit box's faces, each as `[outward normal, offset]`. */
function planesOf({ node }) {
  const inverse = mat4.identity();
  mat4.invertAffine(inverse, node.matrix);
  return [0, 1, 2].flatMap((axis) =>
    [-1, 1].map((side) => {
      const normal = [0, 4, 8].map((column) => side * inverse[column + axis]);
      return [vec3.normalize([], normal), (0.5 - side * inverse[12 + axis]) / vec3.length(normal)];
    }),
  );
}

/** The nearest point to another on all of some planes, by making them perpendicular one at a time. */
function footOn(planes, point) {
  const [foot, done] = [[...point], []];
  for (let [normal, offset] of planes) {
    for (const [other, otherOffset] of done) {
      offset -= vec3.dot(normal, other) * otherOffset;
      normal = vec3.addScaled([], normal, other, -vec3.dot(normal, other));
    }
    const length = vec3.length(normal);
    if (length < 1e-6) return null;
    [normal, offset] = done[done.push([vec3.normalize([], normal), offset / length]) - 1];
    vec3.addScaled(foot, foot, normal, offset - vec3.dot(normal, foot));
  }
  return foot;
}

/** The way out of boxes that overlap ends on one, two or three of their faces' planes, so it tries them all. */
function depthIn(bodies) {
  const boxes = bodies.map(planesOf);
  const isInside = (point) => boxes.some((planes) => planes.every(([n, offset]) => vec3.dot(n, point) < offset - 1e-7));
  let sets = [[]];
  for (const plane of boxes.flat())
    sets = [...sets, ...sets.flatMap((set) => (set.length < 3 ? [[...set, plane]] : []))];
  return (point) => {
    const feet = isInside(point) ? sets.map((set) => footOn(set, point)) : [point];
    return Math.min(...feet.filter((foot) => foot && !isInside(foot)).map((foot) => vec3.distance(foot, point)));
  };
}

describe("distances from the CPU's trees", () => {
  const at = useProxy({ resolution: 32 });
  let field;
  beforeEach(() => void (field = new TreeField(at.scene.world)));
  afterEach(() => field.dispose());

  const build = (signal = new AbortController().signal) => field.build((box) => box && gridAround(box, 32), signal);
  const distancesAt = async (points) => (await field.sample(points)).map(({ distance }) => distance);
  /** The error is in voxels. Unless it is given points, it takes some from all over the grid. */
  async function expectDistances(exact, error, points) {
    const grid = await build();
    points ??= pointsIn(grid, 400);
    expectClose(await distancesAt(points), points.map(exact), error * grid.voxelSize);
  }

  it('are those of the closed forms, for shapes that are turned, stretched and mirrored 100 km out', async () => {
    const bodies = SHAPES.map((shape, i) => {
      const { rotation, vector } = dice(i);
      const [x, y, z] = shape.kind === 'capsule' ? [1.3, 1.3, 1.3] : vector(0.4, 1.5);
      const position = [1e5 + 3 * (i % 3), 50 + 3 * (i & 1), -1e5];
      return at.add(shape, { position, rotation: rotation(), scale: [i & 1 ? -x : x, y, z] });
    });
    await expectDistances((point) => Math.min(...bodies.map((body) => toShape(body, point))), 0.02);
  });

  it('are those of a search of every triangle, under shear and as bodies move and go', async () => {
    const { vector, rotation, scale, pick, integer } = dice(5);
    const soup = () => ({
      positions: Float32Array.from(
        { length: 9 * 40 },
        (_, i) => dice(i - (i % 9) + (i % 3)).next() + vector(-0.3, 0.3)[0],
      ),
      indices: Uint32Array.from({ length: 3 * 40 }, (_, i) => i),
    });
    const meshes = [meshOfParts([soup()]), meshOfParts([soup(), soup()])];
    const pose = () => ({ position: vector(-3, 3), rotation: rotation(), scale: scale() });
    const bodies = [];
    for (let i = 0; i < 12; i++)
      bodies.push(at.add(pick(meshes), { ...pose(), ...(i & 1 && { parent: bodies[i - 1].node }) }));
    bodies[1].node.scale = [1, 0, 1];
    bodies[2].node.scale = [20, 0.05, 1];
    for (let round = 0; round < 3; round++) {
      await expectDistances(toTriangles(at.scene.world), 1e-4);
      Object.assign(bodies[integer(12)].node, pose());
      bodies[integer(12)].dispose();
      at.add(pick(meshes), pose());
    }
  });

  it('reach the outside of boxes that overlap at any slant, creases and corners included', async () => {
    for (let seed = 0; seed < 6; seed++) {
      const { vector, rotation, scale, pick } = dice(seed);
      const { node: parent } = at.add([], { scale: scale() });
      const pose = () => ({ parent, position: vector(-0.4, 0.4), rotation: rotation(), scale: vector(0.8, 2) });
      const bodies = Array.from({ length: 4 }, () => at.add(box(1, 1, 1), pose()));
      const depth = depthIn(bodies);
      const points = Array.from({ length: 30 }, () => placed(pick(bodies), vector(-0.5, 0.5)));
      await expectDistances((point) => -depth(point), 0.1, points);
      parent.parent = null;
    }
  });

  it('see no surface where boxes abut, even from a point in a joint', async () => {
    for (let seed = 0; seed < 4; seed++) {
      const { next, vector, rotation } = dice(seed);
      const whole = at.add([], seed & 1 ? { rotation: rotation(), position: vector(-9, 9) } : {});
      const cells = Array.from({ length: 6 ** 3 }, (_, i) => [1, 6, 36].map((step) => Math.floor(i / step) % 6));
      const full = cells.filter((cell) => cell.every((x) => x % 5) && next() < 0.85);
      const empty = cells.filter((cell) => !full.includes(cell));
      for (const position of full) at.add(box(1, 1, 1), { parent: whole.node, position });
      const toCells = (some, point) =>
        Math.min(...some.map((cell) => Math.hypot(...cell.map((x, i) => Math.max(Math.abs(x - point[i]) - 0.5, 0)))));
      // Every other point is on the lattice, in a face, an edge or a corner.
      const own = Array.from({ length: 120 }, (_, i) => vector(0, 5).map((x) => (i & 1 ? Math.round(2 * x) / 2 : x)));
      const points = own.map((point) => placed(whole, point));
      await expectDistances((_, i) => toCells(full, own[i]) - toCells(empty, own[i]), 0.02, points);
      whole.node.parent = null;
    }
  });

  it('are negative in closed solids only', async () => {
    at.add([merged(boxPart(1, { inward: true }), boxPart(0.4))]);
    at.add([boxPart(1.3), boxPart(1, { inward: true })], { position: [4, 0, 0], scale: [1, -1, 1] });
    at.add([boxPart(1, { faces: [0, 1, 2, 4, 5] })], { position: [8, 0, 0] });
    at.add(SHAPES[4], { position: [0, 0.1, 0] });
    await build();
    const points = [0, 0.8, 4, 5.1, 8].map((x) => [x, -0.1, 0]);
    expectClose(await distancesAt(points), [-0.3, 0.2, 0.9, -0.1, 0.9], 1e-5);
  });

  it('have unit normals along which they grow, on a surface too', async () => {
    at.add(box(2, 2, 2), { scale: [-1, 1, 1] });
    await build();
    const samples = await field.sample([0.5, 1, 1.1, 3, 1e15].map((x) => [x, 0.1, 0.2]));
    for (const { normal } of samples) expectClose(normal, [1, 0, 0], 1e-6);
    expect(samples.map(({ inGrid }) => inGrid)).to.deep.equal([true, true, true, false, false]);
  });

  itOnWebGpu("agree with the GPU's, in grid, sign and direction", async () => {
    const { vector, rotation, pick } = dice(11);
    for (let i = 0; i < 8; i++) at.add(pick(SHAPES), { position: vector(-1, 1), rotation: rotation() });
    await at.proxy.build();
    const grid = at.proxy.gridParams;
    expectClose((await build()).origin, grid.origin, 0.01 * grid.voxelSize);
    const points = pointsIn(grid, 2000).slice(8);
    const [gpu, cpu] = [await at.proxy.sampleAt(points), await field.sample(points)];
    expect(at.proxy.device).to.be.instanceOf(GPUDevice);
    const distances = (samples) => samples.map(({ distance }) => distance);
    expectClose(distances(cpu), distances(gpu), grid.voxelSize);
    // The GPU blends directions midway between two surfaces.
    const alike = cpu.filter(({ normal, inGrid }, i) => vec3.dot(normal, gpu[i].normal) > 0.9 && inGrid);
    expect(alike.length / points.length).to.be.above(0.9);
  });

  it('stay as they were until a build is over, and an abandoned build loses nothing', async () => {
    const { node } = at.add(box(1, 1, 1));
    await build();
    node.position = [1, 0, 0];
    const abandon = new AbortController();
    const building = build(abandon.signal).catch(() => 'abandoned');
    abandon.abort();
    expect([await building, ...(await distancesAt([[2, 0, 0]]))]).to.deep.equal(['abandoned', 1.5]);
    await build();
    expect(await distancesAt([[2, 0, 0]])).to.deep.equal([0.5]);
    node.hidden = true;
    expect([await build(), ...(await distancesAt([[2, 0, 0]]))]).to.deep.equal([null, Infinity]);
  });

  it('let the page and other queries have turns during a long list, and during one long search', async () => {
    at.add(box(2, 2, 2));
    // All their triangles are nearer than the way out.
    const { primitive } = shapeTriangles(SPHERE);
    for (const size of [0.6, 0.8, 1]) at.add([primitive], { scale: [size, size, size] });
    const grid = await build();
    for (const points of [[[0, 0, 0]], pointsIn(gridAround([3, 3, 3, 4, 4, 4], 4), 10_000)]) {
      let [turns, over] = [0, false];
      const answers = distancesAt(points).finally(() => (over = true));
      for (; !over; turns++) await nextTask();
      expect(turns).to.be.above(2);
      expect(Math.abs((await answers)[0])).to.be.at.least(1 - 1e-6);
    }
    const order = [];
    await Promise.all([2000, 1].map((count) => field.sample(pointsIn(grid, count)).then(() => order.push(count))));
    expect(order).to.deep.equal([1, 2000]);
  });
});
