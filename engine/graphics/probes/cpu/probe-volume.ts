import { differ } from '../../../core/differ.ts';
import { messageOf } from '../../../core/errors.ts';
import { Signal } from '../../../core/signal.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import { spareCores } from '../../../core/workers/pool.ts';
import type { World } from '../../../world/world.ts';
import { Clipmap } from '../clipmap.ts';
import { DEFAULT_GI_SETTINGS } from '../settings.ts';
import { TURN_LENGTH, type Room, type Sight } from './job.ts';
import { Lane, type SceneState } from './lane.ts';
import { LOOKS, ProbePool } from './probe-pool.ts';
import { SceneEdits } from './scene-edits.ts';
import { MOST_TRIANGLES } from './scene-feed.ts';
import type { SkyLook } from './sky-map.ts';
import type { BlockReader } from './thumbnails.ts';

/**
 * For each of `response-frames`, the rays that a probe's history is still worth: after a body has changed beside it,
 * after a source of light has changed, and after any other change.
 */
const [KEPT_BESIDE, KEPT_RELIT, KEPT] = [8, 32, 128];
/** Each worker has a copy of the scene, so another starts only while all the copies stay under this many triangles. */
const TRIANGLES_IN_ALL = 2_000_000;
/** Edits wait this many times as long as the last took to reach the tracers, which leaves those time to trace. */
const FEED_PATIENCE = 4;
/** Restored probes are added to once this share of the picture has none. */
const MOST_UNLIT = 0.03;

/** All that the probes depend on, besides the world and the settings. */
export interface Surroundings {
  readonly sight: Sight;
  readonly sky: SkyLook;
}

interface Question {
  readonly place: readonly [point: Vec3, normal: Vec3];
  resolve(irradiance: Vec3): void;
  reject(reason: unknown): void;
}

const valuesOf = ({ eye, center, right, up, near, far }: Sight): number[] => [
  ...eye,
  ...center,
  ...right,
  ...up,
  near,
  far,
];

/** A world's probes, traced on the CPU. It hands their turns to workers for as long as it is allowed rays. */
export class ProbeVolume {
  settings = DEFAULT_GI_SETTINGS;
  readonly clipmap = new Clipmap();
  pool = new ProbePool(0);
  /** The rays and the turns that have been handed out in all. */
  rays = 0;
  turns = 0;
  readonly edits: SceneEdits;
  /** Why it has stopped for good. */
  failure: { readonly reason: unknown } | null = null;
  /** The one that the camera was in at its last look. */
  room: Room | null = null;
  /** Fires when the probes would look different, or may have settled. */
  readonly changed = new Signal();
  readonly reported = new Signal<[level: 'error' | 'warning', message: string]>();

  private lanes: Lane[] = [];
  private mostLanes = spareCores();
  private isOnPage = false;
  private sight: Sight | null = null;
  private fitted: unknown[] = [];
  private looksDue = 0;
  /** Restored probes are taken on trust, but for one look that checks whether they were saved from elsewhere. */
  private restored: 'unchecked' | 'checked' | null = null;
  private allowed = 0;
  private jobs = 0;
  private working = 0;
  private editedAt = -Infinity;
  private hasWarned = false;
  private questions: Question[] = [];
  private waiting: (() => void)[] = [];
  /** Whether no probe owes a turn. It is `null` when that has to be found out again. */
  private isSettled: boolean | null = null;

  constructor(
    private readonly world: World,
    private readonly readBlocks: BlockReader,
  ) {
    this.edits = new SceneEdits(world);
  }

  /** Whether more rays would change nothing, for the scene as it was last followed. */
  get settled(): boolean {
    if (this.failure) return true;
    return this.sight !== null && !this.looksDue && !this.working && (this.isSettled ??= !this.pool.owesTurns);
  }

  /** Whether anything differs from what it last followed. */
  isBehind({ sight, sky }: Surroundings): boolean {
    return !this.failure && (this.edits.differsFrom(sky) || differ(this.fitOf(sight), this.fitted));
  }

