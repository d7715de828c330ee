// Finds the vertices that must stay in place, since a surface that is simplified apart may meet theirs there.
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { boxOfPoints, boxRadius, emptyBox, type Box } from '../../core/box.ts';
import { concatenate } from '../../core/concatenate.ts';

/** A sheet that spans this share of its mesh may be a tile of something larger. A smaller one is a leaf or a shade. */
const TILE_SHARE = 0.5;

/** At an error of this share of a thing's radius, all of it is a few pixels wide, and no crack in it can be seen. */
const SPECK_SHARE = 1 / 16;

interface Part {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
}

/**
 * For each vertex of each of a mesh's parts, the error up to which it must stay in place. That is 0 unless its part
 * runs on into another there, or a sheet that may be a tile ends.
 */
export function borderErrors(parts: readonly Part[]): Float32Array[] {
  const positions = concatenate(
    Float32Array,
    parts.map((part) => part.positions),
  );
  // A point is known by the first of its vertices.
  const points = MeshoptSimplifier.generatePositionRemap(positions, 3);
  const roots = points.slice();
  const rootOf = (point: number): number => {
    while (roots[point] !== point) point = roots[point] = roots[roots[point]];
    return point;
  };
  // Around an inner point each neighbour comes twice, and so cancels.
  const [rims, partRims] = [0, 1].map(() => new Int32Array(points.length));
  const partsEnding = new Uint8Array(points.length);
  let end = 0;
  const pointsByPart = parts.map((part) => points.subarray(end, (end += part.positions.length / 3)));
  parts.forEach(({ indices }, part) => {
    const own = pointsByPart[part];
    for (let at = 0; at + 2 < indices.length; at += 3) {
      for (let corner = 0; corner < 3; corner++) {
        const from = own[indices[at + corner]];
        const to = own[indices[at + ((corner + 1) % 3)]];
        partRims[from] ^= to + 1;
        partRims[to] ^= from + 1;
        roots[rootOf(from)] = rootOf(to);
      }
    }
    for (const point of own) {
      if (partRims[point]) partsEnding[point] = Math.min(partsEnding[point] + 1, 2);
      rims[point] ^= partRims[point];
      partRims[point] = 0;
    }
  });

  const boxes = new Map<number, Box>();
  for (let point = 0; point < points.length; point++) {
    if (!rims[point] && partsEnding[point] < 2) continue;
    const box = boxes.get(rootOf(point)) ?? emptyBox();
    boxes.set(rootOf(point), box);
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = Math.min(box[axis], positions[3 * point + axis]);
      box[axis + 3] = Math.max(box[axis + 3], positions[3 * point + axis]);
    }
  }
  const leastTile = TILE_SHARE * boxRadius(boxOfPoints(positions));
  const errorOf = (point: number): number => {
    if (!rims[point] && partsEnding[point] < 2) return 0;
    const radius = boxRadius(boxes.get(rootOf(point)) as Box);
    if (rims[point] && radius >= leastTile) return Infinity;
    return partsEnding[point] > 1 ? SPECK_SHARE * radius : 0;
  };
  return pointsByPart.map((own) => new Float32Array(own.length).map((_, i) => errorOf(own[i])));
}
