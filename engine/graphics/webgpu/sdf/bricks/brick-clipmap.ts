import { emptyBox, isEmptyBox, type Box } from '../../../../core/box.ts';
import { clamp } from '../../../../core/scalar.ts';
import { warnOnce } from '../../../../core/warn-once.ts';
import type { GpuMemory } from '../../device/memory.ts';
import type { Body } from '../../../../world/body.ts';
import type { InstanceSdfs } from '../instances/instance-sdfs.ts';
import type { BuildFrame, InstanceStore } from '../instance-store.ts';
import { Cascade, WINDOW_SLACK } from './cascade.ts';
import { FillPass } from './fill-pass.ts';
import { CELL_VOXELS, MAX_BRICK_CASCADES, WINDOW_BLOCKS, WINDOW_CELLS } from './layout.ts';
import { Members } from './members.ts';
import { BrickPool } from './pool.ts';
import { BlockQueue } from './queue.ts';
import { RayBindings } from './ray-bindings.ts';
import { Survey } from './survey.ts';

export interface BrickLimits {
  /** Bricks in the pool, at 2 kB each. */
  readonly capacity: number;
  /** Bricks filled in a frame, each counted once for every instance in it. A frame finishes the block that it is on. */
  readonly budget: number;
}

const DEFAULT_LIMITS: BrickLimits = { capacity: 32768, budget: 768 };
/** While rays cannot use it, the budget is this much larger. */
const HURRY = 6;
/** Tests of an instance against a box, on the CPU, that count as much as one brick. */
const TESTS_A_BRICK = 8;
const NARROWEST_WINDOW = 5;
/** The voxels across a scene that one window is sure to cover. */
const COVERED_VOXELS = (WINDOW_CELLS - 2 * WINDOW_SLACK) * CELL_VOXELS - 2;

/** The scene's SDF as a clipmap of sparse bricks, in cascades around the eye. march.wgsl traces it. */
export class BrickClipmap implements InstanceStore {
  /** The box around all instances. Set it before each `update`. */
  sceneBounds: Readonly<Box> = emptyBox();
  usable = false;

  private readonly members: Members;
  private readonly pool: BrickPool;
  private readonly fill: FillPass;
  private readonly survey: Survey;
  private readonly bindings: RayBindings;
  private readonly queue = new BlockQueue();
  private readonly budget: number;
  /** The finest cascade comes first. */
  private readonly cascades: Cascade[] = [];
  /** While it is not usable, the last turn in the queue that it waits for. */
  private awaited: number | null = null;
  /** How a full pool has been met: the blocks along the side of all windows but the last, and the fewest cascades. */
  private side = WINDOW_BLOCKS;
  private leastCascades = 1;
  /** The bricks in use once that had been done. */
  private crowd = 0;
  private readonly warnOnce: ReturnType<typeof warnOnce>;
  private filledSoFar = 0;

  constructor(
    memory: GpuMemory,
    private readonly sdfs: InstanceSdfs,
    warn: (message: string) => void,
    limits: Partial<BrickLimits> = {},
  ) {
    this.warnOnce = warnOnce(warn);
    const { capacity, budget } = { ...DEFAULT_LIMITS, ...limits };
    this.budget = budget;
    this.members = new Members(sdfs);
    this.pool = new BrickPool(memory, capacity);
    this.fill = new FillPass(memory, sdfs);
    this.survey = new Survey(sdfs, this.pool, this.fill);
    this.bindings = new RayBindings(memory, this.pool.texture);
  }

  /** The entries for `BRICK_BINDINGS`. It is the same array until one is replaced. */
  get entries(): GPUBindGroupEntry[] {
    return this.bindings.entries;
  }

  /** Not while it waits for an SDF, which may have failed for good. */
  get busy(): boolean {
    return this.sdfs.usable && (!this.usable || Boolean(this.queue.next));
  }

  get stats(): Record<'bricks' | 'filled' | 'filledSoFar' | 'capacity' | 'cascades' | 'bytes', number> {
    const { pool, fill, filledSoFar } = this;
    const bytes = pool.bytes + fill.bytes + this.bindings.bytes;
    const cascades = this.cascades.length;
    return { bricks: pool.used, filled: fill.bricks, filledSoFar, capacity: pool.capacity, cascades, bytes };
  }

  set(slot: number, body: Body): void {
    this.members.set(slot, body);
  }

  delete(slot: number): void {
    this.members.delete(slot);
  }

