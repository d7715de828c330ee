import type { Bands } from '../../core/bands.ts';
import { emptyBox, growBox, type Box } from '../../core/box.ts';
import { boxesMeet } from '../../core/box-queries.ts';
import { clamp } from '../../core/scalar.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3 } from '../../core/vec3.ts';
import type { RayHit, RayScene } from '../../rays/ray-scene.ts';
import { acousticMaterialOf } from '../../world/acoustic-figures.ts';
import type { Body, Geometry } from '../../world/body.ts';
import type { WorldNode } from '../../world/node.ts';
import { massFiguresOf } from '../direct/mass-law.ts';
import { WallProbe } from '../direct/wall-probe.ts';
import { isLoose } from '../mirror/record.ts';
import { between, offsetBy } from '../new-vectors.ts';
import { padded } from '../probes/placement/extent.ts';
import {
  areaOf,
  clearanceOf,
  coverOf,
  doorwayOf,
  isOver,
  STANDOFF,
  standoffOf,
  throughCovers,
  type Covering,
  type Rectangle,
} from './doorway.ts';
import { bendsOf, CLEAR_ZONE, reducedDistance, WAVELENGTHS } from './fresnel.ts';
import { heightOver, LineOfSight } from './line-of-sight.ts';
import { panelOf, wholeOf, type Panel } from './panel.ts';
import { isPaneShaped, type Pane } from './panes.ts';

/** A panel that may hang in a doorway: a whole body, or with a `part` one part of its mesh. */
interface Leaf extends Panel, Covering {
  readonly owner: WorldNode;
  readonly part: number | null;
  readonly loose: boolean;
  /** It holds any doorway that the leaf could hang in. */
  readonly surroundings: Readonly<Box>;
  /** It is `undefined` until it has been looked for. */
  doorway: Rectangle | null | undefined;
  weighed: { doorway: Rectangle; leaves: readonly Leaf[]; passed: Bands } | null;
}

/** What a body was like when its leaves were listed. */
interface Listing {
  readonly matrix: readonly number[];
  readonly surface: Geometry;
  readonly material: unknown;
  readonly bounds: Readonly<Box>;
  readonly loose: boolean;
  readonly leaves: readonly Leaf[];
  readonly panes: readonly Pane[];
}

/** A static panel is a leaf if it passes this much mid-band energy, or has the shape of a door. */
const SHEER = 0.03;
const isDoorShaped = ([thickness, width, height]: readonly number[]): boolean =>
  thickness < 0.07 && width > 0.5 && width < 1.3 && height > 1.7 && height < 2.6;
/** A doorway has at most this many times a leaf's area. That of a loose leaf, which may be one plank, may have 3 m². */
const WIDEST = 2.5;
const PLANKED = 3;
/** In metres. Doorways whose middles are this close are one. */
const SAME_DOORWAY = 0.45;
/** In radians. A path that bends less is heard past a leaf that it clears, and not only by the open area. */
const NEARLY_STRAIGHT = 0.3;

const blocks = (body: Body): boolean => body.node.shown && body.flags.acoustics;

function describes({ matrix, surface, material, loose }: Listing, body: Body): boolean {
  const now = body.node.matrix;
  for (let i = 0; i < 15; i++) if (matrix[i] !== now[i]) return false;
  return surface === body.surface && material === acousticMaterialOf(body, 0) && loose === isLoose(body);
}

/** The leg on which a path passes through a leaf's doorway, counted from 1, or else 0. */
function legThrough(chain: readonly Vec3[], leaf: Leaf, doorway: Rectangle, margin: number): number {
  let before = NaN;
  for (let i = 0; i < chain.length; i++) {
    let height = heightOver(doorway, chain[i]);
    if (Math.abs(height) < STANDOFF && (!i || i === chain.length - 1) && isOver(doorway, chain[i], 0)) {
      // An end that stands in the doorway is on the side of the leaf that it is on.
      const standoff = standoffOf(leaf, doorway);
      if (height * (height - standoff) < 0) height -= standoff;
    }
    const crosses = i > 0 && before > 0 !== height > 0;
    if (crosses && isOver(doorway, between(chain[i - 1], chain[i], before / (before - height)), margin)) return i;
    before = height;
  }
  return 0;
}