  /** Takes in what has changed. Unless it is `prompt`, edits that are dear to follow may have to wait. */
  follow({ sight, sky }: Surroundings, prompt: boolean): void {
    const wait = FEED_PATIENCE * Math.max(0, ...this.lanes.map(({ feedTime }) => feedTime));
    const edits = prompt || performance.now() >= this.editedAt + wait ? this.edits.take(sky) : null;
    const moved = differ(this.fitOf(sight), this.fitted);
    if (!edits && !moved) return;
    const { clipmap, settings } = this;
    this.sight = sight;
    this.fitted = this.fitOf(sight);
    clipmap.fit(settings, this.edits.bounds, sight.eye);
    if (clipmap.spacing !== this.pool.spacing) this.pool = new ProbePool(clipmap.spacing);
    this.pool.table.moveTo(clipmap.windows);
    if (edits) this.editedAt = performance.now();
    if (edits?.sources || edits?.bodies) {
      this.pool.outdate(settings.responseFrames * (edits.sources ? KEPT_RELIT : KEPT));
      this.pool.reshape(edits.boxes, settings.responseFrames * KEPT_BESIDE);
    }
    if (moved || edits?.surfaces || this.restored) this.lookAgain();
    this.isSettled = null;
    this.changed.emit();
  }

  /** Lets it trace this many rays more, in place of any that are left. */
  allow(rays: number): void {
    this.allowed = rays;
    this.handOut();
  }

  /** Resolves when it has used up its rays, or has no use for them. */
  async idle(): Promise<void> {
    if (this.lanes.some(({ busy }) => busy) || this.working)
      await new Promise<void>((resolve) => this.waiting.push(resolve));
  }

