import type { Box } from '../../../core/box.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import { TILE, type Lattice } from './lattice.ts';
import type { Visibility } from './visibility.ts';
import { createSite, type Link, type Site } from './site.ts';
import type { Surveyor } from './survey.ts';

/** A block has this many cells along each edge, and no patch is larger than a block. */
const BLOCK = 4;
const STRIDES = [1, TILE, TILE * TILE];
const CELLS = TILE ** 3;
/** Clearances are stored in a byte, as this many steps to a cell. */
const STEPS = 32;
const NO_PATCH = -1;

const coordinate = (cell: number, axis: number): number => (cell >> (4 * axis)) & (TILE - 1);

/** The cells of a block, from its middle outwards. */
const BLOCK_CELLS = ((): number[] => {
  const offCenter = (cell: number): number => Math.hypot(...[0, 1, 2].map((axis) => coordinate(cell, axis) - 1.5));
  const cells = Array.from({ length: CELLS }, (_, cell) => cell);
  return cells
    .filter((cell) => [0, 1, 2].every((axis) => coordinate(cell, axis) < BLOCK))
    .sort((a, b) => offCenter(a) - offCenter(b));
})();

/**
 * The air in one tile, as patches and the links between them. One ray along each row of cells finds what parts them.
 */
export class Tile {
  readonly box: Box;
  readonly sites: Site[] = [];
  readonly links: Link[] = [];

  /** Each cell has a bit for each axis along which a surface parts it from the next. */
  private readonly parted = new Uint8Array(CELLS);
  private readonly clearances = new Uint8Array(CELLS).fill(BLOCK * STEPS);
  private readonly patchOf = new Int16Array(CELLS).fill(NO_PATCH);
  private readonly patches: (Site | null)[] = [];
  private readonly borders: ({ next: WeakRef<Tile>; links: Link[] } | undefined)[] = [];
  private readonly cell: number;

  constructor(index: Readonly<Vec3>, lattice: Lattice, surveyor: Surveyor) {
    this.box = lattice.boxOf(index);
    this.cell = lattice.cell;
    for (let axis = 0; axis < 3; axis++) this.scan(axis, surveyor.sight);
    for (let z = 0; z < TILE; z += BLOCK) {
      for (let y = 0; y < TILE; y += BLOCK) {
        for (let x = 0; x < TILE; x += BLOCK) this.divide(x + y * STRIDES[1] + z * STRIDES[2], surveyor);
      }
    }
    this.links = this.link(this, [0, 1, 2]);
  }

  /** Gives the links to the next tile along an axis. */
  linksTo(next: Tile, axis: number): Link[] {
    let border = this.borders[axis];
    if (border?.next.deref() !== next) {
      border = this.borders[axis] = { next: new WeakRef(next), links: this.link(next, [axis]) };
    }
    return border.links;
  }

  private pointOf(cell: number): Vec3 {
    const { box, cell: size } = this;
    return [
      box[0] + (coordinate(cell, 0) + 0.5) * size,
      box[1] + (coordinate(cell, 1) + 0.5) * size,
      box[2] + (coordinate(cell, 2) + 0.5) * size,
    ];
  }

  private scan(axis: number, sight: Visibility): void {
    const { clearances, parted } = this;
    const direction: Vec3 = [0, 0, 0];
    direction[axis] = this.cell;
    for (let row = 0; row < TILE * TILE; row++) {
      const first = (row % TILE) * STRIDES[(axis + 1) % 3] + Math.floor(row / TILE) * STRIDES[(axis + 2) % 3];
      const origin = this.pointOf(first);
      origin[axis] -= BLOCK * this.cell;
      const count = sight.cross(origin, direction, TILE + 2 * BLOCK);
      for (let i = 0; i < count; i++) {
        const at = sight.hits[i].distance - BLOCK;
        const before = Math.floor(at);
        if (before >= 0 && before < TILE) parted[first + before * STRIDES[axis]] |= 1 << axis;
        for (let step = Math.max(0, before - BLOCK + 1); step <= before + BLOCK && step < TILE; step++) {
          const cell = first + step * STRIDES[axis];
          clearances[cell] = Math.min(clearances[cell], Math.abs(step - at) * STEPS);
        }
      }
    }
  }