/** The energy by band that a doorway passes by area. It is kept with its first leaf, since every sound asks. */
function throughDoorway(doorway: Rectangle, leaves: readonly Leaf[]): Bands {
  const { weighed } = leaves[0];
  const holds = weighed?.doorway === doorway && weighed.leaves.length === leaves.length;
  if (holds && leaves.every((leaf, i) => leaf === weighed.leaves[i])) return weighed.passed;
  const covers = leaves.map((leaf) => coverOf(leaf, doorway));
  const passed = throughCovers(doorway, covers, leaves);
  leaves[0].weighed = { doorway, leaves, passed };
  return passed;
}

/** How far a leg passes clear of a doorway's leaves, in each band: 1 once they are out of the zone that would shade it. */
function clearedBy(chain: readonly Vec3[], leg: number, doorway: Rectangle, leaves: readonly Leaf[]): number[] {
  const plane = { point: leaves[0].point, normal: doorway.normal };
  const [before, after] = [heightOver(plane, chain[leg - 1]), heightOver(plane, chain[leg])];
  const at = between(chain[leg - 1], chain[leg], clamp(before / (before - after) || 0, 0, 1));
  const reduced = reducedDistance(vec3.distance(chain[0], at), vec3.distance(at, chain[chain.length - 1]));
  const clearance = Math.min(...leaves.map((leaf) => clearanceOf(leaf, doorway, at)));
  return WAVELENGTHS.map((wavelength) => Math.min(clearance / Math.sqrt(CLEAR_ZONE * wavelength * reduced) || 0, 1));
}

/**
 * The door leaves and curtains of a world. Paths are found as if those that hang in a doorway were not there, and each
 * doorway then passes energy by the area that they leave open. So the level behind a door rises all the way as it opens.
 */
export class Leaves {
  /** The doorways, which their leaves may have hidden from the probes. The array is replaced only when they change. */
  hidden: readonly Rectangle[] = [];
  /** The thin static panels that are no leaves. */
  panes: Pane[] = [];

  private readonly listings = new Map<Body, Listing>();
  private all: Leaf[] = [];
  private readonly sight: LineOfSight;

  constructor(private readonly rays: RayScene) {
    this.sight = new LineOfSight(rays);
  }

  get count(): number {
    return this.all.length;
  }

  /** Whether a ray has met a leaf that hangs in a doorway. */
  readonly hangs = (hit: RayHit): boolean => {
    const leaf = this.leafAt(hit);
    return Boolean(leaf?.doorway);
  };

  /** Catches up with the world. */
  update(): void {
    const { listings } = this;
    const { bodies } = this.rays.world;
    const edited: Readonly<Box>[] = [];
    for (const [body, listing] of listings) {
      if (bodies.has(body) && blocks(body) && describes(listing, body)) continue;
      listings.delete(body);
      if (!listing.loose) edited.push(listing.bounds);
    }
    this.all = [];
    this.panes = [];
    for (const body of bodies) {
      if (!blocks(body)) continue;
      let listing = listings.get(body);
      if (!listing) {
        listings.set(body, (listing = this.list(body)));
        if (!listing.loose) edited.push(listing.bounds);
      }
      for (const leaf of listing.leaves) this.all.push(leaf);
      for (const pane of listing.panes) this.panes.push(pane);
    }
    for (const leaf of this.all)
      if (leaf.doorway !== undefined && edited.some((box) => boxesMeet(leaf.surroundings, box)))
        leaf.doorway = undefined;
    const hidden = this.all.flatMap((leaf) => this.doorwayOf(leaf) ?? []);
    const isSame = ({ point }: Rectangle, i: number): boolean =>
      vec3.distance(point, this.hidden[i].point) < SAME_DOORWAY;
    if (hidden.length !== this.hidden.length || !hidden.every(isSame)) this.hidden = hidden;
  }

