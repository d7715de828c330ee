// Casts a ray by testing every body in turn. It is exact and needs no BVH and no WebAssembly, but its time grows with
// the scene. test/engine/rays/scan.test.js holds its answers equal to the kernel's.
import { boxRadius, type BoxLike } from '../core/box.ts';
import * as mat4 from '../core/mat4.ts';
import * as vec3 from '../core/vec3.ts';
import type { Vec3, Vec3Like } from '../core/vec3.ts';
import type { Mesh } from '../world/mesh.ts';
import { shapeBounds, type Shape } from '../world/shape.ts';
import type { World } from '../world/world.ts';
import { DOUBLE_ERROR, SINGLE_ERROR } from './assembly/rounding.ts';
import { invertBodyMatrix, MAX_COORDINATE } from './body-space.ts';
import type { RayFilter, RayHit } from './ray-hit.ts';

/** Takes a crossing of the ray's line, with an outward normal of any length in the body's space. */
type Report = (distance: number, normal: Vec3Like, part: number) => void;

/** The distances between which a line is inside a convex solid. It misses the solid if they are out of order. */
type Span = readonly [enter: number, leave: number];

const MISS: Span = [Infinity, -Infinity];

/** Every face that the ray crosses, nearest first. */
export function scanRay(world: World, origin: Vec3Like, direction: Vec3Like, far: number, filter: RayFilter): RayHit[] {
  const hits: RayHit[] = [];
  const inverse = mat4.identity();
  for (const body of world.bodies) {
    const { bounds, node } = body;
    if (!touchesBox(origin, direction, bounds) || !node.shown) continue;
    if ((filter.flag && !body.flags[filter.flag]) || filter.ignore.includes(body.owner)) continue;
    const reach = Math.max(...bounds.map(Math.abs));
    if (!(reach < MAX_COORDINATE && invertBodyMatrix(inverse, node.matrix))) continue;

    const { surface } = body;
    const axes = [0, 1, 2].map((axis) => mat4.column([0, 0, 0], inverse, axis));
    const report: Report = (distance, outward, part) => {
      if (!(distance >= 0 && distance <= far && distance < Infinity)) return;
      // Normals go by the inverse transpose, which keeps them outwards under mirroring too.
      const turned = axes.map((axis) => vec3.dot(axis, outward));
      const front = vec3.dot(turned, direction) < 0;
      // Adding zero turns -0 into 0.
      const normal = turned.map((value) => value * ((front ? 1 : -1) / vec3.length(turned)) + 0) as Vec3;
      const margin =
        (reach + distance) * DOUBLE_ERROR + (surface.kind === 'mesh' ? boxRadius(bounds) * SINGLE_ERROR : 0);
      const point = vec3.addScaled([0, 0, 0], origin, direction, distance);
      hits.push({ body, part, distance, point, normal, front, margin });
    };
    const from = mat4.transformPoint([0, 0, 0], inverse, origin);
    const along: Vec3 = [0, 0, 0];
    axes.forEach((axis, index) => vec3.addScaled(along, along, axis, direction[index]));
    if (surface.kind === 'mesh') scanMesh(surface, from, along, report);
    else scanShape(surface, from, along, report);
  }
  return hits.sort((a, b) => a.distance - b.distance);
}

/** The slab test, on a box that is padded so that rounding loses no ray that grazes it. */
function touchesBox(origin: Vec3Like, direction: Vec3Like, box: BoxLike): boolean {
  let enter = 0;
  let leave = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const padding = (Math.abs(box[axis]) + Math.abs(box[axis + 3]) + Math.abs(origin[axis]) + 1) * SINGLE_ERROR;
    const low = (box[axis] - padding - origin[axis]) / direction[axis];
    const high = (box[axis + 3] + padding - origin[axis]) / direction[axis];
    enter = Math.max(enter, Math.min(low, high));
    leave = Math.min(leave, Math.max(low, high));
  }
  return enter <= leave;
}

