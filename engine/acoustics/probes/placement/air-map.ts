import type { Box } from '../../../core/box.ts';
import { boxesMeet } from '../../../core/box-queries.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import type { Body } from '../../../world/body.ts';
import { padded } from './extent.ts';
import { footprint, MAX_TILES, type TileSet } from './footprint.ts';
import type { Lattice } from './lattice.ts';
import type { Link, Site } from './site.ts';
import { REACH, type Surveyor } from './survey.ts';
import { Tile } from './tile.ts';

export interface Chart {
  readonly sites: Site[];
  readonly links: Link[];
}

/** Maps the air near walls on one lattice. It keeps each tile until something near it changes. */
export class AirMap {
  private readonly footprints = new Map<Body, TileSet>();
  private tiles = new Map<string, Tile>();

  constructor(
    readonly lattice: Lattice,
    private readonly surveyor: Surveyor,
    private readonly bounds: Readonly<Box> | null,
  ) {}

  /** Drops the tiles that an edited body may affect. `places` are where the body was and where it is. */
  forget(body: Body, places: readonly Readonly<Box>[]): void {
    this.footprints.delete(body);
    for (const place of places) {
      const reach = padded(place, Math.max(REACH, this.lattice.tileSize / 3));
      // Whether a point is under the ground depends on all that is above and below it.
      [reach[1], reach[4]] = [-Infinity, Infinity];
      for (const [key, tile] of this.tiles) if (boxesMeet(reach, tile.box)) this.tiles.delete(key);
    }
  }

  /**
   * Lists the sites and links, in an order that depends on their positions alone. Gives `null` if that takes too many
   * tiles.
   */
  chart(bodies: Iterable<Body>): Chart | null {
    const wanted: TileSet = new Map();
    for (const body of bodies) {
      let tiles = this.footprints.get(body);
      if (!tiles) this.footprints.set(body, (tiles = footprint(body, this.lattice, this.bounds)));
      for (const [key, index] of tiles) wanted.set(key, index);
      if (wanted.size > MAX_TILES) return null;
    }
    const ordered = [...wanted].sort(([a], [b]) => (a < b ? -1 : 1));
    this.tiles = new Map(
      ordered.map(([key, index]) => [key, this.tiles.get(key) ?? new Tile(index, this.lattice, this.surveyor)]),
    );
    const sites: Site[] = [];
    const links: Link[] = [];
    for (const [key, tile] of this.tiles) {
      sites.push(...tile.sites);
      links.push(...tile.links);
      for (let axis = 0; axis < 3; axis++) {
        const next = this.tiles.get((wanted.get(key) as Vec3).map((at, i) => at + Number(i === axis)).join());
        if (next) links.push(...tile.linksTo(next, axis));
      }
    }
    return { sites, links };
  }
}