  /** The energy by band that the doorways on a path pass. One that it misses by under `margin` metres counts. */
  along(chain: readonly Vec3[], ignore: readonly WorldNode[], margin: number): Bands {
    const passed: Bands = [1, 1, 1];
    if (!this.all.length) return passed;
    const bounds = emptyBox();
    for (const [x, y, z] of chain) growBox(bounds, [x, y, z, x, y, z]);
    const crossed: { doorway: Rectangle; leg: number; leaves: Leaf[] }[] = [];
    for (const leaf of this.all) {
      const { doorway } = leaf;
      const leg = doorway && boxesMeet(leaf.surroundings, bounds) && legThrough(chain, leaf, doorway, margin);
      if (!leg || ignore.includes(leaf.owner)) continue;
      const shared = crossed.find((other) => vec3.distance(other.doorway.point, doorway.point) < SAME_DOORWAY);
      if (shared) shared.leaves.push(leaf);
      else crossed.push({ doorway, leg, leaves: [leaf] });
    }
    const straightness = crossed.length && 1 - bendsOf(chain) / NEARLY_STRAIGHT;
    for (const { doorway, leg, leaves } of crossed) {
      const byArea = throughDoorway(doorway, leaves);
      const cleared = straightness > 0 ? clearedBy(chain, leg, doorway, leaves) : null;
      for (let band = 0; band < 3; band++)
        passed[band] *= cleared ? byArea[band] ** (1 - cleared[band] * straightness) : byArea[band];
    }
    return passed;
  }

  private leafAt({ body, part }: RayHit): Leaf | undefined {
    return this.listings.get(body)?.leaves.find((leaf) => (leaf.part ?? part) === part);
  }

  private doorwayOf(leaf: Leaf): Rectangle | null {
    if (leaf.doorway !== undefined) return leaf.doorway;
    // Static panels that stop sound may be a partition, and so are taken one by one.
    const joins = ({ loose, transmission }: Leaf): boolean =>
      loose === leaf.loose && (loose || transmission[1] >= SHEER);
    const { parts, outline } = wholeOf(leaf, joins(leaf) ? this.all.filter(joins) : []);
    if (!outline) return (leaf.doorway = null);
    const largest = Math.max(WIDEST * areaOf(outline), leaf.loose ? PLANKED : 0);
    const walls = new WallProbe(
      this.rays,
      (body) => !isLoose(body) && this.listings.get(body)?.leaves[0]?.part !== null,
    );
    const find = (passes: (hit: RayHit) => boolean): Rectangle | null => {
      this.sight.passes = passes;
      return doorwayOf(this.sight, walls, outline, largest);
    };
    let doorway = find((hit) => isLoose(hit.body) || this.leafAt(hit) !== undefined);
    // A patio door hangs between fixed panes, which are then its jambs.
    if (leaf.loose && this.all.some(({ loose }) => !loose)) doorway ??= find(({ body }) => isLoose(body));
    for (const part of parts) part.doorway = doorway;
    return doorway;
  }

  private list(body: Body): Listing {
    const { surface } = body;
    const panes: Pane[] = [];
    const whole = this.leafOf(body, null, panes);
    const parts = whole.length || surface.kind !== 'mesh' || surface.primitives.length < 2 ? [] : surface.primitives;
    return {
      matrix: [...body.node.matrix],
      surface,
      material: acousticMaterialOf(body, 0),
      bounds: [...body.bounds],
      loose: isLoose(body),
      leaves: [...whole, ...parts.flatMap((_, part) => this.leafOf(body, part, panes))],
      panes,
    };
  }

  /** A panel that is a pane is added to `panes` instead. */
  private leafOf(body: Body, part: number | null, panes: Pane[]): Leaf[] {
    const panel = panelOf(body, part);
    if (!panel) return [];
    const { sight } = this;
    const { sizes, normal, halves } = panel;
    sight.passes = (hit) => hit.body !== body || (part ?? hit.part) !== hit.part;
    // A frame has nothing in its middle. The line is a little off that, where two boards may meet.
    const middle = offsetBy(offsetBy(panel.point, halves[0], 0.13), halves[1], 0.07);
    const [front, back] = [1, -1].map((side) => offsetBy(middle, normal, side * (sizes[0] + 0.01)));
    if (sight.clear(front, back)) return [];
    const transmission = sight.transmission(front, back);
    const loose = isLoose(body);
    if (!loose && transmission[1] < SHEER && (part !== null || !isDoorShaped(sizes))) {
      if (isPaneShaped(sizes)) panes.push({ ...panel, body, part });
      return [];
    }
    const { point } = panel;
    const surroundings = padded([...point, ...point], WIDEST * sizes[2] + 1);
    const { owner } = body;
    return [
      {
        point,
        normal,
        halves,
        sizes,
        part,
        loose,
        transmission,
        byMass: massFiguresOf(acousticMaterialOf(body, part ?? 0)) !== null,
        owner,
        surroundings,
        doorway: undefined,
        weighed: null,
      },
    ];
  }
}
