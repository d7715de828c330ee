// Texture coordinates in metres that run on from the faces of one piece to those of the next.
import * as mat4 from '../core/mat4.ts';
import * as vec3 from '../core/vec3.ts';
import type { Vec3, Vec3Like } from '../core/vec3.ts';
import type { Primitive } from '../world/mesh.ts';
import { SEGMENTS, shapeTriangles } from '../world/shape-mesh.ts';
import { planarUv, stretched, vectorAt, withUvs, type Uv } from '../world/tiling/project.ts';
import { unwrapSide } from '../world/tiling/unwrap.ts';
import type { Piece } from './recipe.ts';

/** In metres. Coordinates start from a point of this grid near the solid, so that 32 bits serve far out too. */
const ANCHOR_GRID = 1024;

/** Turns the piece's own coordinates of a triangle's corners into the solid's. `inward` is true for the wall of a hole. */
type SideUvs = (corners: Uv[], inward: boolean) => Uv[];

/** `axes` and `centre` place the piece. A course that is level on a flat wall goes on into a curved one that meets it. */
function sideUvs({ shape }: Piece, axes: Vec3[], centre: Vec3): SideUvs {
  const { primitive, scale } = shapeTriangles(shape);
  const lengths = stretched(axes.map(vec3.length), scale);
  const { across, down } = unwrapSide(shape.kind, primitive, lengths);
  const [x, axis, z] = axes.map((vector) => vec3.normalize([0, 0, 0], vector));
  const handedness = Math.sign(vec3.dot(vec3.cross([0, 0, 0], x, axis), z));
  const along = (v: number): number => vec3.dot(centre, axis) + down(0.5) - down(v);
  const isUpright = shape.kind === 'sphere' || Math.abs(axis[1]) > Math.SQRT1_2;
  // Where a lying piece is highest.
  const crown = Math.atan2(x[1] * lengths[0], z[1] * lengths[2]) / (2 * Math.PI) + 0.5;
  return (corners, inward) => {
    const facing = inward ? -handedness : handedness;
    const up = axis[1] < 0 ? -1 : 1;
    if (isUpright) return corners.map(([u, v]) => [facing * up * across(u), -up * along(v)]);
    // Each half of a vault rises from the wall beneath it, and the two meet at the crown.
    const facet = (Math.floor(((corners[0][0] + corners[1][0] + corners[2][0]) / 3) * SEGMENTS) + 0.5) / SEGMENTS;
    const turns = Math.round(facet - crown);
    const side = facet - crown - turns < 0 ? -1 : 1;
    const [girth, start] = [across(1), across(crown) + turns * across(1)];
    return corners.map(([u, v]) => [facing * side * along(v), side * (across(u) - start) - girth / 4 - centre[1]]);
  };
}

/** A part of a solid that is stored about `origin`, with coordinates that are true once it is stretched by `scale`. */
export function unwrapPart(part: Primitive, piece: Piece, origin: Vec3, scale: Vec3Like): Primitive {
  const { positions, normals, uvs } = part as Required<Primitive>;
  const anchor = origin.map((value) => Math.round(value / ANCHOR_GRID) * ANCHOR_GRID);
  const offset = vec3.subtract([0, 0, 0], origin, anchor);
  const axes = [0, 1, 2].map((axis) => stretched(mat4.column([0, 0, 0], piece.matrix, axis), scale));
  const centre = stretched(vec3.subtract([0, 0, 0], piece.matrix.slice(12), anchor), scale);
  const { kind } = piece.shape;
  const side = kind === 'box' ? null : sideUvs(piece, axes, centre);
  const axis = vec3.normalize([0, 0, 0], axes[1]);
  const cofactors = [scale[1] * scale[2], scale[0] * scale[2], scale[0] * scale[1]];
  const pointAt = (vertex: number): Vec3 =>
    stretched(vec3.addScaled([0, 0, 0], vectorAt(positions, vertex), offset, 1), scale);

  return withUvs(part, (vertices) => {
    const points = vertices.map(pointAt);
    const normal = vec3.normalize([0, 0, 0], stretched(vectorAt(normals, vertices[0]), cofactors));
    // The normals of a cylinder's side are square to its axis, even under a shear.
    const isFlat = !side || (kind === 'cylinder' && Math.abs(vec3.dot(normal, axis)) > 0.01);
    if (isFlat) return points.map((point) => planarUv(point, normal));
    const inward = vec3.dot(normal, points[0]) < vec3.dot(normal, centre);
    const corners = vertices.map((vertex): Uv => [uvs[0][2 * vertex], uvs[0][2 * vertex + 1]]);
    return side(corners, inward);
  });
}
