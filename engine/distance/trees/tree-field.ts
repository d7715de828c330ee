import { emptyBox, growBox, isEmptyBox, type Box } from '../../core/box.ts';
import { TimeSlices } from '../../core/time-slices.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3Like } from '../../core/vec3.ts';
import { MAX_COORDINATE } from '../../rays/body-space.ts';
import type { Body } from '../../world/body.ts';
import { Change } from '../../world/change.ts';
import type { ChangeList, World } from '../../world/world.ts';
import { noSurface, type ChooseGrid, type DistanceSample, type Field } from '../field.ts';
import type { GridParams } from '../grid.ts';
import { FrozenBody } from './frozen-body.ts';
import { FrozenTrees } from './frozen-trees.ts';
import { NearestTriangles } from './nearest-triangles.ts';
import { OuterSurface, take, type SurfacePoint } from './outer-surface.ts';
import { noteOf, sortedMeshOf, type BodyNote } from './sorted-mesh.ts';

/** Faces that are closer than this many voxels are taken to abut, as they are on the GPU. */
const FLUSH = 0.01;
/** Within this many voxels of a surface, the direction to it is mostly rounding. */
const ON_SURFACE = 5e-4;
/** Reading the clock costs more than most steps of a search. */
const STEPS_A_READING = 16;

const hasSurface = ({ node, flags, geometry, bounds }: Body): boolean =>
  node.shown &&
  flags.visible &&
  (geometry.kind !== 'mesh' || geometry.primitives.some(({ mode }) => mode === 'triangles')) &&
  bounds.every((side) => Math.abs(side) < MAX_COORDINATE);

function isInGrid({ origin, voxelSize, dimensions }: GridParams, point: Vec3Like): boolean {
  return origin.every((low, axis) => {
    const half = dimensions[axis] / 2;
    return Math.abs((point[axis] - low) / voxelSize - half) <= half + 1e-4;
  });
}

/** A distance field with no samples: each query searches a copy of the scene's triangles, on the CPU. */
export class TreeField implements Field {
  grid: GridParams | null = null;

  readonly #trees = new FrozenTrees();
  readonly #triangles = new NearestTriangles(this.#trees);
  #outer = new OuterSurface(this.#trees, 0);
  readonly #changes: ChangeList;
  /** What builds have read of the world and not yet put in the trees; `null` for a body that has no surface. */
  readonly #notes = new Map<Body, BodyNote | null>();
  #lastTurn: Promise<unknown> = Promise.resolve();
  #disposed = false;

  constructor(private readonly world: World) {
    this.#changes = world.watch();
  }

  async build(chooseGrid: ChooseGrid, signal: AbortSignal): Promise<GridParams | null> {
    const box = this.#readWorld();
    const grid = chooseGrid(isEmptyBox(box) ? null : box);
    const copies = new Map<Body, FrozenBody | null>();
    const slices = new TimeSlices();
    for (const [body, note] of this.#notes) {
      copies.set(body, note && new FrozenBody(...(await sortedMeshOf(note, slices, signal))));
      if (slices.due) await slices.next();
      signal.throwIfAborted();
      if (this.#disposed) return null;
    }
    const publish = async (): Promise<void> => {
      signal.throwIfAborted();
      if (this.#disposed) return;
      this.#notes.clear();
      await this.#trees.replace(copies);
      this.#outer = new OuterSurface(this.#trees, FLUSH * (grid?.voxelSize ?? 0));
      this.grid = grid;
    };
    await this.#trees.withBlases(copies.values(), () => this.#inTurn(publish));
    return grid;
  }

  /** A long list takes many short turns, so that other queries and builds get theirs. */
  async sample(points: readonly Vec3Like[]): Promise<DistanceSample[]> {
    const samples: DistanceSample[] = [];
    const slices = new TimeSlices();
    const turn = async (): Promise<void> => {
      let [steps, paused] = [0, false];
      do {
        this.#checkAlive();
        const search = this.#measure(points[samples.length]);
        let step;
        while (!(step = search.next()).done) {
          if (++steps % STEPS_A_READING || !slices.due) continue;
          await slices.next();
          this.#checkAlive();
          paused = true;
        }
        samples.push(step.value);
      } while (samples.length < points.length && !paused && !slices.due);
    };
    while (samples.length < points.length) {
      if (slices.due) await slices.next();
      await this.#inTurn(turn);
    }
    return samples;
  }

  dispose(): void {
    this.#disposed = true;
    this.world.unwatch(this.#changes);
    this.#trees.dispose();
  }

  /** Notes the bodies that have changed, and returns the box around all that have a surface. */
  #readWorld(): Box {
    const { world } = this;
    const { bodies, lights } = this.#changes;
    for (const [body, change] of bodies) {
      if (!(change & ~(Change.Look | Change.Acoustics))) continue;
      this.#notes.set(body, world.has(body) && hasSurface(body) ? noteOf(body) : null);
    }
    bodies.clear();
    lights.clear();
    const box = emptyBox();
    for (const body of world.bodies) if (hasSurface(body)) growBox(box, body.bounds);
    return box;
  }

  /** The trees must not change under a search, and one search runs at a time. */
  #inTurn(work: () => Promise<void>): Promise<void> {
    const turn = this.#lastTurn.then(work);
    this.#lastTurn = turn.catch(() => undefined);
    return turn;
  }

  #checkAlive(): void {
    if (this.#disposed) throw new Error('the distance field was destroyed');
  }

  *#measure(point: Vec3Like): Generator<void, DistanceSample> {
    const { grid } = this;
    if (!grid) return noSurface();
    const [triangles, outer] = [this.#triangles, this.#outer];
    const best: SurfacePoint = { distance: Infinity, point: [0, 0, 0], normal: [0, 1, 0] };
    let inside = this.#trees.isInside(point);
    if (!inside) {
      triangles.begin(point, false);
      if (!(yield* triangles.next(Infinity))) return noSurface();
      inside = triangles.distance < outer.flush / 2 && outer.isInJoint(point);
      if (!inside) take(best, triangles.distance, triangles.nearest, triangles.triangle.normal);
    }
    if (inside) yield* outer.findNearest(best, point, triangles);

    const { normal } = best;
    const distance = inside ? -best.distance : best.distance;
    if (best.distance > ON_SURFACE * grid.voxelSize)
      vec3.scale(normal, vec3.subtract(normal, point, best.point), 1 / distance);
    return { distance, normal, inGrid: isInGrid(grid, point) };
  }
}
