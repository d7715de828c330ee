import { Rank, Ranking } from '../../core/ranking.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import type { Portal, RoomGraph } from './room-graph.ts';
import type { RoomVolume } from './room-volume.ts';

/** One step of a chain, which goes outwards from the ear: through a portal, into a room. */
export interface Crossing {
  readonly portal: Portal;
  readonly into: RoomVolume;
  /** The crossing before it, which is nearer to the ear. */
  readonly previous: Crossing | null;
  /** The mid-band loss of all the portals so far, as a negative logarithm. */
  readonly loss: number;
  /** The distance from the ear, measured through the middles of the portals. */
  readonly length: number;
}

/** A perfect seal counts as 3,000 dB, so that sums stay finite. */
const lossOf = (portal: Portal): number => -Math.log(Math.max(portal.transmission(1), 1e-300));

/** The loss is rounded, so that the same doors in another order make an exact tie. */
const priorityOf = (loss: number): number => -Math.round(1e7 * loss);

/**
 * Dijkstra's search from an ear for the chains that let most through, and of equals the shortest. It goes only as far
 * as the sounds ask, and each takes up where the last left off.
 */
export class PortalSearch {
  readonly ear: Readonly<Vec3>;
  readonly room: RoomVolume | null;

  /** The best crossing of each portal into each room. */
  private readonly entrances = new Map<RoomVolume, Map<Portal, Crossing>>();
  private readonly frontier = new Ranking<Crossing>();
  private readonly rank = new Rank();
  /** No chain that is yet to be found beats this. */
  private readonly horizon = Object.assign(new Rank(), { priority: 0, level: 0 });

  constructor(
    readonly graph: RoomGraph,
    ear: Vec3Like,
  ) {
    this.ear = vec3.clone(ear);
    this.room = graph.roomAt(ear);
    if (this.room) this.leave(this.room, null);
  }

  /** The last crossing of the best chain to a point in another room, if any chain joins them. */
  chainTo(room: RoomVolume, point: Vec3Like): Crossing | null {
    const { frontier, horizon, rank } = this;
    const bestRank = Object.assign(new Rank(), { priority: -Infinity, level: -Infinity });
    let best: Crossing | null = null;
    const consider = (crossing: Crossing): void => {
      rank.priority = priorityOf(crossing.loss);
      rank.level = -crossing.length - vec3.distance(crossing.portal.middle, point);
      if (rank.beats(bestRank)) [best, bestRank.priority, bestRank.level] = [crossing, rank.priority, rank.level];
    };
    this.entrances.get(room)?.forEach(consider);
    while (frontier.size && horizon.beats(bestRank)) {
      const crossing = frontier.pop(horizon);
      const { portal, into } = crossing;
      const entrances = this.entrances.get(into) ?? new Map<Portal, Crossing>();
      if (entrances.has(portal)) continue;
      this.entrances.set(into, entrances.set(portal, crossing));
      this.leave(into, crossing);
      if (into === room) consider(crossing);
    }
    return best;
  }

  private leave(room: RoomVolume, previous: Crossing | null): void {
    const { rank } = this;
    for (const portal of this.graph.portalsOf(room)) {
      const into = portal.smaller === room ? portal.larger : portal.smaller;
      if (portal === previous?.portal || into === this.room || this.entrances.get(into)?.has(portal)) continue;
      const loss = (previous?.loss ?? 0) + lossOf(portal);
      const length = (previous?.length ?? 0) + vec3.distance(previous?.portal.middle ?? this.ear, portal.middle);
      rank.priority = priorityOf(loss);
      rank.level = -length;
      this.frontier.push({ portal, into, previous, loss, length }, rank);
    }
  }
}
