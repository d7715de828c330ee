import type { Body } from '../../../world/body.ts';
import type { WorldNode } from '../../../world/node.ts';
import { shapeSize, type Shape } from '../../../world/shape.ts';

/** Posing every vertex on the processor is dear, so a skin that is playing is measured only once in this many changes. */
const CHANGES_BETWEEN_POSES = 8;

/** How far a shape reaches along an axis that is given in its own space: its support function. */
function reachOf(shape: Shape, x: number, y: number, z: number): number {
  const [wide, tall, deep] = shapeSize(shape).map((side) => side / 2);
  if (shape.kind === 'cylinder') return wide * Math.hypot(x, z) + tall * Math.abs(y);
  if (shape.kind === 'sphere' || shape.kind === 'capsule')
    return wide * Math.hypot(x, y, z) + (tall - wide) * Math.abs(y);
  return wide * Math.abs(x) + tall * Math.abs(y) + deep * Math.abs(z);
}

/** The height of a body's lowest point. Its box would be lower than that once it is tilted or posed. */
export function bottomOf({ surface, geometry, bounds, node: { matrix } }: Body): number {
  const [x, y, z] = [matrix[1], matrix[5], matrix[9]];
  if (surface.kind !== 'mesh') return matrix[13] - reachOf(surface, x, y, z);
  const [across, along] = [Math.abs(x) + Math.abs(y) + Math.abs(z), Math.hypot(x, y, z)];
  if (surface === geometry && across <= along * 1.0001) return bounds[1];
  let lowest = Infinity;
  for (const { positions } of surface.primitives) {
    for (let at = 0; at < positions.length; at += 3) {
      const height = x * positions[at] + y * positions[at + 1] + z * positions[at + 2];
      if (height < lowest) lowest = height;
    }
  }
  return matrix[13] + lowest;
}

/** The lowest that a model has been while it plays, from its own origin, and how it was tilted and scaled then. */
interface Lowest {
  readonly stance: string;
  depth: number;
}

/** Finds the floor: the lowest point of all that is seen. It does not rise with a model that jumps in an animation. */
export class FloorHeight {
  readonly #bottoms = new WeakMap<Body, number>();
  #playing = new Map<WorldNode, Lowest>();
  #changes = 0;

  /** `changed` has the bodies that have changed since the last call. With nothing to see, the result is infinite. */
  measure(bodies: Iterable<Body>, changed: Iterable<Body>): number {
    for (const body of changed) this.#bottoms.delete(body);
    const before = this.#playing;
    const playing = (this.#playing = new Map<WorldNode, Lowest>());
    const posesAreDue = ++this.#changes % CHANGES_BETWEEN_POSES === 0;
    let floor = Infinity;
    for (const body of bodies) {
      if (!body.node.shown || !body.flags.visible) continue;
      if (!body.animated) {
        if (body.bounds[1] < floor) floor = Math.min(floor, this.#bottomOf(body));
        continue;
      }
      const { owner } = body;
      const { matrix } = owner;
      const stance = [1, 5, 9].map((i) => Math.fround(matrix[i])).join();
      const known = before.get(owner)?.stance === stance ? before.get(owner) : undefined;
      const lowest = playing.get(owner) ?? known ?? { stance, depth: Infinity };
      playing.set(owner, lowest);
      const isDue = !known || posesAreDue || body.surface === body.geometry;
      if (isDue && body.bounds[1] < matrix[13] + lowest.depth) {
        lowest.depth = Math.min(lowest.depth, this.#bottomOf(body) - matrix[13]);
      }
      floor = Math.min(floor, matrix[13] + lowest.depth);
    }
    return floor;
  }

  #bottomOf(body: Body): number {
    const bottom = this.#bottoms.get(body) ?? bottomOf(body);
    this.#bottoms.set(body, bottom);
    return bottom;
  }
}
