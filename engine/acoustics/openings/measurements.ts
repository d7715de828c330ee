import { boxRadius, type Box } from '../../core/box.ts';
import { boxesMeet } from '../../core/box-queries.ts';
import { identityOf } from '../../core/identity.ts';
import type { RayScene } from '../../rays/ray-scene.ts';
import type { Body } from '../../world/body.ts';
import { Change } from '../../world/change.ts';
import type { ChangeList, World } from '../../world/world.ts';
import { WallProbe } from '../direct/wall-probe.ts';

/** A body of a smaller radius than this, in metres, is no part of a wall once it has moved twice. */
const PORTABLE = 1.5;
/** The latest so many changes are remembered. */
const MOVES = 64;

/** A body that has changed, and where it is now. It is named by number, so that one that has left is let go. */
export interface Move {
  body: number;
  owner: number;
  leaf: boolean;
  readonly bounds: Box;
}

interface Measurement {
  readonly value: unknown;
  readonly bounds: Readonly<Box>;
  /** A body of a smaller radius changes nothing by coming into the bounds. */
  readonly least: number;
  readonly met: Set<Body>;
  used: boolean;
}

/** Keeps what rays have measured of the walls, until a body that matters to it changes. */
export class Measurements {
  /** Rises whenever one is dropped. */
  revision = 0;
  /** How many changes there have been to bodies. */
  moveCount = 0;

  private readonly moves: Move[] = [];
  private readonly kept = new Map<string, Measurement>();
  private readonly timesMoved = new WeakMap<Body, number>();
  private leaves: ReadonlySet<Body> = new Set();
  private hadBodies: boolean;
  private readonly changes: ChangeList;
  private readonly stopListening: () => void;

  constructor(
    private readonly world: World,
    readonly rays: () => RayScene,
  ) {
    this.hadBodies = this.hasBodies;
    this.changes = world.watch();
    this.read();
    // Read even while all is silent, or the list would keep every body that has left.
    let queued = false;
    this.stopListening = world.changed.listen(() => {
      if (queued) return;
      queued = true;
      queueMicrotask(() => {
        queued = false;
        this.read();
      });
    });
  }

  get hasBodies(): boolean {
    return this.world.bodies.size > 0;
  }

  isLeaf(body: Body): boolean {
    return this.leaves.has(body);
  }

  /** `undefined` for a change that is too old to be remembered. */
  moveAt(index: number): Move | undefined {
    return index >= this.moveCount - MOVES ? this.moves[index % MOVES] : undefined;
  }

  /** `measure` is given rays that meet only walls, and `bounds` must hold all that they could come to meet. */
  get<T>(key: string, bounds: Readonly<Box>, least: number, measure: (probe: WallProbe) => T): T {
    let found = this.kept.get(key);
    if (!found) {
      const met = new Set<Body>();
      const value = measure(new WallProbe(this.rays(), (body) => this.isWall(body), met));
      this.kept.set(key, (found = { value, bounds, least, met, used: true }));
    }
    found.used = true;
    return found.value as T;
  }

  /** Drops those that have not been asked for since the last call. */
  sweep(): void {
    for (const [key, measurement] of this.kept) {
      if (!measurement.used) this.kept.delete(key);
      measurement.used = false;
    }
  }

  setLeaves(leaves: ReadonlySet<Body>): void {
    const before = this.leaves;
    this.leaves = leaves;
    for (const body of [...before, ...leaves]) if (before.has(body) !== leaves.has(body)) this.reconsider(body);
  }

  read(): void {
    const { bodies, lights } = this.changes;
    if (lights.size) lights.clear();
    if (!bodies.size) return;
    // Nothing is measured in an empty world, so there would be nothing to drop.
    if (this.hadBodies !== (this.hadBodies = this.hasBodies)) this.revision++;
    for (const [body, change] of bodies) {
      if (!(change & ~Change.Look) || !(body.flags.acoustics || change & Change.Flags)) continue;
      const move = (this.moves[this.moveCount++ % MOVES] ??= {
        body: 0,
        owner: 0,
        leaf: false,
        bounds: [0, 0, 0, 0, 0, 0],
      });
      move.body = identityOf(body);
      move.owner = identityOf(body.owner);
      move.leaf = this.isLeaf(body);
      for (let i = 0; i < 6; i++) move.bounds[i] = body.bounds[i];
      const onlyMoved = !(change & ~(Change.Moved | Change.Look));
      if (move.leaf) {
        if (!onlyMoved) this.revision++;
      } else if (!onlyMoved || this.isWall(body)) {
        if (onlyMoved) this.timesMoved.set(body, (this.timesMoved.get(body) ?? 0) + 1);
        this.reconsider(body);
      }
    }
    bodies.clear();
  }

  dispose(): void {
    this.stopListening();
    this.world.unwatch(this.changes);
  }

  private isWall(body: Body): boolean {
    if (body.flags.dynamic || this.isLeaf(body)) return false;
    return (this.timesMoved.get(body) ?? 0) < 2 || boxRadius(body.bounds) > PORTABLE;
  }

  private reconsider(body: Body): void {
    const radius = this.isWall(body) ? boxRadius(body.bounds) : -1;
    for (const [key, { bounds, least, met }] of this.kept) {
      if (!met.has(body) && !(radius >= least && boxesMeet(body.bounds, bounds))) continue;
      this.kept.delete(key);
      this.revision++;
    }
  }
}
