import type { Manifold, ManifoldToplevel, Mat4 } from 'manifold-3d/manifold';
import * as vec3 from '../core/vec3.ts';
import type { Vec3 } from '../core/vec3.ts';
import { meshOfParts } from '../world/mesh.ts';
import { cellsOf } from './cells.ts';
import { flushFaces } from './flush.ts';
import { planGrowth, SHIFTED_REACH, type Growth } from './growth.ts';
import { mend, trianglesOf, type Vertex } from './mend.ts';
import { partOf } from './parts.ts';
import { grown, nudgeFor, place, type Placement } from './placement.ts';
import type { Recipe, Solid, Step } from './recipe.ts';
import { snap, STEP_REACH } from './snap.ts';
import { unitSolid } from './unit-solid.ts';

const BOOLEANS = { add: 'union', subtract: 'difference', intersect: 'intersection' } as const;

/** In metres. An origin on this grid leaves round coordinates round. */
const ORIGIN_GRID = 16;
const onGrid = (value: number): number => Math.round(value / ORIGIN_GRID) * ORIGIN_GRID + 0;

interface Source {
  readonly piece: number;
  /** Whether its faces look into it, as those of a hole do. */
  readonly inward: boolean;
  readonly placement: Placement;
  readonly corners: Vertex[];
}

class Carving {
  private readonly held: Manifold[] = [];
  private readonly placements: (Placement | null)[];
  /** The pieces, by the original ID that Manifold gives each. */
  private readonly sources = new Map<number, Source>();
  private readonly origin: Vec3;
  private readonly nudge: number;
  private readonly mostGrowth: number;
  private readonly growth: Growth;

  constructor(
    private readonly kernel: ManifoldToplevel,
    private readonly recipe: Recipe,
  ) {
    this.placements = recipe.pieces.map(place);
    const placed = this.placements.filter((placement) => placement !== null);
    this.origin = vec3.clone(placed[0]?.matrix.slice(12).map(onGrid) ?? [0, 0, 0]);
    this.nudge = nudgeFor(placed, this.origin);
    this.mostGrowth = this.nudge * this.placements.length;
    this.growth = planGrowth(recipe.steps, () => flushFaces(this.placements, this.origin, 2 * this.mostGrowth));
  }

  solid(): Solid {
    const { shifts } = this.growth;
    const rough = shifts.reduce(
      (solid, shift) => this.erode(solid, vec3.scale([0, 0, 0], shift, this.mostGrowth)),
      this.combine(this.recipe.steps, false),
    );
    const growth = this.mostGrowth * (shifts.length ? SHIFTED_REACH : 1);
    const whole = this.hold(rough.warpBatch((positions) => snap(positions, growth)));
    const { min, max } = whole.boundingBox();
    const middle = min.map((low, axis) => (whole.isEmpty() ? 0 : onGrid((low + max[axis]) / 2)));
    const mesh = this.hold(whole.translate(-middle[0], -middle[1], -middle[2])).getMesh();
    for (const { source, corners } of mend(trianglesOf(mesh), STEP_REACH * growth)) {
      this.sources.get(source)?.corners.push(...corners);
    }
    const sources = [...this.sources.values()].filter(({ corners }) => corners.length);
    const origin = vec3.addScaled([0, 0, 0], this.origin, middle, 1);
    const parts = sources.map(({ corners, placement, inward }) => partOf(corners, placement, origin, inward));
    return {
      mesh: { ...meshOfParts(parts), closed: true },
      sources: sources.map(({ piece }) => piece),
      origin,
      cells: cellsOf(this.recipe, origin),
    };
  }

  free(): void {
    for (const manifold of this.held) manifold.delete();
  }

  private hold(manifold: Manifold): Manifold {
    this.held.push(manifold);
    return manifold;
  }

  private nothing(): Manifold {
    return this.hold(this.kernel.Manifold.union([]));
  }

  private erode(solid: Manifold, [x, y, z]: Vec3): Manifold {
    const copies = [solid.translate(x, y, z), solid.translate(-x, -y, -z)];
    const shared = this.hold(this.kernel.Manifold.intersection(copies));
    // They are as large as the solid, so Manifold must be free to drop them once it has used them.
    for (const copy of copies) copy.delete();
    return shared;
  }

  private combine(steps: readonly Step[], inward: boolean): Manifold {
    let result = this.nothing();
    let run: Manifold[] = [];
    steps.forEach(({ operation, operand }, i) => {
      const turned = inward !== (operation === 'subtract');
      run.push(typeof operand === 'number' ? this.piece(operand, turned) : this.combine(operand, turned));
      if (steps[i + 1]?.operation === operation) return;
      // Manifold orders a run of one operation by size, which is much faster than one at a time.
      result = this.hold(this.kernel.Manifold[BOOLEANS[operation]]([result, ...run]));
      run = [];
    });
    return result;
  }

  private piece(piece: number, inward: boolean): Manifold {
    const placement = this.placements[piece];
    if (!placement) return this.nothing();
    const { Manifold, Mesh } = this.kernel;
    const id = Manifold.reserveIDs(1);
    this.sources.set(id, { piece, inward, placement, corners: [] });
    const unit = this.hold(
      new Manifold(new Mesh({ ...unitSolid(placement.primitive), runOriginalID: Uint32Array.of(id) })),
    );
    // Manifold would give 32-bit input a coarse tolerance, which would undo the growth between one operation and the next.
    const exact = this.hold(unit.setTolerance(0));
    return this.hold(exact.transform(grown(placement, this.growth.hairs[piece] * this.nudge, this.origin) as Mat4));
  }
}

/** Follows a recipe on this thread. */
export function carve(kernel: ManifoldToplevel, recipe: Recipe): Solid {
  const carving = new Carving(kernel, recipe);
  try {
    return carving.solid();
  } finally {
    carving.free();
  }
}
