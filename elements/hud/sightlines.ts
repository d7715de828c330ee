import * as mat4 from '../../engine/core/mat4.ts';
import * as vec3 from '../../engine/core/vec3.ts';
import type { Vec3 } from '../../engine/core/vec3.ts';
import { isCulled, presenceAt } from '../../engine/rays/drawn.ts';
import { paintedAlpha } from '../../engine/rays/painted-alpha.ts';
import type { RayHit } from '../../engine/rays/ray-hit.ts';
import { halfHeightAt, rigidPose, type Camera } from '../../engine/world/camera.ts';
import type { NodeObserver, WorldNode } from '../../engine/world/node.ts';
import type { Scene } from '../../engine/scene/scene.ts';
import { Display } from '../../engine/graphics/display.ts';
import { LazyRays } from '../../engine/rays/lazy-rays.ts';

/** Where a place is in the picture. `x` and `y` run from -1 to 1, rightwards and upwards. */
export interface Sighting {
  readonly x: number;
  readonly y: number;
  /** The metres from the camera, along the direction of view. */
  readonly depth: number;
  readonly occluded: boolean;
}

export interface Sighted {
  readonly node: WorldNode;
  /** `null` while it is hidden, behind the camera or far outside the picture. */
  show(sighting: Sighting | null): void;
}

/** A label this many half pictures from the middle is hidden. Its content may be wide, but not that wide. */
const FAR_OUTSIDE = 4;
/** A ray stops this many metres short, so that a place on a surface is not occluded by that surface. */
const SKIN = 0.01;
/** A place more metres than this behind a face of its own model is in a room of it, not inside a part. */
const DEEPEST_INSIDE = 1;

const FILTER = { flag: 'visible', ignore: [] } as const;

const isSeenThrough = (hit: RayHit): boolean =>
  hit.body.materialOf(hit.part).transmission > 0.5 || presenceAt(hit, paintedAlpha) < 0.5;

/** Tells places where they are in a scene's picture, as each frame is drawn. */
export class Sightlines {
  readonly #sighted = new Set<Sighted>();
  readonly #observer: NodeObserver = { nodeChanged: () => this.#invalidate() };
  #stale = true;
  #preparing = false;
  /** The camera and the picture's state at the last look. If they and the world are unchanged, no ray is cast. */
  #seenWith: unknown[] = [];

  constructor(private readonly scene: Scene) {
    scene.world.changed.listen(() => (this.#stale = true));
    scene.system(Display).drawing.listen((camera) => this.#sighted.size && this.#look(camera));
  }

  add(sighted: Sighted): void {
    this.#sighted.add(sighted);
    sighted.node.observe(this.#observer);
    this.#invalidate();
  }

  remove(sighted: Sighted): void {
    this.#sighted.delete(sighted);
    sighted.node.unobserve(this.#observer);
  }

  #invalidate(): void {
    this.#stale = true;
    this.scene.requestFrame();
  }

  #look({ node, lens }: Camera): void {
    const { aspect } = this.scene;
    const { unavailable } = this.scene.system(Display);
    const pose = rigidPose(mat4.identity(), node);
    const inputs = [...pose, lens.fov, lens.halfHeight, lens.near, lens.far, aspect, unavailable];
    if (!this.#stale && inputs.every((input, i) => input === this.#seenWith[i])) return;
    this.#stale = false;
    this.#seenWith = inputs;

    const prepared = this.#prepareRays();
    const [right, up, back, eye] = [0, 1, 2, 3].map((column) => mat4.column([0, 0, 0], pose, column));
    for (const each of this.#sighted) {
      const place = each.node.worldPosition();
      const line = vec3.subtract([0, 0, 0], place, eye);
      const depth = -vec3.dot(line, back);
      const x = vec3.dot(line, right) / (halfHeightAt(lens, depth) * aspect);
      const y = vec3.dot(line, up) / halfHeightAt(lens, depth);
      const inView = depth > lens.near && depth < lens.far && Math.max(Math.abs(x), Math.abs(y)) < FAR_OUTSIDE;
      // An orthographic lens sees each place from straight in front of it.
      const from = lens.halfHeight ? vec3.addScaled([0, 0, 0], place, back, depth) : eye;
      if (!inView || !each.node.shown || unavailable) each.show(null);
      else each.show({ x, y, depth, occluded: prepared && this.#isOccluded(each.node, from, lens.near / depth) });
    }
  }

  /** `near` is the share of the line that the lens clips. */
  #isOccluded(node: WorldNode, eye: Vec3, near: number): boolean {
    const line = vec3.subtract([0, 0, 0], node.worldPosition(), eye);
    const length = vec3.length(line);
    const hits: RayHit[] = [];
    hits.length = this.scene.system(LazyRays).allHits(eye, line, 1 - SKIN / length, FILTER, hits);
    // A back of its own solid is not drawn, but shows that the line has left that solid again.
    const walls = hits.filter(
      (hit) => hit.distance >= near && (!isCulled(hit) || hit.body.owner.contains(node)) && !isSeenThrough(hit),
    );
    // The solid that it is a child of does not hide it by holding it.
    const holds = ({ body, front, distance }: RayHit): boolean =>
      front && body.owner.contains(node) && (body.geometry.kind !== 'mesh' || (1 - distance) * length < DEEPEST_INSIDE);
    while (walls.length && holds(walls[walls.length - 1]) && walls[walls.length - 1].body.geometry.kind !== 'plane')
      walls.pop();
    return !walls.every(isCulled);
  }

  /** The BVHs of large meshes are built in a worker, and until then nothing is occluded. */
  #prepareRays(): boolean {
    const rays = this.scene.system(LazyRays);
    if (rays.prepared) return true;
    if (!this.#preparing) {
      this.#preparing = true;
      const prepared = rays.prepare().then(() => {
        this.#preparing = false;
        this.#invalidate();
      });
      void this.scene.loading.track(prepared);
    }
    return false;
  }
}
