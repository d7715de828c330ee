import { messageOf } from '../../../../core/errors.ts';
import * as vec3 from '../../../../core/vec3.ts';
import type { Vec3 } from '../../../../core/vec3.ts';
import { withSecondTry } from '../../../../core/workers/death.ts';
import { WorkerPool } from '../../../../core/workers/pool.ts';
import type { GpuMemory } from '../../device/memory.ts';
import type { GpuTimer } from '../../device/timer.ts';
import { Arena } from '../../gpu-scene/bvh/arena.ts';
import { capturePages } from './capture.ts';
import { CardSet, type CardCapture, type CardSubject } from './card-set.ts';
import { PageBatch } from './page-batch.ts';
import { PAGE_WORDS } from './plan/layout.ts';
import type { CardJob, CardPlan } from './plan/plan-cards.ts';
import script from './plan/plan.worker.ts?bundle';

/** Several plans are queued, so that a worker need not wait for the page between jobs. */
const PLANS_AT_ONCE = 3;
/** The pages of a mesh that is within one slab of one tile. */
const LEAST_ROOM = 6;

let planners: WorkerPool<CardJob, CardPlan> | undefined;

/** The pages of every set of cards, in one buffer. A set is planned in a worker, and then captured over some frames. */
export class CardAtlas {
  /** Pages that have been captured, ever. */
  captured = 0;

  private readonly arena: Arena;
  private readonly bySubject = new Map<string, Set<CardSet>>();
  private readonly unplanned = new Set<CardSet>();
  private readonly planning = new Set<Promise<void>>();
  /** The sets that have been planned, each with the next page that it must capture. */
  private readonly filling = new Map<CardSet, { plan: CardPlan; next: number }>();

  /** `capacity` is in pages, of which one set may take a quarter. The sets' tables go in `words`. */
  constructor(
    private readonly memory: GpuMemory,
    private readonly words: Arena,
    readonly capacity: number,
    private readonly warn: (message: string) => void,
  ) {
    this.arena = new Arena(memory, 'pages of cards', PAGE_WORDS);
  }

  get buffer(): GPUBuffer {
    return this.arena.buffer;
  }

  get sets(): CardSet[] {
    return [...this.bySubject.values()].flatMap((sets) => [...sets]);
  }

  get busy(): boolean {
    return this.unplanned.size + this.planning.size + this.filling.size > 0;
  }

  /** The set that shows the subject so. A new one is planned if it is held by the next `update`. */
  find(subject: CardSubject, texel: Vec3, capture: CardCapture): CardSet {
    const sets = this.bySubject.get(subject.key) ?? new Set();
    for (const set of sets) if (set.capture === capture && vec3.equals(set.texel, texel)) return set;
    const set = new CardSet(subject, texel, capture);
    this.bySubject.set(subject.key, sets.add(set));
    this.unplanned.add(set);
    return set;
  }

  /** Returns any finished set of the subject, to be shown until the right one is ready. */
  standIn(subject: CardSubject): CardSet | null {
    return [...(this.bySubject.get(subject.key) ?? [])].find(({ done }) => done) ?? null;
  }

  /** Frees what nobody holds, and starts on what is new. */
  sweep(): void {
    for (const set of this.sets) if (!set.holders) this.free(set);
    this.plan();
  }

  /**
   * Gives room to the sets that have been planned, while those that are `wanted` fit: the rest are on their way out.
   * At the first that does not it returns false, or with `refusing`, leaves that one without pages and goes on.
   */
  admit(wanted: () => Iterable<CardSet>, refusing: boolean): boolean {
    let used: number | undefined;
    for (const [set, { plan }] of this.filling) {
      if (set.pages) continue;
      used ??= [...wanted()].reduce((sum, { pages }) => sum + (pages?.count ?? 0), 0);
      const count = plan.keys.length;
      const fits = used + count <= this.capacity;
      if (!fits && !refusing) return false;
      try {
        if (fits && count) {
          set.tables = this.words.allocate(plan.tables.length);
          set.pages = this.arena.allocate(count);
          used += count;
        } else this.finish(set);
      } catch (error) {
        this.fail(set, error);
      }
    }
    return true;
  }

  /** Does a frame's share. The words must have been fitted. */
  capture(timer: GpuTimer): void {
    this.arena.fit();
    if (!this.filling.size) return;
    const batch = new PageBatch();
    for (const [set, progress] of this.filling) {
      const { pages, tables } = set;
      if (!pages || !tables) break;
      const { plan } = progress;
      progress.next = batch.take(set, plan, pages.first, progress.next);
      if (progress.next < pages.count) break;
      this.words.write(
        tables.first,
        plan.tables.map((page) => page + pages.first),
      );
      set.grid = plan.grid;
      this.finish(set);
    }
    this.captured += batch.pages.length;
    if (batch.pages.length) capturePages(this.memory, timer, batch, this.buffer);
  }

  async settled(): Promise<void> {
    while (this.planning.size) await Promise.all(this.planning);
  }

  dispose(): void {
    for (const set of this.sets) this.free(set);
    this.memory.free(this.buffer);
  }

  private free(set: CardSet): void {
    const siblings = this.bySubject.get(set.subject.key);
    for (const sets of [siblings, this.unplanned, this.filling]) sets?.delete(set);
    if (!siblings?.size) this.bySubject.delete(set.subject.key);
    if (set.pages) this.arena.free(set.pages);
    if (set.tables) this.words.free(set.tables);
    set.abort.abort();
  }

  private plan(): void {
    for (const set of this.unplanned) {
      if (this.planning.size >= PLANS_AT_ONCE) return;
      this.unplanned.delete(set);
      const { subject, texel, abort } = set;
      const room = Math.max(this.capacity / 4, LEAST_ROOM);
      const work: Promise<void> = withSecondTry(() => {
        // To send a view would copy the whole of its buffer.
        const parts = subject.parts.map(({ primitive }) => ({
          positions: primitive.positions.slice(),
          indices: primitive.indices.slice(),
        }));
        const buffers = parts.flatMap(({ positions, indices }) => [positions.buffer, indices.buffer]);
        planners ??= new WorkerPool(script, { role: 'card planner', linger: 1000 });
        return planners.run({ parts, box: subject.box, texel, room }, buffers, abort.signal);
      })
        .then((plan) => void (abort.signal.aborted || this.filling.set(set, { plan, next: 0 })))
        .catch((error: unknown) => void (abort.signal.aborted || this.fail(set, error)))
        .finally(() => {
          this.planning.delete(work);
          this.plan();
        });
      this.planning.add(work);
    }
  }

  private finish(set: CardSet): void {
    set.done = true;
    this.filling.delete(set);
  }

  private fail(set: CardSet, error: unknown): void {
    this.finish(set);
    this.warn(`bounces light off a mesh in one colour, since it cannot make its cards: ${messageOf(error)}`);
  }
}
