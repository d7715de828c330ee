// Slow, obvious distances, and worlds to measure.
import { Body, SceneProxy, WorldNode } from '../../engine/index.ts';
import { meshOfParts } from '../../engine/world/mesh.ts';
import { innerScene } from './inner-scene.js';
import { dice } from './random.js';

const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const column = (matrix, i) => matrix.slice(4 * i, 4 * i + 3);

/** From how far a point is past each pair of faces. */
const beyond = (...gaps) => Math.hypot(...gaps.map((gap) => Math.max(gap, 0))) + Math.min(Math.max(...gaps), 0);

/** To an ellipsoid, by bisection for the multiplier of its nearest point. */
function toEllipsoid(point, radii) {
  const p = point.map((x) => Math.max(Math.abs(x), 1e-7));
  const nearest = (t) => p.map((x, i) => (radii[i] ** 2 * x) / (t + radii[i] ** 2));
  const level = (at) => Math.hypot(...at.map((x, i) => x / radii[i]));
  let [low, high] = [-(Math.min(...radii) ** 2), Math.max(...radii) * Math.hypot(...p)];
  for (let i = 0; i < 60; i++) {
    if (level(nearest((low + high) / 2)) > 1) low = (low + high) / 2;
    else high = (low + high) / 2;
  }
  return Math.sign(level(p) - 1) * Math.hypot(...nearest(high).map((x, i) => x - p[i]));
}

/** The closed form, for a shape on a node without shear. A capsule must be scaled evenly. */
export function toShape({ geometry: shape, node: { matrix } }, point) {
  const axes = [0, 1, 2].map((i) => column(matrix, i));
  const [sx, sy, sz] = axes.map((axis) => Math.hypot(...axis));
  const [x, y, z] = axes.map((axis) => Math.abs(dot(minus(point, column(matrix, 3)), axis)) / Math.hypot(...axis));
  const { kind, size, radius, height } = shape;
  if (kind === 'box') return beyond(x - (sx * size[0]) / 2, y - (sy * size[1]) / 2, z - (sz * size[2]) / 2);
  if (kind === 'plane') return beyond(x - (sx * size[0]) / 2, y, z - (sz * size[1]) / 2);
  if (kind === 'sphere') return toEllipsoid([x, y, z], [sx * radius, sy * radius, sz * radius]);
  if (kind === 'cylinder') return beyond(toEllipsoid([x, z], [sx * radius, sz * radius]), y - (sy * height) / 2);
  return Math.hypot(x, Math.max(y - sy * (height / 2 - radius), 0), z) - sx * radius;
}

function toSegment(a, b) {
  const along = minus(b, a);
  const t = Math.min(Math.max(-dot(a, along) / dot(along, along) || 0, 0), 1);
  return Math.hypot(a[0] + t * along[0], a[1] + t * along[1], a[2] + t * along[2]);
}

function toTriangle(a, b, c) {
  const normal = cross(minus(b, a), minus(c, a));
  const over = [cross(a, b), cross(b, c), cross(c, a)].every((side) => dot(side, normal) > 0);
  if (over) return Math.abs(dot(a, normal)) / Math.hypot(...normal);
  return Math.min(toSegment(a, b), toSegment(b, c), toSegment(c, a));
}

/** The unsigned distance to a world's meshes, by trying every triangle whose sphere is near enough. */
export function toTriangles(world) {
  const triangles = [];
  for (const { geometry, node } of world.bodies) {
    const { matrix: m } = node;
    for (const { positions: p, indices } of geometry.primitives.filter(({ mode }) => mode === 'triangles')) {
      const placed = (i) =>
        [0, 1, 2].map((r) => m[r] * p[3 * i] + m[r + 4] * p[3 * i + 1] + m[r + 8] * p[3 * i + 2] + m[r + 12]);
      for (let at = 0; at < indices.length; at += 3) triangles.push([0, 1, 2].map((k) => placed(indices[at + k])));
    }
  }
  const spheres = Float64Array.from(
    triangles.flatMap(([a, b, c]) => [...a, Math.max(Math.hypot(...minus(a, b)), Math.hypot(...minus(a, c)))]),
  );
  return (point) => {
    const [x, y, z] = point;
    let least = Infinity;
    for (let at = 0; at < spheres.length; at += 4) {
      const squared = (spheres[at] - x) ** 2 + (spheres[at + 1] - y) ** 2 + (spheres[at + 2] - z) ** 2;
      if (squared >= (least + spheres[at + 3]) ** 2) continue;
      least = Math.min(least, toTriangle(...triangles[at / 4].map((corner) => minus(corner, point))));
    }
    return least;
  };
}

/** All over a grid, its corners included. */
export function pointsIn({ origin, voxelSize, dimensions }, count, seed = 1) {
  const { next } = dice(seed);
  return Array.from({ length: count }, (_, i) =>
    origin.map((low, axis) => low + (i < 8 ? (i >> axis) & 1 : next()) * dimensions[axis] * voxelSize),
  );
}

/** The largest error over some points, in voxels. `read` is applied to what the proxy says. */
export async function worstError(proxy, exact, points = pointsIn(proxy.gridParams, 6000), read = (x) => x) {
  const distances = await proxy.distanceAt(points);
  const worst = points.reduce((most, point, i) => Math.max(most, Math.abs(read(distances[i]) - exact(point))), 0);
  return worst / proxy.gridParams.voxelSize;
}

/** The faces of a box, with corners of their own, as a part for `meshOfParts`. The top is face 3. */
export function boxPart(half, { centre = [0, 0, 0], inward = false, faces = [0, 1, 2, 3, 4, 5] } = {}) {
  const positions = faces.flatMap((face) => {
    const [axis, side] = [face >> 1, face & 1 ? 1 : -1];
    const turn = inward ? -side : side;
    return [0, 1, 2, 3].flatMap((i) => {
      const own = [side, i & 1 ? 1 : -1, i & 2 ? turn : -turn];
      return centre.map((middle, k) => middle + half * own[(k - axis + 3) % 3]);
    });
  });
  const indices = faces.flatMap((_, face) => [0, 1, 3, 0, 3, 2].map((i) => 4 * face + i));
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}

/** Several parts as one. */
export function merged(...parts) {
  const [positions, indices] = [[], []];
  for (const part of parts) {
    indices.push(...part.indices.map((i) => i + positions.length / 3));
    positions.push(...part.positions);
  }
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}

/** A scene without tags or a picture, and its proxy. `geometry` is a shape, or a list of a mesh's parts. */
export function openProxy(settings) {
  const scene = innerScene();
  const proxy = new SceneProxy(scene, settings);
  const add = (geometry, pose = {}, materials = []) =>
    new Body(Object.assign(new WorldNode(), { parent: scene.world, ...pose }), {
      geometry: Array.isArray(geometry) ? meshOfParts(geometry) : geometry,
      materials,
    });
  return { scene, proxy, add };
}

/** As `openProxy`, for the tests of one `describe`, after each of which it is destroyed. */
export function useProxy(settings) {
  const own = {};
  beforeEach(() => void Object.assign(own, openProxy(settings)));
  afterEach(() => own.proxy.destroy());
  return own;
}
