import type { Bands } from '../../../core/bands.ts';
import { emptyBox, transformBox, type Box } from '../../../core/box.ts';
import * as mat4 from '../../../core/mat4.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import type { AcousticMaterial } from '../../../world/acoustic-material.ts';
import { meshOfParts, type Mesh } from '../../../world/mesh.ts';
import type { BodyRecord } from '../../mirror/record.ts';
import { clipPolygon } from '../../openings/overlap.ts';
import { surfaceOf } from '../../openings/presets.ts';
import type { RoomVolume } from '../../openings/room-volume.ts';
import { resolveAcousticMaterial } from '../../../world/acoustic-figures.ts';

/**
 * Virtual walls lie this many metres inside their room, so that rays meet them before a ground that the room stands on.
 */
export const INSET = 0.001;

/** A polygon of fewer square metres than this is only a rounding error. */
const NO_AREA = 1e-9;
const LEAST_ABSORPTION = 0.005;

/** A panel's own space has this square, which faces +Y. */
export const SQUARE: readonly Vec3[] = [
  [-0.5, 0, -0.5],
  [-0.5, 0, 0.5],
  [0.5, 0, 0.5],
  [0.5, 0, -0.5],
];

/** Triangulates convex polygons as one mesh. */
export function meshOf(polygons: readonly (readonly Vec3[])[]): Mesh {
  const triangles = polygons.flatMap((corners) =>
    corners.slice(2).flatMap((last, i) => [corners[0], corners[i + 1], last]),
  );
  return meshOfParts([{ positions: Float32Array.from(triangles.flat()), indices: Uint32Array.from(triangles.keys()) }]);
}

export const SQUARE_MESH = meshOf([SQUARE]);

/** The matrix of a panel over one face of a box in a room's space. It faces into the box. */
export function panelOn(space: RoomVolume, box: Readonly<Box>, face: number): mat4.Mat4 {
  const [axis, inward] = [face >> 1, face & 1 ? -1 : 1];
  const [x, z] = [(axis + 2) % 3, (axis + 1) % 3];
  const local = new Array<number>(16).fill(0);
  local[x] = (box[x + 3] - box[x]) * inward * Math.sign(mat4.determinant(space.matrix));
  local[4 + axis] = inward;
  local[8 + z] = box[z + 3] - box[z];
  for (const side of [x, z]) local[12 + side] = (box[side] + box[side + 3]) / 2;
  local[12 + axis] = box[axis + 3 * (face & 1)] + inward * INSET;
  local[15] = 1;
  return mat4.multiply(mat4.identity(), space.matrix, local);
}

export const panelRecord = (id: number, matrix: mat4.Mat4, geometry: Mesh, material: AcousticMaterial): BodyRecord => ({
  id,
  owner: id,
  matrix,
  geometry,
  materials: [material],
  bounds: transformBox(emptyBox(), matrix, geometry.bounds),
});

/**
 * Chooses the material with which traced rays, in the scene's air, give the RT60 that Sabine's formula gives the room.
 */
export function liningOf({ preset, size, volume }: RoomVolume, air: Readonly<Bands>): AcousticMaterial {
  const absorption = preset.absorption.map((sabine, band) => {
    const ownAir = (4 * (preset.air - 1) * air[band] * volume) / surfaceOf(size);
    // Sabine's coefficient is a rate of loss, and a ray loses a share.
    return Math.max(1 - Math.exp(-sabine - ownAir), LEAST_ABSORPTION);
  }) as Bands;
  return resolveAcousticMaterial([{ absorption, scattering: 1 }]);
}

function hasArea([first, ...others]: readonly Vec3[]): boolean {
  const edges = others.map((corner) => vec3.subtract([0, 0, 0], corner, first));
  return edges.some((edge, i) => i > 0 && vec3.length(vec3.cross([0, 0, 0], edges[i - 1], edge)) > NO_AREA);
}

/**
 * Divides a convex polygon in world space into its part inside a room's virtual walls, and convex parts outside them.
 * What lies in a wall itself, as a shared floor does, is outside. The parts outside reach in a little to seal the
 * joint.
 */
export function divide(polygon: readonly Vec3[], room: RoomVolume): { inside: Vec3[]; outside: (readonly Vec3[])[] } {
  let rest = polygon.map((corner) => room.toLocal(corner));
  const parts: Vec3[][] = [];
  for (let face = 0; face < 6; face++) {
    const [axis, side] = [face >> 1, face & 1 ? 1 : -1];
    const limit = room.size[axis] / 2 - 2 * INSET;
    parts.push(clipPolygon(rest, axis, -side, -limit));
    rest = clipPolygon(rest, axis, side, limit);
  }
  if (!hasArea(rest)) return { inside: [], outside: [polygon] };
  const toWorld = (corners: Vec3[]): Vec3[] => corners.map((corner) => room.toWorld(corner));
  return { inside: toWorld(rest), outside: parts.filter(hasArea).map(toWorld) };
}

export const cornersOf = (panel: mat4.Mat4): Vec3[] =>
  SQUARE.map((corner) => mat4.transformPoint([0, 0, 0], panel, corner));
