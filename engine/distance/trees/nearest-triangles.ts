import * as mat4 from '../../core/mat4.ts';
import { Rank, Ranking } from '../../core/ranking.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import { NODE_CHILDREN } from '../../rays/layout.ts';
import type { FrozenBody } from './frozen-body.ts';
import type { FrozenTrees } from './frozen-trees.ts';
import { createTriangle, nearestOnTriangle } from './triangle.ts';

/** What waits in the queue is a place in the trees, times the number of kinds, plus its kind. */
const [NODE, LEAF, TRIANGLE, KINDS] = [0, 1, 2, 3];

/** A search pauses after this many steps, which take some tens of microseconds. */
const STEPS_A_PAUSE = 128;

/** A tree that the search has entered, and the point in its space. */
interface Visit {
  /** It is `null` for the TLAS. */
  readonly body: FrozenBody | null;
  readonly root: number;
  readonly point: Vec3Like;
  readonly weights: Vec3Like;
}

const UNWEIGHTED = [1, 1, 1];

/** Gives triangles in the order of their distance from a point, by a best-first walk of the TLAS and the BLASes. */
export class NearestTriangles {
  /** The last one found, where it is in the trees, and its point that is nearest. */
  readonly triangle = createTriangle();
  body!: FrozenBody;
  lane = 0;
  readonly nearest: Vec3 = [0, 0, 0];
  distance = Infinity;

  readonly #queue = new Ranking<Visit>();
  readonly #rank = new Rank();
  #point: Vec3Like = [];
  #solidsOnly = false;

  constructor(private readonly trees: FrozenTrees) {}

  /** With `solidsOnly`, it leaves out sheets. */
  begin(point: Vec3Like, solidsOnly: boolean): void {
    this.#point = point;
    this.#solidsOnly = solidsOnly;
    this.#queue.clear();
    const root = this.trees.tlas;
    this.#openNode({ body: null, root, point, weights: UNWEIGHTED }, root);
  }

  /** Finds the next, if there is one that is nearer than `limit`. It yields in a long search. */
  *next(limit: number): Generator<void, boolean> {
    const { trees } = this;
    for (let steps = 1; this.#queue.size; steps++) {
      const visit = this.#queue.pop(this.#rank);
      const { priority, level } = this.#rank;
      if (-priority >= limit * limit) break;
      const kind = level % KINDS;
      const place = (level - kind) / KINDS;
      if (kind === NODE) this.#openNode(visit, place);
      else if (!visit.body) this.#openBody(place);
      else if (kind === LEAF) this.#openPacket(visit, visit.body, place);
      else {
        trees.readTriangle(this.triangle, (this.body = visit.body), (this.lane = place));
        this.distance = this.#measure();
        return true;
      }
      if (steps % STEPS_A_PAUSE === 0) yield;
    }
    return false;
  }

  #openNode(visit: Visit, node: number): void {
    const { words, floats } = this.trees;
    const { point, weights, root } = visit;
    for (let slot = node; slot < node + 4; slot++) {
      const child = words[slot + NODE_CHILDREN];
      if (!child) continue;
      let squared = 0;
      for (let axis = 0; axis < 3; axis++) {
        const gap = Math.max(floats[slot + 8 * axis] - point[axis], point[axis] - floats[slot + 8 * axis + 4], 0);
        squared += weights[axis] * gap * gap;
      }
      if (child > 0) this.#push(visit, squared, root + child / 4, NODE);
      else this.#push(visit, squared, visit.body ? root + ~child / 4 : ~child, LEAF);
    }
  }

  #openBody(address: number): void {
    const body = this.trees.bodyAt(address);
    const root = this.trees.blasAt(address);
    const { fromWorld, weights } = body.space;
    this.#openNode({ body, root, point: mat4.transformPoint([0, 0, 0], fromWorld, this.#point), weights }, root);
  }

  #openPacket(visit: Visit, body: FrozenBody, packet: number): void {
    const { trees } = this;
    for (let lane = packet; lane < packet + 4; lane++) {
      if (this.#solidsOnly && !trees.boundsSolid(lane)) continue;
      if (trees.readTriangle(this.triangle, body, lane)) this.#push(visit, this.#measure() ** 2, lane, TRIANGLE);
    }
  }

  #measure(): number {
    const { corners } = this.triangle;
    return vec3.distance(this.#point, nearestOnTriangle(this.nearest, this.#point, corners[0], corners[1], corners[2]));
  }

  #push(visit: Visit, squared: number, place: number, kind: number): void {
    this.#rank.priority = -squared;
    this.#rank.level = place * KINDS + kind;
    this.#queue.push(visit, this.#rank);
  }
}
