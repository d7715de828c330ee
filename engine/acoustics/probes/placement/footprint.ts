// Where a body may make walls and openings, and so where the air is worth a close look.
import { boxOfPoints, type Box, type BoxLike } from '../../../core/box.ts';
import { boxesMeet } from '../../../core/box-queries.ts';
import * as mat4 from '../../../core/mat4.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import type { Body } from '../../../world/body.ts';
import { shapeTriangles } from '../../../world/shape-mesh.ts';
import { between } from '../../new-vectors.ts';
import { clipped, isBroad, longestSide, padded } from './extent.ts';
import { countIn, forEachIn, type Lattice } from './lattice.ts';

/** A scene that needs more tiles is looked at through a coarser lattice. */
export const MAX_TILES = 3000;
/** This many cells around a body are mapped too, so that paths can pass around it. */
const MARGIN = 3;
/** The whole box of a body is mapped if it is at most this many tiles across. */
const SMALL = 4;
/** In metres. The rim of a slab this wide is no wall. */
export const SLAB_WIDTH = 50;
/**
 * A face is a wall if its normal points up less than this. The stricter limit is for a landscape with too many slopes.
 */
const LEANS = [0.5, 0.05];

export type TileSet = Map<string, Vec3>;

export const isSmall = (body: Body, lattice: Lattice): boolean => longestSide(body.bounds) <= SMALL * lattice.tileSize;

/** The tiles around a small body, or around the steep faces of a large one. It stops once they are too many. */
export function footprint(body: Body, lattice: Lattice, bounds: BoxLike | null): TileSet {
  const tiles: TileSet = new Map();
  let last: Box | null = null;
  const mark = (box: BoxLike): void => {
    const span = lattice.span(clipped(padded(box, MARGIN * lattice.cell), bounds));
    if (last?.every((value, i) => value === span[i])) return;
    forEachIn((last = span), (tile) => tiles.set(tile.join(), tile));
  };
  const markTriangle = (corners: Vec3[]): void => {
    const box = boxOfPoints(corners.flat());
    if (tiles.size > MAX_TILES || (bounds && !boxesMeet(padded(box, MARGIN * lattice.cell), bounds))) return;
    if (countIn(lattice.span(box)) <= 4 || longestSide(box) < lattice.tileSize) return mark(box);
    const sides = corners.map((corner, i) => vec3.distance(corner, corners[(i + 1) % 3]));
    const longest = sides.indexOf(Math.max(...sides));
    const [a, b, c] = [0, 1, 2].map((i) => corners[(longest + i) % 3]);
    const middle = between(a, b, 0.5);
    markTriangle([a, middle, c]);
    markTriangle([middle, b, c]);
  };

  if (isSmall(body, lattice)) mark(body.bounds);
  else if (body.geometry.kind === 'mesh' || !isBroad(body.bounds, SLAB_WIDTH)) {
    for (const lean of LEANS) {
      tiles.clear();
      last = null;
      forEachWall(body, lean, markTriangle);
      if (tiles.size <= MAX_TILES / 2) break;
    }
  }
  return tiles;
}

function forEachWall({ geometry, node: { matrix } }: Body, lean: number, visit: (corners: Vec3[]) => void): void {
  const [a, b, c, u, v] = Array.from({ length: 5 }, (): Vec3 => [0, 0, 0]);
  const corners = [a, b, c];
  const shape = geometry.kind === 'mesh' ? null : shapeTriangles(geometry);
  const [x, y, z] = shape?.scale ?? [1, 1, 1];
  const primitives = geometry.kind === 'mesh' ? geometry.primitives : shape ? [shape.primitive] : [];
  for (const { mode, positions, indices } of primitives) {
    for (let i = 0; mode === 'triangles' && i < indices.length; i++) {
      const at = indices[i] * 3;
      mat4.transformPoint(
        corners[i % 3],
        matrix,
        vec3.set(u, positions[at] * x, positions[at + 1] * y, positions[at + 2] * z),
      );
      if (i % 3 < 2) continue;
      vec3.cross(u, vec3.subtract(u, b, a), vec3.subtract(v, c, a));
      if (Math.abs(u[1]) < lean * vec3.length(u)) visit(corners);
    }
  }
}
