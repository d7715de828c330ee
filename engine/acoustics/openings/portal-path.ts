import type { Bands } from '../../core/bands.ts';
import { boxCenter, boxOfPoints, type Box } from '../../core/box.ts';
import { boxesMeet } from '../../core/box-queries.ts';
import { identityOf } from '../../core/identity.ts';
import { clamp, RADIANS_PER_DEGREE } from '../../core/scalar.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import type { RayScene } from '../../rays/ray-scene.ts';
import type { Body } from '../../world/body.ts';
import type { WorldNode } from '../../world/node.ts';
import { bendAt, CLEAR_ZONE, edgesGain, gapGain, reducedDistance, WAVELENGTHS } from '../diffraction/fresnel.ts';
import { TOUCHING } from '../direct/walls.ts';
import type { FoundPath } from '../path.ts';
import { lengthOf } from '../polyline.ts';
import type { Move } from './measurements.ts';
import type { Opening } from './opening.ts';
import type { Chain } from './portal-search.ts';
import { pullTaut, type Gate } from './taut-path.ts';
import { transmissionThrough, WallProbe } from '../direct/wall-probe.ts';

/** A path keeps this many metres from a real jamb, so that its rays do not graze it. */
const CLEARANCE = 0.01;
/** A source that has only just gone out of sight is heard at the edge. By this bend, it fills the whole opening. */
const FILLING_BEND = 20 * RADIANS_PER_DEGREE;

const mouths = new WeakMap<Opening, Gate[]>();

/** A real opening is a tunnel through its wall, with a gate at each mouth. The first is the lower along its axis. */
function mouthsOf(opening: Opening): Gate[] {
  const { space, box, axis } = opening;
  let gates = mouths.get(opening);
  if (gates) return gates;
  const inset = box.map(
    (value, i) => value + (i < 3 ? 1 : -1) * Math.min(CLEARANCE, (box[(i % 3) + 3] - box[i % 3]) / 4),
  );
  const depths = [box[axis] - TOUCHING, box[axis + 3] + TOUCHING];
  gates = depths.map((depth) => ({ space, box: inset.with(axis, depth).with(axis + 3, depth) as Box }));
  mouths.set(opening, gates);
  return gates;
}

function gatesOf({ openings, rooms }: Chain, source: Vec3Like, ear: Vec3Like): Gate[] {
  const gates: Gate[] = [];
  openings.forEach((opening, i) => {
    const { frame, space, box, axis } = opening;
    if (frame !== 'real') return void gates.push(opening);
    const rising = Number(box[axis] + box[axis + 3] > 0 === (rooms[i] === space));
    const [entry, exit] = [mouthsOf(opening)[1 - rising], mouthsOf(opening)[rising]];
    // An end may stand between the two.
    const isPast = (end: Vec3Like, gate: Gate): boolean => Number(space.toLocal(end)[axis] > gate.box[axis]) === rising;
    if (i || !isPast(source, entry)) gates.push(entry);
    if (i < openings.length - 1 || isPast(ear, exit)) gates.push(exit);
  });
  return gates;
}

/** The nearest corner, drawn to the middle of the last opening as the path bends. */
function apparentSourceOf(opening: Opening, points: readonly Vec3[]): Vec3 {
  const { space, box, axis, area } = opening;
  const [corner, ear] = points.slice(-2).map((point) => space.toLocal(point));
  const middle = boxCenter(box);
  middle[1] = clamp(corner[1], box[1], box[4]);
  let bends = 0;
  for (let i = 2; i < points.length; i++) bends += bendAt(points[i - 2], points[i - 1], points[i]);
  // From close by, the middle of an opening may lie to one side, or behind.
  const clearance = Math.min(opening.distanceTo(points[points.length - 1]) / Math.sqrt(area / Math.PI), 1) || 0;
  const pull = axis < 0 ? 0 : Math.min(bends / FILLING_BEND, 1) * clearance;
  const reach = vec3.distance(ear, corner);
  const [toCorner, toMiddle] = [corner, middle].map((point) => vec3.towards([0, 0, 0], ear, point));
  return space.toWorld(vec3.addScaled(ear, ear, vec3.mix(toCorner, toCorner, toMiddle, pull), reach));
}

/** The path from a source to an ear through a chain of openings. */
export class PortalPath implements FoundPath {
  readonly kind = 'opening';
  readonly corners: readonly Vec3[];
  readonly apparentSource: Vec3;
  readonly transmitted: Bands = [0, 0, 0];
  /** The mean, over its length, of its rooms' factors on the air. */
  readonly airFactor: number;
  /** The amplitude that the narrowest of its implied openings leaves. A straight line has that loss too. */
  readonly narrowing: Bands = [1, 1, 1];
  /** Whether it is straight, or so nearly that its level changes fast as the ends move. */
  readonly nearShadow: boolean;
  readonly passesLeaves: boolean;
  /** The least distance from an end to its nearest opening. */
  readonly nearest: number;
  /** Whether the bodies in its way are known. */
  traced = false;