  /** The light on a surface, by paths of its own. Call `follow` first. */
  irradianceAt(point: Vec3, normal: Vec3): Promise<Vec3> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure.reason);
      this.questions.push({ place: [point, normal], resolve, reject });
      this.handOut();
    });
  }

  /** Has the probes that are not in view settle as if they were about to be, or no longer. */
  setThorough(thorough: boolean): void {
    this.pool.thorough = thorough;
    this.isSettled = null;
  }

  /** Puts a pool of settled probes in place of its own. */
  adopt(pool: ProbePool, surroundings: Surroundings, isOutdated: boolean): void {
    this.follow(surroundings, true);
    this.clipmap.spacing = pool.spacing;
    this.clipmap.fit({ ...this.settings, spacing: pool.spacing }, this.edits.bounds, surroundings.sight.eye);
    pool.table.moveTo(this.clipmap.windows);
    this.pool = pool;
    this.looksDue = 0;
    this.restored = 'unchecked';
    this.isSettled = null;
    if (!isOutdated) return;
    pool.outdate(this.settings.responseFrames * KEPT);
    pool.needsSurvey.fill(1);
    this.lookAgain();
  }

  dispose(): void {
    this.stop(new Error('it was turned off before it could answer'));
    this.edits.dispose();
  }

  private fitOf(sight: Sight): unknown[] {
    return [...valuesOf(sight), this.settings.spacing, this.settings.cascades];
  }

  private lookAgain(): void {
    this.looksDue = LOOKS;
    this.restored = null;
  }

  /** Gives a job to each lane that is free. A new lane starts only for probes that are left waiting. */
  private handOut(): void {
    const { state } = this.edits;
    for (let i = 0; state && !this.failure && i < this.mostLanes; i++) {
      if (i === this.lanes.length) {
        const copy = this.lanes[0]?.feed?.triangles ?? 0;
        if (i && (!this.allowed || (i + 1) * copy > TRIANGLES_IN_ALL || !this.pool.owesTurns)) break;
        this.lanes.push(new Lane(this.world, this.readBlocks));
      }
      if (!this.lanes[i].busy && !this.start(this.lanes[i], state, i === 0)) break;
    }
    if (!this.working && !this.lanes.some(({ busy }) => busy)) for (const resolve of this.waiting.splice(0)) resolve();
  }

  /** Returns false if there is nothing for it to do. Only the `first` looks, so a moving camera wakes no other worker. */
  private start(lane: Lane, state: SceneState, first: boolean): boolean {
    const { pool, sight } = this;
    const checks = first && this.allowed > 0 && this.restored === 'unchecked';
    const looks = first && this.allowed > 0 && this.looksDue > 0;
    const { turns, guides, rays, cost } = pool.choose(this.isSettled ? 0 : lane.jobCost, this.allowed);
    const questions = this.questions.splice(0, 1);
    if (!rays && !looks && !checks && !questions.length) return false;
    const findsRoom = checks || this.looksDue === LOOKS;
    if (looks) this.looksDue--;
    if (checks) this.restored = 'checked';
    this.allowed -= rays;
    this.rays += rays;
    this.turns += turns.length / TURN_LENGTH;
    const { epoch } = pool;
    const { windows } = pool.table;
    const look = sight && (looks || checks) ? { ...sight, index: pool.looks % 1024, findsRoom } : null;
    const job = { windows, epoch, seed: ++this.jobs, leastGlow: state.leastGlow, look, turns, guides };
    const works = Number(rays > 0 || looks);
    lane.busy = true;
    this.working += works;
    void lane
      .run(state, pool, { ...job, questions: questions.map(({ place }) => place) }, cost)
      .then(
        (result) => {
          questions.forEach(({ resolve }, i) => resolve(result.answers[i]));
          if (looks) pool.looks++;
          if (result.room !== undefined) this.room = result.room;
          if (checks && result.unlit > MOST_UNLIT && pool === this.pool) this.lookAgain();
          pool.finish(turns, epoch, result);
          if (!checks) pool.want(result.wanted, windows);
          if (lane.feed?.overflowed) this.warnOfOverflow();
        },
        (error: unknown) => {
          pool.cancel(turns);
          this.questions.unshift(...questions);
          if (looks) this.lookAgain();
          return this.fallBack(lane, error);
        },
      )
      .then(() => {
        lane.busy = false;
        this.working -= works;
        if (works) this.isSettled = null;
        this.handOut();
        if (works || this.failure || (checks && (this.room || this.looksDue))) this.changed.emit();
      });
    return true;
  }

  private warnOfOverflow(): void {
    const limit = MOST_TRIANGLES.toLocaleString('en');
    if (!this.hasWarned)
      this.reported.emit('warning', `leaves out some bodies: without WebGPU it traces at most ${limit} triangles.`);
    this.hasWarned = true;
  }

  /** A page's policy may forbid workers, and they may keep dying. The page's thread then traces, a little at a time. */
  private async fallBack(failed: Lane, error: unknown): Promise<void> {
    if (this.failure) return this.stop(this.failure.reason);
    // The other workers fail too as they are ended, and one that is being fed does so later.
    if (!this.lanes.includes(failed)) return;
    try {
      if (this.isOnPage) throw error;
      this.mostLanes = 0;
      for (const lane of this.lanes.splice(0)) lane.dispose();
      this.working++;
      const { Tracer } = await import('./tracer.ts').finally(() => this.working--);
      if (this.failure) return;
      this.lanes = [new Lane(this.world, this.readBlocks, new Tracer())];
      this.isOnPage = true;
      this.mostLanes = 1;
      this.reported.emit('warning', `traces on the page's thread, which is slow: ${messageOf(error)}.`);
    } catch (reason) {
      this.stop(reason);
      this.reported.emit('error', `cannot trace its light: ${messageOf(reason)}.`);
    }
  }

  private stop(reason: unknown): void {
    this.failure ??= { reason };
    for (const lane of this.lanes.splice(0)) lane.dispose();
    for (const { reject } of this.questions.splice(0)) reject(this.failure.reason);
  }
}
