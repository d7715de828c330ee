// A file does not say what is a floor, so it is told from an object by its shape.
import type { BoxLike } from '../../core/box.ts';
import { boxesMeet } from '../../core/box-queries.ts';
import { differ } from '../../core/differ.ts';
import { lerp } from '../../core/scalar.ts';
import type { Vec3Like } from '../../core/vec3.ts';
import { isCulled } from '../../rays/drawn.ts';
import type { Body } from '../../world/body.ts';
import { holds, isRoomy, widthOf, type Surroundings } from './surroundings.ts';

const DOWN = [0, -1, 0];
const UP = [0, 1, 0];
/** A slab is at most this share of its width thick. */
const FLAT = 0.1;
/** The cosine of the steepest slope that is a ground. */
const UPRIGHT = 0.7;
/** A floor is in this lowest share of its room, and nothing reaches further under a ground than this share of its width. */
const LOW = 0.25;
/** A room's floor is felt for at these shares of its sides, and must be found at `LEAST_FOUND` of those places. */
const PROBES = [0.1, 0.3, 0.5, 0.7, 0.9];
const LEAST_FOUND = 6;

const isFlat = (box: BoxLike): boolean => widthOf(box) > 0 && box[4] - box[1] <= FLAT * widthOf(box);

/** Finds what an orbit must stay above. */
export class Ground {
  readonly #floors = new WeakMap<Body, { bounds: number[]; level: number | null }>();

  /**
   * The height of the lowest ground. It goes on past its edges, since an orbit is often wider than its floor. `lowest`
   * is the height that the camera needs to be free to reach.
   */
  level(around: Surroundings, lowest: number): number | null {
    let level = Infinity;
    const standing = around.bodies.filter(({ bounds }) => !isFlat(bounds));
    for (const body of around.bodies) {
      // Of a floor's many tiles, one is enough.
      if (body.bounds[isFlat(body.bounds) && body.geometry.kind !== 'mesh' ? 4 : 1] >= level) continue;
      level = Math.min(level, this.#levelOf(body, around, standing, lowest) ?? Infinity);
    }
    return level < Infinity ? level : null;
  }

  /** The height of an upper floor or a hill that lies at most `depth` under a point. `home` is where the orbit began. */
  under(around: Surroundings, point: Vec3Like, depth: number, home: Vec3Like): number | null {
    const isUnderfoot = ({ bounds, owner }: Body): boolean =>
      isRoomy(bounds) && (isFlat(bounds) || holds(around.owners.get(owner) ?? bounds, home));
    if (!around.bodies.some(isUnderfoot)) return null;
    const hits = around.hits(point, DOWN, depth);
    return hits.find((hit) => hit.normal[1] > UPRIGHT && !isCulled(hit) && isUnderfoot(hit.body))?.point[1] ?? null;
  }

  #levelOf(body: Body, around: Surroundings, standing: readonly Body[], lowest: number): number | null {
    const { bounds, geometry } = body;
    const width = widthOf(bounds);
    if (bounds[1] - around.bounds[1] > LOW * width) return null;
    if (!isFlat(bounds)) {
      const mayBeRoom = geometry.kind === 'mesh' && !body.pose && isRoomy(bounds);
      return mayBeRoom && lowest < lerp(bounds[1], bounds[4], LOW) ? this.#floorIn(body, around) : null;
    }
    // A wide mesh may be a landscape, or a storey with its walls, where an orbit goes below the top.
    if (isRoomy(bounds) || geometry.kind === 'plane') return bounds[geometry.kind === 'mesh' ? 1 : 4];
    // A small slab is a ground if it dwarfs what stands on it. Otherwise it is the foot of an object, or one of its layers.
    const rise = around.bounds[4] - bounds[4];
    if (rise <= FLAT * width || rise > width) return null;
    const above = [bounds[0], bounds[4] + FLAT * width, bounds[2], bounds[3], Infinity, bounds[5]];
    const standsOnIt = (other: Body): boolean =>
      boxesMeet(other.bounds, above) && (other.owner !== body.owner || 2 * rise < width);
    return standing.some(standsOnIt) ? bounds[4] : null;
  }

  /** For a room that is one mesh. */
  #floorIn(body: Body, around: Surroundings): number | null {
    const known = this.#floors.get(body);
    const bounds = [...body.bounds];
    if (known && !differ(known.bounds, bounds)) return known.level;
    const at = (axis: number, share: number): number => lerp(bounds[axis], bounds[axis + 3], share);
    const heights = PROBES.flatMap((x) =>
      PROBES.flatMap((z) => {
        const probe = [at(0, x), at(1, LOW), at(2, z)];
        const [below, above] = [DOWN, UP].map((way) =>
          around.hits(probe, way, bounds[4] - bounds[1]).filter((hit) => hit.body === body),
        );
        // Many exports have floors that face down and are double-sided. Only within a solid is there a back overhead too.
        const isInSolid = above[0]?.front === false;
        const floor = below.find((hit) => hit.normal[1] > UPRIGHT && (hit.front || !(isInSolid || isCulled(hit))));
        return floor?.point[1] ?? [];
      }),
    );
    const level = heights.length < LEAST_FOUND ? null : Math.min(...heights);
    this.#floors.set(body, { bounds, level });
    return level;
  }
}