  /** Cuts a block into patches, each seen whole from its clearest cell. */
  private divide(corner: number, surveyor: Surveyor): void {
    const { clearances, patchOf } = this;
    for (;;) {
      let seed = -1;
      for (const offset of BLOCK_CELLS) {
        const cell = corner + offset;
        if (patchOf[cell] === NO_PATCH && (seed < 0 || clearances[cell] > clearances[seed])) seed = cell;
      }
      if (seed < 0) return;
      const point = this.pointOf(seed);
      const survey = surveyor.survey(point);
      const site = survey && createSite(point, survey);
      const cells = this.flood(seed, this.patches.push(site) - 1);
      if (site) this.sites.push(site);
      if (this.isPlain(cells)) continue;
      for (const cell of cells)
        if (cell !== seed && !surveyor.sight.sees(point, this.pointOf(cell))) patchOf[cell] = NO_PATCH;
    }
  }

  private flood(seed: number, patch: number): number[] {
    const { parted, patchOf } = this;
    const cells = [seed];
    patchOf[seed] = patch;
    for (let i = 0; i < cells.length; i++) {
      const cell = cells[i];
      for (let axis = 0; axis < 3; axis++) {
        const place = coordinate(cell, axis) % BLOCK;
        const next = cell + STRIDES[axis];
        const previous = cell - STRIDES[axis];
        if (place < BLOCK - 1 && patchOf[next] === NO_PATCH && !(parted[cell] & (1 << axis))) {
          patchOf[next] = patch;
          cells.push(next);
        }
        if (place && patchOf[previous] === NO_PATCH && !(parted[previous] & (1 << axis))) {
          patchOf[previous] = patch;
          cells.push(previous);
        }
      }
    }
    return cells;
  }

  /** Whether cells fill a box with no surface between them, so that they see each other without asking. */
  private isPlain(cells: number[]): boolean {
    let volume = 1;
    for (let axis = 0; axis < 3; axis++) {
      let low = TILE;
      let high = 0;
      let firstParted = TILE;
      for (const cell of cells) {
        const at = coordinate(cell, axis);
        low = Math.min(low, at);
        high = Math.max(high, at);
        if (this.parted[cell] & (1 << axis)) firstParted = Math.min(firstParted, at);
      }
      if (firstParted < high) return false;
      volume *= high - low + 1;
    }
    return volume === cells.length;
  }

  /** Finds the links within this tile, or across its far side to another. */
  private link(other: Tile, axes: number[]): Link[] {
    const best = new Map<number, { from: number; to: number; score: number }>();
    for (const axis of axes) {
      const step = STRIDES[axis] * (other === this ? 1 : 1 - TILE);
      for (let from = 0; from < CELLS; from++) {
        if ((coordinate(from, axis) === TILE - 1) === (other === this) || this.parted[from] & (1 << axis)) continue;
        const to = from + step;
        const a = this.patchOf[from];
        const b = other.patchOf[to];
        if ((a === b && other === this) || !this.patches[a] || !other.patches[b]) continue;
        const score = Math.min(this.clearances[from], other.clearances[to]);
        const key = a * CELLS + b;
        if (score > (best.get(key)?.score ?? -1)) best.set(key, { from, to, score });
      }
    }
    return Array.from(best.values(), ({ from, to, score }) => ({
      a: this.patches[this.patchOf[from]] as Site,
      b: other.patches[other.patchOf[to]] as Site,
      from: this.pointOf(from),
      to: other.pointOf(to),
      clearance: (score / STEPS) * this.cell,
    }));
  }
}
