import * as vec3 from '../../core/vec3.ts';
import type { RayScene } from '../../rays/ray-scene.ts';
import type { WorldNode } from '../../world/node.ts';
import type { ProbeLayout } from '../probes/layout.ts';
import type { ProbeTree } from '../probes/probe-tree.ts';
import { transmissionBetween, type TransmissionQuery } from '../direct/transmission.ts';
import { bendOf } from './bends.ts';
import { openingBeside } from './opening.ts';
import { OPEN_AIR, type Detour, type Passage } from './passage.ts';
import { Search } from './search.ts';
import { Sight } from './sight.ts';
import { lengthOf, pullTaut } from './taut.ts';

export interface Graph {
  readonly layout: ProbeLayout;
  readonly tree: ProbeTree;
}

export interface PassageQuery extends TransmissionQuery {
  /** The one of `ignore` that carries the ear. */
  readonly earCarrier: WorldNode | null;
  /** Differs whenever the bodies do. */
  readonly revision: number;
}

/** Where the middle of a sound is in sight but less than this much of it, it shows through a crack, not past an edge. */
const PAST_AN_EDGE = 0.25;

/** A chain of probes zigzags, so one is still looked for at this many times a sound's range, and some metres more. */
const SLACK = 1.5;
const SLACK_METRES = 10;

/** Solves the ways from sounds to an ear. All that go to one ear share one search. */
export class PathFinder {
  private sight: Sight | null = null;
  private search: Search | null = null;
  private started = false;
  private revision = NaN;
  private earCarriers: WorldNode[] = [];

  /** With no graph, there is only the straight line. Ways longer than `range` are of no interest. */
  solve(rays: RayScene, graph: Graph | null, query: PassageQuery, range: number): Passage {
    const transmission = transmissionBetween(rays, query, [1, 1, 1]);
    if (transmission.every((share) => share === 1)) return OPEN_AIR;
    if (!graph) return { transmission, detour: null };

    const sight = this.look(rays, graph, query);
    const grazing = transmission[1] >= PAST_AN_EDGE && sight.clear(sight.source, sight.ear);
    const detour = grazing ? 'grazing' : this.findDetour(sight, query, range);
    sight.ignore = this.earCarriers;
    return { transmission, detour };
  }

  /** Throws away as much of the last search as no longer holds. */
  private look(rays: RayScene, { layout, tree }: Graph, query: PassageQuery): Sight {
    const { source, ear, ignore, earCarrier, revision } = query;
    const sameBodies =
      rays === this.sight?.rays && revision === this.revision && earCarrier === (this.earCarriers[0] ?? null);
    const sight = (this.sight = rays === this.sight?.rays ? this.sight : new Sight(rays));
    this.started &&= sameBodies && layout === this.search?.layout && vec3.equals(ear, sight.ear);
    if (layout !== this.search?.layout) this.search = new Search(layout, tree);
    else if (!sameBodies) this.search.forgetEdges();
    if (!sameBodies) this.earCarriers = earCarrier ? [earCarrier] : [];
    this.revision = revision;
    vec3.copy(sight.source, source);
    vec3.copy(sight.ear, ear);
    sight.ignore = ignore;
    return sight;
  }

  private findDetour(sight: Sight, { ignore }: PassageQuery, range: number): Detour | null {
    const search = this.search as Search;
    const entries = search.entriesOf(sight, sight.source);
    // What the search learns serves every sound, so it passes through no sound's own carrier.
    sight.ignore = this.earCarriers;
    if (!this.started) search.restart(sight);
    this.started = true;
    const probes = search.chainFrom(sight, entries, range * SLACK + SLACK_METRES);
    if (!probes) return null;

    sight.ignore = ignore;
    const chain = [sight.source, ...probes, sight.ear];
    pullTaut(sight, chain);
    const corners = chain.slice(1, -1);
    const [before, last] = chain.slice(-3);
    const bend = bendOf(chain);
    return {
      corners,
      first: corners[0],
      last,
      span: lengthOf(corners),
      bend,
      opening: openingBeside(sight, before, last, bend),
    };
  }
}
