// Probes that cover the air: Siméon, Laumond and Nissoux, "Visibility-based probabilistic roadmaps", 2000.
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import type { ProbeTree } from '../probe-tree.ts';
import type { Roadmap } from './roadmap.ts';
import type { Site } from './site.ts';
import { canStand, MIN_CLEARANCE, type Survey, type Surveyor } from './survey.ts';

/** In spacings: a site that sees a probe this near needs none. Probes end up further apart than this. */
const RADIUS = 0.8;
/** With less, a site makes do with a probe that is further off. */
const GOOD_CLEARANCE = 0.9;
/** A place narrower than this is worth a probe only as part of a passage, which is longer than `POCKET_LENGTH`. */
const POCKET_WIDTH = 0.95;
const POCKET_LENGTH = 2.6;
/** A site must see one of this many nearest probes. An ear tries more, since it is never quite at a site. */
const NEAREST = 12;

/** The spacing of a room, or a multiple of it in the open. */
export const spacingAt = ({ openness }: Survey, spacing: number): number =>
  spacing * (openness > 0.45 ? 3 : openness > 0.3 ? 2 : 1);

function radiusAt(survey: Survey, spacing: number): number {
  const slack = survey.width < POCKET_WIDTH ? 2.5 : survey.clearance < GOOD_CLEARANCE ? 1.5 : 1;
  return Math.max(RADIUS * spacingAt(survey, spacing), spacing * RADIUS * slack);
}

const isWorthwhile = ({ fit, width, length }: Survey): boolean =>
  fit && (width >= POCKET_WIDTH || length > POCKET_LENGTH);

/** Stands a probe at or near a site, unless that place is `covered`. */
function guard(
  map: Roadmap,
  surveyor: Surveyor,
  site: Site,
  spacing: number,
  covered: (at: Vec3Like, survey: Survey) => boolean,
): void {
  if (!isWorthwhile(site) || covered(site.point, site)) return;
  for (const comfort of [undefined, 2 * MIN_CLEARANCE]) {
    const point = surveyor.relax(site.point, comfort);
    const survey = surveyor.survey(point);
    if (!canStand(survey) || !isWorthwhile(survey)) continue;
    if (!map.sight.sees(site.point, point) || map.seesProbe(point, spacing / 3)) continue;
    // Two side by side leave a way past something that blocks half of the width.
    const own = spacingAt(survey, spacing);
    const lanes = own > spacing ? [] : surveyor.lanes(point);
    const isGood = (lane: Vec3): boolean =>
      canStand(surveyor.survey(lane)) && map.sight.sees(site.point, lane) && !map.seesProbe(lane, spacing / 4);
    for (const place of lanes.length && lanes.every(isGood) ? lanes : [point]) map.add(place, own);
    return;
  }
}

function firstSeen(map: Roadmap, tree: ProbeTree, point: Vec3Like): number {
  tree.search(point);
  for (let tried = 0, probe; tried < NEAREST && (probe = tree.next()) >= 0; tried++) {
    if (map.sight.sees(point, map.points[probe])) return probe;
  }
  return -1;
}

/** Adds probes until every site that matters sees one. */
export function placeGuards(map: Roadmap, surveyor: Surveyor, sites: Site[], spacing: number): void {
  sites.sort((a, b) => b.merit - a.merit);
  for (const site of sites)
    guard(map, surveyor, site, spacing, (at, survey) => map.seesProbe(at, radiusAt(survey, spacing)));
}

/**
 * Gives each site to a near probe that it sees. Beside a building, the many probes within can crowd the few outside
 * out of a site's nearest, and then it gets one of its own.
 */
export function assignOwners(map: Roadmap, surveyor: Surveyor, sites: readonly Site[], spacing: number): void {
  let tree = map.tree();
  for (const site of sites) site.owner = firstSeen(map, tree, site.point);
  const orphans = sites.filter((site) => site.owner < 0);
  for (const site of orphans) {
    if (site.width >= POCKET_WIDTH) guard(map, surveyor, site, spacing, (at) => map.seesProbe(at, 1.5 * spacing));
  }
  tree = map.tree();
  for (const site of orphans) site.owner = firstSeen(map, tree, site.point);
}