  update(frame: BuildFrame): boolean {
    const { cascades, survey, pool, fill } = this;
    if (cascades[0]?.voxel !== frame.voxel) this.restart();
    // SDFs come one by one, and filling for each would do the same bricks over and over.
    if (!this.sdfs.usable) this.suspend();
    survey.changed = false;
    fill.begin(frame.origin);
    this.takeChanges();
    this.arrange(frame);
    if (this.sdfs.usable) this.work(frame);
    pool.fit();
    fill.encode(frame, pool.texture);
    this.filledSoFar += fill.bricks;
    this.bindings.write(cascades, this.side, this.sceneBounds, frame.origin, pool.texture);
    return survey.changed;
  }

  settled(): Promise<unknown> {
    return Promise.resolve();
  }

  dispose(): void {
    this.pool.dispose();
    this.fill.dispose();
    this.bindings.dispose();
  }

  private restart(): void {
    for (const cascade of this.cascades.splice(0)) cascade.dispose();
    this.pool.fit();
    this.relax();
    this.suspend();
  }

  private suspend(): void {
    this.usable = false;
    this.awaited = null;
  }

  private relax(): void {
    [this.side, this.leastCascades, this.crowd] = [WINDOW_BLOCKS, 1, 0];
  }

  private takeChanges(): void {
    const { gone, come } = this.members.takeChanges();
    for (const cascade of [...this.cascades].reverse()) {
      for (const member of gone) cascade.remove(member);
      for (const member of come) cascade.add(member);
    }
  }

  /** The coarsest joins the queue first, since rays fall back on it. */
  private arrange({ eye, voxel }: BuildFrame): void {
    const { cascades, sceneBounds: bounds } = this;
    const longest = isEmptyBox(bounds) ? 0 : Math.max(...[0, 1, 2].map((axis) => bounds[axis + 3] - bounds[axis]));
    const countFor = (size: number): number =>
      clamp(1 + Math.ceil(Math.log2(size / (COVERED_VOXELS * voxel))), this.leastCascades, MAX_BRICK_CASCADES);
    // One that is no longer needed stays until the scene is well within the next.
    const count = clamp(cascades.length, countFor(longest), countFor(1.3 * longest));
    for (const cascade of cascades.splice(count)) cascade.dispose();
    for (let i = count - 1; i >= 0; i--) {
      cascades[i] ??= new Cascade(voxel * 2 ** i, this.pool, this.queue);
      const side = i === count - 1 ? WINDOW_BLOCKS : this.side;
      if (cascades[i].follow(eye, bounds, side, this.members.bySlot.values())) this.survey.changed = true;
    }
  }

  private work(frame: BuildFrame): void {
    const { queue, survey, fill, pool } = this;
    const budget = this.budget * (this.usable ? 1 : HURRY);
    this.awaited ??= queue.lastTurn;
    survey.tests = 0;
    survey.starved = false;
    for (let block; (block = queue.next) && Math.max(fill.members, survey.tests / TESTS_A_BRICK) < budget;) {
      survey.run(block);
      if (survey.starved && this.makeRoom()) {
        block.cascade.markDue(block);
        this.arrange(frame);
        if (!this.usable) this.awaited = queue.lastTurn;
        // Bricks of this frame's jobs may have been given back, and no two jobs may fill the same one.
        return;
      }
      queue.delete(block);
    }
    this.usable ||= (queue.next?.turn ?? Infinity) > this.awaited;
    if (queue.next || (this.side === WINDOW_BLOCKS && this.leastCascades === 1)) return;
    this.crowd = Math.max(this.crowd, pool.used);
    if (pool.used < this.crowd / 4) {
      this.relax();
      this.arrange(frame);
    }
  }

  /** Draws the finer windows in, so that detail is lost at a distance. Returns false if nothing more can be done. */
  private makeRoom(): boolean {
    const { cascades, pool } = this;
    this.warnOnce(`has used all ${pool.capacity} bricks, so distant things bounce light coarsely.`);
    this.crowd = 0;
    const canNarrow = this.side > NARROWEST_WINDOW;
    const isCoarsestLarge = cascades[cascades.length - 1].bricks > pool.capacity / (canNarrow ? 3 : 16);
    const canAdd = isCoarsestLarge && cascades.length < MAX_BRICK_CASCADES;
    if (canAdd) {
      this.leastCascades = cascades.length + 1;
      // What the last window gives up is in no cascade until the new one is filled.
      this.suspend();
    }
    if (canNarrow) this.side -= 2;
    return canAdd || canNarrow;
  }
}
