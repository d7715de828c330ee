// Where a probe stands, and how far it sees. Lengths are in spacings.
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import { FARTHEST, MOST_SHIFT_STEPS, SHIFT_STEP } from '../lattice.ts';
import { DEPTH_SIDE } from '../probe-set.ts';
import { fill, vector } from './color.ts';
import { spreadDirection } from './directions.ts';
import { mapDirection } from './octahedral.ts';
import { MOST_LAYERS, type Surface } from './surface.ts';
import { BOUNCING } from './traced-scene.ts';

const MOST_BACK_FACES = 0.25;
/** A probe is inside a two-sided solid if this share of its rays meet backs, and so does one across it, within this. */
const [SHUT_IN, THICKEST] = [0.6, 1.25];
/** A probe nearer to a surface than the first is moved to the second, or its depths would be all slope. */
const [LEAST_CLEARANCE, CLEARANCE] = [0.04, 0.1];
/** A probe that stands off a surface sees more of the room than that does. So it goes toward one that is this near. */
const APPROACHED = [0.2, 1.1];
const MOST_MOVES = 3;

/** The axes come first, so that a tie goes the same way for all the probes along a corner. */
const FEELERS = Array.from({ length: 38 }, (_, i): Vec3 => {
  if (i >= 6) return spreadDirection(vector(), i - 6, 32);
  const axis = fill(vector(), 0);
  axis[(1 + (i >> 1)) % 3] = i & 1 ? 1 : -1;
  return axis;
});

const CORNERS = DEPTH_SIDE + 1;
const gridOf = (side: number, offset: number): Vec3[] =>
  Array.from({ length: side * side }, (_, i) => {
    const direction = vector();
    mapDirection(direction, ((i % side) + offset) / DEPTH_SIDE, (Math.floor(i / side) + offset) / DEPTH_SIDE);
    return direction;
  });
const [TO_CORNERS, TO_MIDDLES] = [gridOf(CORNERS, 0), gridOf(DEPTH_SIDE, 0.5)];

interface Feel {
  readonly buried: boolean;
  /** To the nearest surface, or for a buried probe to the nearest way out. */
  readonly distance: number;
  readonly normal: Vec3;
}

export class Surveyor {
  /** The last place that was tried. */
  readonly position = vector();

  private spacing = 0.5;
  private readonly corners = new Float64Array(CORNERS * CORNERS);

  constructor(private readonly surface: Surface) {}

  /** Moves a probe from its lattice point out of a wall, or up to one. Returns its shift, or `null` if it is dead. */
  place(point: Readonly<Vec3>, spacing: number): Vec3 | null {
    this.spacing = spacing;
    const stand = (shift: Vec3): Vec3 => vec3.addScaled(this.position, point, shift, SHIFT_STEP * spacing);
    let shift: Vec3 = [0, 0, 0];
    let best: Vec3 | null = null;
    for (let moves = 0; ; moves++) {
      const { buried, distance, normal } = this.feel(stand(shift));
      if (!buried) best = shift;
      const approaches = !moves && distance > APPROACHED[0] && distance < APPROACHED[1];
      if (moves === MOST_MOVES || !(buried || approaches || distance < LEAST_CLEARANCE)) break;
      const wanted = vec3.addScaled(
        vector(),
        shift,
        normal,
        ((buried ? -CLEARANCE : CLEARANCE) - distance) / SHIFT_STEP,
      );
      shift = wanted.map((steps) => Math.round(Math.min(Math.max(steps, -MOST_SHIFT_STEPS), MOST_SHIFT_STEPS))) as Vec3;
      // It must come well clear of the wall that it leaves.
      if (buried && !(vec3.distance(shift, wanted) * SHIFT_STEP < CLEARANCE - LEAST_CLEARANCE)) break;
    }
    if (best) stand(best);
    return best;
  }

  /** Fills in the depths of the probe that was last placed, by Simpson's rule over each texel's middle and corners. */
  measureDepths(out: Uint8Array): void {
    const { corners } = this;
    for (let i = 0; i < corners.length; i++) corners[i] = this.depthAlong(TO_CORNERS[i]);
    for (let texel = 0; texel < TO_MIDDLES.length; texel++) {
      const middle = this.depthAlong(TO_MIDDLES[texel]);
      const first = texel + Math.floor(texel / DEPTH_SIDE);
      let sum = 8 * middle;
      let squares = 8 * middle * middle;
      for (let corner = 0; corner < 4; corner++) {
        const depth = corners[first + (corner & 1) + (corner >> 1) * CORNERS];
        sum += depth;
        squares += depth * depth;
      }
      const mean = sum / 12;
      out[2 * texel] = Math.round(255 * mean);
      out[2 * texel + 1] = Math.round(255 * Math.sqrt(Math.max(squares / 12 - mean * mean, 0)));
    }
  }

  /** As a share of `FARTHEST`. */
  private depthAlong(direction: Vec3): number {
    const far = FARTHEST * this.spacing;
    return this.findWall(this.position, direction, far) ? this.surface.travelled / far : 1;
  }

  /** What lets most light through hides nothing. */
  private findWall(origin: Vec3, direction: Vec3, far: number): boolean {
    const { surface } = this;
    let found = surface.first(origin, direction, far, BOUNCING);
    for (let layer = 0; found && surface.solidity < 0.5 && layer < MOST_LAYERS; layer++)
      found = surface.next(direction, far, BOUNCING);
    return found;
  }

  private feel(position: Vec3): Feel {
    const { surface, spacing } = this;
    const { hit } = surface;
    const [front, back] = [0, 1].map(() => ({ length: Infinity, distance: Infinity, normal: vector() }));
    let [backs, reverses] = [0, 0];
    for (const direction of FEELERS) {
      if (!this.findWall(position, direction, Infinity)) continue;
      const { isBack, travelled } = surface;
      backs += Number(isBack);
      reverses += Number(!hit.front);
      for (const nearest of isBack ? [back] : hit.front ? [front] : [front, back]) {
        if (travelled >= 0.999 * nearest.length) continue;
        nearest.length = travelled;
        nearest.distance = (-travelled * vec3.dot(direction, hit.normal)) / spacing;
        vec3.copy(nearest.normal, hit.normal);
      }
    }
    // The back of a two-sided surface may be a room's wall. It is the inside of a solid if there is no room behind it.
    const isShutIn =
      reverses > SHUT_IN * FEELERS.length && this.findWall(position, back.normal, THICKEST * spacing) && !hit.front;
    return backs > MOST_BACK_FACES * FEELERS.length || isShutIn
      ? { buried: true, ...back }
      : { buried: false, ...front };
  }
}