/** Woop, Benthin and Wald, "Watertight ray/triangle intersection", 2013: no ray slips between adjacent triangles. */
function scanMesh({ primitives }: Mesh, origin: Vec3, direction: Vec3, report: Report): void {
  const slopes = direction.map(Math.abs);
  const kz = slopes.indexOf(Math.max(...slopes));
  const [kx, ky] = [(kz + 1) % 3, (kz + 2) % 3];
  const [shearX, shearY] = [direction[kx] / direction[kz], direction[ky] / direction[kz]];
  primitives.forEach((primitive, part) => {
    if (primitive.mode !== 'triangles' || !touchesBox(origin, direction, primitive.bounds)) return;
    const { positions, indices } = primitive;
    // This is a corner's coordinate in the plane across the ray, in which the ray is at zero.
    const across = (corner: number, axis: number, shear: number): number =>
      positions[3 * indices[corner] + axis] - origin[axis] - shear * (positions[3 * indices[corner] + kz] - origin[kz]);
    for (let first = 0; first + 2 < indices.length; first += 3) {
      const ax = across(first, kx, shearX);
      const ay = across(first, ky, shearY);
      const bx = across(first + 1, kx, shearX);
      const by = across(first + 1, ky, shearY);
      const cx = across(first + 2, kx, shearX);
      const cy = across(first + 2, ky, shearY);
      const u = cx * by - cy * bx;
      const v = ax * cy - ay * cx;
      const w = bx * ay - by * ax;
      if ((u < 0 || v < 0 || w < 0) === (u > 0 || v > 0 || w > 0)) continue;
      const [a, b, c] = Array.from(indices.subarray(first, first + 3), (vertex) =>
        vec3.clone(positions.subarray(3 * vertex)),
      );
      const normal = vec3.cross(b, vec3.subtract(b, b, a), vec3.subtract(c, c, a));
      report(vec3.dot(normal, vec3.subtract(a, a, origin)) / vec3.dot(normal, direction), normal, part);
    }
  });
}

function slabSpan(origin: number, direction: number, half: number): Span {
  // A ray along the joint of two boxes belongs to one of them.
  if (!direction) return origin >= -half && origin < half ? [-Infinity, Infinity] : MISS;
  const reach = direction > 0 ? half : -half;
  return [(-reach - origin) / direction, (reach - origin) / direction];
}

/** Haines et al., "Precision improvements for ray/sphere intersection", 2019. With no Y, it is an endless cylinder. */
function sphereSpan(origin: Vec3, direction: Vec3, radius: number): Span {
  const speed = vec3.dot(direction, direction);
  const closest = speed && -vec3.dot(origin, direction) / speed;
  const offset = vec3.addScaled([0, 0, 0], origin, direction, closest);
  const depth = radius * radius - vec3.dot(offset, offset);
  return depth > 0 ? [closest - Math.sqrt(depth / speed), closest + Math.sqrt(depth / speed)] : MISS;
}

function scanShape(shape: Shape, origin: Vec3, direction: Vec3, report: Report): void {
  const { kind } = shape;
  const halves = shapeBounds(shape).slice(3);
  const [[x, y, z], [dx, , dz], [radius]] = [origin, direction, halves];
  const hasCaps = kind === 'sphere' || kind === 'capsule';
  if (hasCaps) halves[1] -= radius;

  // The solid is what its slabs have in common. A round one has a cylinder in place of the slabs along X and Z.
  const flatAxes = kind === 'box' || kind === 'plane' ? [1, 0, 2] : [1];
  const spans = flatAxes.map((axis) => slabSpan(origin[axis], direction[axis], halves[axis]));
  if (flatAxes.length === 1) spans.push(sphereSpan([x, 0, z], [dx, 0, dz], radius));
  let span: Span = [Math.max(...spans.map(([enter]) => enter)), Math.min(...spans.map(([, leave]) => leave))];
  if (hasCaps) {
    const caps = [-halves[1], halves[1]].map((height) => sphereSpan([x, y + height, z], direction, radius));
    const pieces = [span, ...caps].filter(([enter, leave]) => enter < leave);
    span = [Math.min(...pieces.map(([enter]) => enter)), Math.max(...pieces.map(([, leave]) => leave))];
  }
  if (span[0] > span[1]) return;
  if (kind === 'plane') return report(span[0], [0, 1, 0], 0);

  span.forEach((distance, end) => {
    const axis = hasCaps ? undefined : flatAxes[spans.findIndex((each) => each[end] === distance)];
    const normal = vec3.addScaled([0, 0, 0], origin, direction, distance);
    if (axis !== undefined) normal.fill(0)[axis] = end ? direction[axis] : -direction[axis];
    else normal[1] -= hasCaps ? Math.min(Math.max(normal[1], -halves[1]), halves[1]) : normal[1];
    report(distance, normal, 0);
  });
}
