import { boxOfPoints, type Box } from '../../core/box.ts';
import * as mat4 from '../../core/mat4.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3Like } from '../../core/vec3.ts';
import { NODE_CHILDREN } from '../../rays/layout.ts';
import type { FrozenTrees } from './frozen-trees.ts';
import { planeThrough, type Plane, type Polygon } from './polygon.ts';
import { createTriangle, type Triangle } from './triangle.ts';

/** Whether the box in a lane of a node meets another, and has corners on both sides of a plane. */
function meets(floats: Float32Array, slot: number, box: Box, { normal, offset }: Plane): boolean {
  let [height, reach] = [-offset, 0];
  for (let axis = 0; axis < 3; axis++) {
    const [low, high] = [floats[slot + 8 * axis], floats[slot + 8 * axis + 4]];
    if (low > box[axis + 3] || high < box[axis]) return false;
    height += (normal[axis] * (low + high)) / 2;
    reach += (Math.abs(normal[axis]) * (high - low)) / 2;
  }
  return Math.abs(height) <= reach;
}

/** The leaves of a tree whose boxes may meet a polygon. */
function* leavesAcross(trees: FrozenTrees, root: number, polygon: Polygon, normal: Vec3Like): Generator<number> {
  const [box, plane] = [boxOfPoints(polygon.flat()), planeThrough(polygon[0], normal)];
  for (const nodes = [root]; nodes.length;) {
    const node = nodes.pop() as number;
    for (let slot = node; slot < node + 4; slot++) {
      const child = trees.words[slot + NODE_CHILDREN];
      if (!child || !meets(trees.floats, slot, box, plane)) continue;
      if (child > 0) nodes.push(root + child / 4);
      else yield ~child;
    }
  }
}

/** The triangles of solids that may cross a polygon. Each lasts until the next. */
export function* solidsAcross(trees: FrozenTrees, polygon: Polygon, normal: Vec3Like): Generator<Triangle> {
  const triangle = createTriangle();
  for (const address of leavesAcross(trees, trees.tlas, polygon, normal)) {
    const [body, root] = [trees.bodyAt(address), trees.blasAt(address)];
    const { toWorld, fromWorld } = body.space;
    const ownPolygon = polygon.map((corner) => mat4.transformPoint([0, 0, 0], fromWorld, corner));
    const ownNormal = [0, 1, 2].map((axis) => vec3.dot(mat4.column([0, 0, 0], toWorld, axis), normal));
    for (const leaf of leavesAcross(trees, root, ownPolygon, ownNormal)) {
      for (let packet = root + leaf / 4, lane = packet; lane < packet + 4; lane++) {
        if (trees.boundsSolid(lane) && trees.readTriangle(triangle, body, lane)) yield triangle;
      }
    }
  }
}
