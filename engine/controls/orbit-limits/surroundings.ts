import { boxOfPoints, emptyBox, growBox, type Box, type BoxLike } from '../../core/box.ts';
import { boxesMeet } from '../../core/box-queries.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3Like } from '../../core/vec3.ts';
import { LazyRays } from '../../rays/lazy-rays.ts';
import type { RayHit } from '../../rays/ray-hit.ts';
import type { Scene } from '../../scene/scene.ts';
import type { Body } from '../../world/body.ts';
import type { WorldNode } from '../../world/node.ts';

/** What is this many metres wide both ways may be a place to go into, and not an object to go around. */
const ROOM_WIDTH = 2.5;

/** The shorter of a box's level sides. */
export const widthOf = (box: BoxLike): number => Math.min(box[3] - box[0], box[5] - box[2]);

export const isRoomy = (box: BoxLike): boolean => widthOf(box) >= ROOM_WIDTH;

export const holds = (box: BoxLike, point: Vec3Like, margin = 0): boolean => boxesMeet(box, boxOfPoints(point), margin);

/** What a camera can see and does not carry, as it is at one moment. */
export class Surroundings {
  readonly bodies: Body[] = [];
  /** The bounds of each shape or whole model. */
  readonly owners = new Map<WorldNode, Box>();
  readonly bounds = emptyBox();

  constructor(
    private readonly scene: Scene,
    private readonly camera: WorldNode,
  ) {
    for (const body of scene.world.bodies) {
      if (!body.node.shown || !body.flags.visible || camera.contains(body.owner)) continue;
      this.bodies.push(body);
      this.owners.set(body.owner, growBox(this.owners.get(body.owner) ?? emptyBox(), body.bounds));
      growBox(this.bounds, body.bounds);
    }
  }

  /** The surfaces along a unit direction, nearest first. */
  hits(origin: Vec3Like, direction: Vec3Like, far: number): RayHit[] {
    // An orbit seldom comes near anything, and the first ray at a large mesh builds its BVH.
    const swept = boxOfPoints([...vec3.clone(origin), ...vec3.addScaled([0, 0, 0], origin, direction, far)]);
    if (!(far > 0) || !this.bodies.some(({ bounds }) => boxesMeet(bounds, swept))) return [];
    const hits: RayHit[] = [];
    hits.length = this.scene.system(LazyRays).allHits(origin, direction, far, { flag: 'visible', ignore: [] }, hits);
    return hits.filter(({ body }) => !this.camera.contains(body.owner));
  }
}