  private readonly points: readonly Vec3[];
  private legs: Box[] = [];
  /** The amplitude that its edges and gaps leave. */
  private readonly diffracted: Bands = [1, 1, 1];
  /** The energy that passes the bodies on its way, other than its doors' leaves, and the identities of those. */
  private readonly unblocked: Bands = [1, 1, 1];
  private blockers: number[] = [];

  constructor(
    readonly chain: Chain,
    source: Vec3Like,
    ear: Vec3Like,
  ) {
    const { openings, rooms } = chain;
    const points = (this.points = pullTaut(source, gatesOf(chain, source, ear), ear));
    this.corners = points.slice(1, -1);

    this.apparentSource = apparentSourceOf(openings[openings.length - 1], points);

    const length = lengthOf(points);
    const edges = points.length > 2 ? edgesGain(points, length) : [1, 1, 1];
    const narrowest: Bands = [1, 1, 1];
    let [air, before] = [0, 0];
    openings.forEach((opening, i) => {
      const [from, to] = [opening.distanceTo(source), opening.distanceTo(ear)];
      const along = Math.max(from / (from + to) || 0, before);
      air += rooms[i].preset.air * (along - before);
      before = along;
      for (let band = 0; band < 3; band++) {
        const gain = gapGain(opening.sizeAlong(1), opening.sizeAlong(2), reducedDistance(from, to), band);
        narrowest[band] = Math.min(narrowest[band], gain);
        if (opening.frame === 'implied') this.narrowing[band] = Math.min(this.narrowing[band], gain);
      }
    });
    this.airFactor = air + rooms[openings.length].preset.air * (1 - before);

    const detour = Math.max(length - vec3.distance(source, ear), 0);
    this.nearShadow = detour < CLEAR_ZONE * WAVELENGTHS[1];
    this.nearest = Math.min(openings[0].distanceTo(source), openings[openings.length - 1].distanceTo(ear));
    this.passesLeaves = openings.some(({ leaves }) => leaves.size);
    for (let band = 0; band < 3; band++) {
      // A clear line is not shaded, so the loss comes in over as many Fresnel zones as an edge would shade it for.
      const shadow = 1 - Math.max(1 - Math.sqrt((2 * detour) / WAVELENGTHS[band] / CLEAR_ZONE), 0) ** 2;
      this.diffracted[band] = this.narrowing[band] * ((edges[band] * narrowest[band]) / this.narrowing[band]) ** shadow;
    }
  }

  /** The metres that the ends have moved between them since it was pulled tight. */
  driftTo(source: Vec3Like, ear: Vec3Like): number {
    return vec3.distance(source, this.points[0]) + vec3.distance(ear, this.points[this.points.length - 1]);
  }

  forgetBodies(): void {
    this.traced = false;
    this.unblocked.fill(1);
  }

  /** Whether a body's change could block it differently. */
  feels({ body, bounds }: Move): boolean {
    for (let i = 0; i < this.legs.length; i++) if (boxesMeet(this.legs[i], bounds)) return true;
    return this.blockers.includes(body);
  }

  /** Finds what stands in its way, and weighs it again. The bodies of the owners in `ignore` do not. */
  trace(rays: RayScene, ignore: readonly WorldNode[], least: number): void {
    const { points, unblocked, chain } = this;
    const met = new Set<Body>();
    const blocks = (body: Body): boolean =>
      !ignore.includes(body.owner) && !chain.openings.some(({ leaves }) => leaves.has(body));
    const probe = new WallProbe(rays, blocks, met);
    let entered: Body | undefined;
    for (let i = 1; i < points.length; i++) {
      const [from, to] = [points[i - 1], points[i]];
      const hits = probe.crossings(from, to);
      if (!hits.length) continue;
      // A surface that either end lies on is not in the way, and a curtain that the path turns in is passed once.
      if (i === 1 ? hits[0].distance < TOUCHING : hits[0].body === entered && !hits[0].front) hits.shift();
      if (i === points.length - 1 && (hits.at(-1)?.distance ?? 0) > vec3.distance(from, to) - TOUCHING) hits.pop();
      entered = hits.at(-1)?.front ? hits.at(-1)?.body : undefined;
      const passed = transmissionThrough(hits, from, to);
      for (let band = 0; band < 3; band++) unblocked[band] *= passed[band];
    }
    this.blockers = Array.from(met, identityOf);
    this.legs = points.slice(1).map((point, i) => boxOfPoints([...points[i], ...point]));
    this.traced = true;
    this.weigh(least);
  }

  /** Sets `transmitted` by its doors as they are now. They let through at least `least` of the energy. */
  weigh(least: number): void {
    const { openings } = this.chain;
    for (let band = 0; band < 3; band++) {
      let screens = 1;
      let leaves = 1;
      for (let i = 0; i < openings.length; i++) {
        screens *= openings[i].screen[band];
        leaves *= openings[i].pastLeaves[band];
      }
      this.transmitted[band] =
        this.diffracted[band] * Math.sqrt(Math.max(screens, least) * leaves * this.unblocked[band]);
    }
  }
}
