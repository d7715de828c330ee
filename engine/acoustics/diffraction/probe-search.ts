import { Rank, Ranking } from '../../core/ranking.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import type { ProbeLayout } from '../probes/layout.ts';
import type { ProbeTree } from '../probes/probe-tree.ts';
import type { LineOfSight } from './line-of-sight.ts';

/** A point joins the graph at up to this many probes, among this many of the nearest; more if it sees none of those. */
const ENTRIES = 8;
const NEAREST = 32;
const NEAREST_AT_MOST = 96;

/** A blocked edge tries to pass its obstacle at each of these distances to the side, in metres. */
const SIDESTEPS = [0.3, 0.6, 1.2];

const [UNKNOWN, CLEAR, BLOCKED] = [0, 1, 2];
const FROM_EAR = -1;

/**
 * Dijkstra's search outwards from an ear. It goes only as far as the sounds ask, and each takes up where the last left
 * off. An edge is checked against live geometry when the search is about to use it.
 */
export class ProbeSearch {
  /** The length of the shortest path from the ear to each probe. It is infinite until the probe is reached. */
  private readonly distances: Float64Array;
  /** The edge by which each probe was reached. */
  private readonly reachedBy: Int32Array;
  /** The probe that each edge leaves. */
  private readonly tails: Uint32Array;
  private readonly states: Uint8Array;
  private readonly sidesteps = new Map<number, Vec3>();
  /** Holds edges, and as `~probe` the probes that the ear sees. The nearest ranks highest. */
  private readonly frontier = new Ranking<number>();
  private readonly rank = Object.assign(new Rank(), { priority: 0 });
  private horizon = 0;

  constructor(
    readonly layout: ProbeLayout,
    private readonly tree: ProbeTree,
  ) {
    const { count, offsets, targets } = layout;
    this.distances = new Float64Array(count);
    this.reachedBy = new Int32Array(count);
    this.states = new Uint8Array(targets.length);
    this.tails = new Uint32Array(targets.length);
    for (let probe = 0; probe < count; probe++) this.tails.fill(probe, offsets[probe], offsets[probe + 1]);
  }

  /** Forgets which edges are clear, because the geometry has changed. */
  forgetEdges(): void {
    this.states.fill(UNKNOWN);
    this.sidesteps.clear();
  }

  /** Starts the search again from the ear. */
  restart(sight: LineOfSight): void {
    this.distances.fill(Infinity);
    this.frontier.clear();
    this.horizon = 0;
    for (const [probe, distance] of this.entriesOf(sight, sight.ear)) this.offer(~probe, distance);
  }

  /** The probes that a point sees, each with its distance. */
  entriesOf(sight: LineOfSight, point: Vec3Like): Map<number, number> {
    const { tree } = this;
    const entries = new Map<number, number>();
    tree.search(point);
    for (let tried = 0; entries.size < ENTRIES && tried < (entries.size ? NEAREST : NEAREST_AT_MOST); tried++) {
      const probe = tree.next();
      if (probe < 0) break;
      if (sight.clear(point, this.positionOf(probe))) entries.set(probe, tree.distance);
    }
    return entries;
  }

  /** The points of the shortest chain from a sound's entries to the ear, if one is shorter than `limit`. */
  chainFrom(sight: LineOfSight, entries: ReadonlyMap<number, number>, limit: number): Vec3[] | null {
    let best = -1;
    const consider = (probe: number): void => {
      const length = this.distances[probe] + (entries.get(probe) ?? Infinity);
      if (length < limit) [best, limit] = [probe, length];
    };
    for (const probe of entries.keys()) consider(probe);
    while (entries.size && this.frontier.size && this.horizon < limit) {
      const probe = this.reachNext(sight);
      if (probe >= 0) consider(probe);
    }
    if (best < 0) return null;

    const chain = [this.positionOf(best)];
    for (let edge = this.reachedBy[best]; edge !== FROM_EAR; edge = this.reachedBy[this.tails[edge]]) {
      const sidestep = this.sidesteps.get(edge);
      if (sidestep) chain.push(vec3.clone(sidestep));
      chain.push(this.positionOf(this.tails[edge]));
    }
    return chain;
  }

  /** Takes one step, and returns the probe that it reached for the first time, or -1. */
  private reachNext(sight: LineOfSight): number {
    const { offsets, targets, weights } = this.layout;
    const { distances } = this;
    const step = this.frontier.pop(this.rank);
    const distance = (this.horizon = -this.rank.level);
    const probe = step < 0 ? ~step : targets[step];
    if (distances[probe] < Infinity || (step >= 0 && !this.passes(sight, step))) return -1;
    distances[probe] = distance;
    this.reachedBy[probe] = step < 0 ? FROM_EAR : step;
    for (let edge = offsets[probe]; edge < offsets[probe + 1]; edge++) {
      if (distances[targets[edge]] === Infinity) this.offer(edge, distance + weights[edge]);
    }
    return probe;
  }

  private offer(step: number, distance: number): void {
    this.rank.level = -distance;
    this.frontier.push(step, this.rank);
  }

  private passes(sight: LineOfSight, edge: number): boolean {
    if (this.states[edge] === UNKNOWN) {
      const from = this.positionOf(this.tails[edge]);
      const to = this.positionOf(this.layout.targets[edge]);
      const clear = sight.clear(from, to);
      const sidestep = clear ? null : findSidestep(sight, from, to);
      if (sidestep) this.sidesteps.set(edge, sidestep);
      this.states[edge] = clear || sidestep ? CLEAR : BLOCKED;
    }
    return this.states[edge] === CLEAR;
  }

  private positionOf(probe: number): Vec3 {
    const { positions } = this.layout;
    return [positions[3 * probe], positions[3 * probe + 1], positions[3 * probe + 2]];
  }
}

/** A point beside or above what blocks a line, which both ends see. A half-open door then still lets sound by. */
function findSidestep(sight: LineOfSight, from: Vec3, to: Vec3): Vec3 | null {
  const near = sight.obstacle(from, to)?.point ?? from;
  const far = sight.obstacle(to, from)?.point ?? to;
  const middle = vec3.mix([0, 0, 0], near, far, 0.5);
  const along = vec3.towards([0, 0, 0], from, to);
  const side = vec3.normalize([0, 0, 0], Math.abs(along[1]) > 0.99 ? [1, 0, 0] : [along[2], 0, -along[0]]);
  const up = vec3.cross([0, 0, 0], along, side);
  const point: Vec3 = [0, 0, 0];
  for (const step of SIDESTEPS) {
    for (const [direction, reach] of [[side, step] as const, [side, -step] as const, [up, step] as const]) {
      vec3.addScaled(point, middle, direction, reach);
      if (sight.clear(from, point) && sight.clear(point, to)) return point;
    }
  }
  return null;
}
