import * as vec3 from '../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import type { FrozenBody } from './frozen-body.ts';
import { SLANTS, type FrozenTrees } from './frozen-trees.ts';
import type { NearestTriangles } from './nearest-triangles.ts';
import { heightOver, middleOf, nearestOnPolygon, planeThrough, sidesOf, split } from './polygon.ts';
import type { Plane, Polygon } from './polygon.ts';
import { solidsAcross } from './solids-across.ts';

/** A point of a surface. */
export interface SurfacePoint {
  distance: number;
  readonly point: Vec3;
  /** That of its face. */
  readonly normal: Vec3;
}

/** A convex part of a triangle. */
interface Piece {
  readonly polygon: Polygon;
  /** What is in front of all of it, or its two halves where that varies. It is found when a search first comes near. */
  front?: 'air' | 'solid' | Piece[];
}

/** Past this many, which take some tens of megabytes, the pieces are forgotten. */
const MOST_PIECES = 100_000;

/**
 * The outside of all the solids together. Where they overlap or abut, a triangle is cut along the faces that cross it,
 * until each piece has only air in front of it or only solid.
 */
export class OuterSurface {
  /** The uncut triangles, by their lanes in their bodies' BLASes. */
  readonly #pieces = new Map<FrozenBody, Map<number, Piece>>();
  #count = 0;

  /** Faces that are less than `flush` metres apart are taken to abut. */
  constructor(
    private readonly trees: FrozenTrees,
    readonly flush: number,
  ) {}

  /** Whether a point has solid all around it, though it may lie in the joint of two. */
  isInJoint(point: Vec3Like): boolean {
    return [1, -1].every((side) => this.trees.isInside(vec3.addScaled([0, 0, 0], point, SLANTS[0], side * this.flush)));
  }

  /** Finds the nearest way out from a point in a solid. It yields often, since many faces may be buried. */
  *findNearest(best: SurfacePoint, point: Vec3Like, triangles: NearestTriangles): Generator<void> {
    if (this.#count > MOST_PIECES) {
      this.#pieces.clear();
      this.#count = 0;
    }
    triangles.begin(point, true);
    while (yield* triangles.next(best.distance)) {
      const { triangle, body, lane, nearest, distance } = triangles;
      let piece = this.#pieces.get(body)?.get(lane);
      if (!piece && this.#facesAir(nearest, triangle.normal)) return take(best, distance, nearest, triangle.normal);
      if (!piece) {
        piece = this.#pieceOf(triangle.corners.map(vec3.clone));
        this.#pieces.set(body, (this.#pieces.get(body) ?? new Map<number, Piece>()).set(lane, piece));
      }
      if (piece.front !== 'solid') yield* this.#search(best, point, piece, triangle.normal);
      yield;
    }
  }

  *#search(best: SurfacePoint, point: Vec3Like, whole: Piece, normal: Vec3): Generator<void> {
    const nearest: Vec3 = [0, 0, 0];
    const distanceOf = ({ polygon }: Piece): number => nearestOnPolygon(nearest, point, polygon);
    for (let pieces = [whole], piece; (piece = pieces.pop());) {
      if (piece.front === 'solid') continue;
      const distance = distanceOf(piece);
      if (distance >= best.distance) continue;
      const front = (piece.front ??= yield* this.#frontOf(piece.polygon, normal));
      if (front === 'air') take(best, distance, nearest, normal);
      else if (front !== 'solid') pieces.push(...front.toSorted((a, b) => distanceOf(b) - distanceOf(a)));
      yield;
    }
  }

  *#frontOf(polygon: Polygon, normal: Vec3): Generator<void, Required<Piece>['front']> {
    // Lifted, it is inside a solid that it abuts, and that solid's sides cross it.
    const lifted = polygon.map((corner) => vec3.addScaled([0, 0, 0], corner, normal, this.flush));
    const [plane, sides] = [planeThrough(lifted[0], normal), sidesOf(polygon, normal)];
    for (const crossing of solidsAcross(this.trees, lifted, normal)) {
      const trace = sides.reduce((rest, side) => split(rest, side).above, split(crossing.corners, plane).cut);
      const across = vec3.addScaled([0, 0, 0], crossing.normal, normal, -vec3.dot(crossing.normal, normal));
      const line = trace.length > 0 && planeThrough(trace[0], vec3.normalize(across, across));
      if (line && this.#divides(line, polygon)) {
        const { below, above } = split(polygon, line);
        return [this.#pieceOf(below), this.#pieceOf(above)];
      }
      yield;
    }
    return this.#facesAir(middleOf(polygon), normal) ? 'air' : 'solid';
  }

  /** A sliver is not cut off, since the gap that rounding leaves between two solids would pass for air. */
  #divides(line: Plane, polygon: Polygon): boolean {
    const heights = polygon.map((corner) => heightOver(line, corner));
    return Math.min(...heights) < -this.flush && Math.max(...heights) > this.flush;
  }

  #facesAir(point: Vec3Like, normal: Vec3Like): boolean {
    const ahead = vec3.addScaled([0, 0, 0], point, normal, this.flush);
    // Straight ahead of an edge there may be a joint.
    return !this.trees.isInside(vec3.addScaled(ahead, ahead, SLANTS[1], this.flush / 4));
  }

  #pieceOf(polygon: Polygon): Piece {
    this.#count++;
    return { polygon };
  }
}

export function take(best: SurfacePoint, distance: number, point: Vec3Like, normal: Vec3Like): void {
  best.distance = distance;
  vec3.copy(best.point, point);
  vec3.copy(best.normal, normal);
}
