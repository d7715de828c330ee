import { messageOf } from '../../../core/errors.ts';
import { Signal } from '../../../core/signal.ts';
import { warnOnce } from '../../../core/warn-once.ts';
import type { GpuMemory } from '../device/memory.ts';
import type { World } from '../../../world/world.ts';
import type { SdfTracer } from './sdf/sdf-tracer.ts';
import type { GiSettings } from '../../probes/settings.ts';
import { TracerTrial, type Need } from './tracer-trial.ts';
import type { Tracer, TracerFrame, TracerName } from './tracer.ts';
import { primitivesOf, BvhRoom } from './bvh-room.ts';
import { TriangleTracer } from './triangles/triangle-tracer.ts';

/** The triangles are kept for this many frames after the SDF takes over, as more may be about to load. */
const FRAMES_BEFORE_FREEING = 8;

function triangleCount(world: World): number {
  let count = 0;
  for (const body of world.bodies) {
    if (!body.node.shown || !body.flags.visible || !body.flags.gi) continue;
    for (const { indices } of primitivesOf(body)) count += indices.length / 3;
  }
  return count;
}

/**
 * Holds the tracers that the settings call for. Triangles stand in whenever the SDF could let light through, and the
 * SDF takes over whenever the BVH has no room for the scene.
 */
export class Tracers {
  /** The one that the last `update` chose. */
  active!: Tracer;
  sdf: SdfTracer | null = null;
  readonly failed = new Signal<[message: string]>();

  private readonly room: BvhRoom;
  private readonly trial = new TracerTrial();
  private triangles: TriangleTracer | null = null;
  /** `null` if its code failed to load. */
  private sdfClass: typeof SdfTracer | null | undefined;
  private loading: Promise<unknown> | null = null;
  private chosen: GiSettings['tracer'] = 'auto';
  private framesWithoutTriangles = 0;
  /** Whether its bricks have been built once. From then on the SDF lacks only new meshes, cards or small bodies. */
  private sdfStands = false;
  private readonly warnOnce: ReturnType<typeof warnOnce>;
  /** What the SDF lacks matters only if it wins its trial. */
  private readonly heldWarnings: string[] = [];

  constructor(
    private readonly memory: GpuMemory,
    private readonly world: World,
    private readonly warn: (message: string) => void,
  ) {
    this.warnOnce = warnOnce(warn);
    this.room = new BvhRoom(memory.device, world);
  }

  get activeName(): TracerName {
    return this.active?.name ?? 'triangles';
  }

  /** Whether later frames have work to do, even if nothing changes. */
  get busy(): boolean {
    return this.wantsSdf ? (this.sdf?.busy ?? true) : Boolean(this.sdf);
  }

  /** Whether rays had better wait for the SDF, since the triangles lack bodies. */
  get waiting(): boolean {
    return Boolean(this.room.lack) && this.activeName === 'triangles' && this.busy;
  }

  get sharedBytes(): number {
    return (this.triangles?.sharedBytes ?? 0) + (this.sdf?.sharedBytes ?? 0);
  }

  /** Takes in the world's changes. Returns whether a ray could tell. */
  update(frame: TracerFrame, { tracer, cardCapture }: GiSettings): boolean {
    // Choosing a tracer anew asks again for code that failed to load.
    if (tracer !== this.chosen && this.sdfClass === null) this.sdfClass = undefined;
    this.chosen = tracer;
    if (this.room.mayHaveReturned()) this.holdTriangles(frame);
    const sdf = this.keepSdf(this.wantsSdf);
    if (!this.onTrial) this.releaseWarnings();
    const before = this.active;
    if (sdf) sdf.scene.cards.capture = cardCapture;
    let changed = sdf?.update(frame) ?? false;
    const { bricks, usable } = sdf?.scene ?? {};
    this.sdfStands ||= Boolean(bricks?.usable);
    const sdfServes = (): boolean => Boolean(usable || (this.room.lack && this.sdfStands));
    const triangles = sdfServes() ? null : this.holdTriangles(frame);
    if (triangles && !sdfServes()) {
      this.active = triangles;
      this.framesWithoutTriangles = 0;
      changed = triangles.update(frame);
    } else if (sdf) {
      this.active = sdf;
      if (++this.framesWithoutTriangles > FRAMES_BEFORE_FREEING) this.freeTriangles();
    }
    this.warnOfLack();
    return changed || this.active !== before;
  }

  /** A frame of that tracer used this share of its rays, in a time that is scaled to the budget that the page set. */
  record(tracer: TracerName, milliseconds: number, load: number, need: Need): void {
    if (this.chosen === 'auto' && !this.room.lack)
      this.trial.record(tracer, milliseconds, load, () => triangleCount(this.world), need);
  }

  /** Resolves when the code and the work in other threads are in. */
  settled(): Promise<unknown> {
    return Promise.all([this.loading, this.sdf?.scene.settled()]);
  }

  dispose(): void {
    this.freeTriangles();
    this.keepSdf(false);
    this.room.dispose();
  }

  private get wantsSdf(): boolean {
    const wanted = this.room.lack ? 'sdf' : this.chosen === 'auto' ? this.trial.wanted : this.chosen;
    return this.sdfClass !== null && wanted === 'sdf';
  }

  private get onTrial(): boolean {
    return this.chosen === 'auto' && this.trial.trying && !this.room.lack;
  }

  private holdTriangles({ eye }: TracerFrame): TriangleTracer {
    // What the SDF can make up for needs no warning.
    this.triangles ??= new TriangleTracer(this.memory, this.world, (message) => this.room.lack || this.warn(message));
    this.room.check(eye);
    return this.triangles;
  }

  private warnOfLack(): void {
    const { lack } = this.room;
    if (!lack) return;
    if (this.activeName === 'triangles' && !this.busy) this.warnOnce(`leaves bodies out of bounced light: ${lack}`);
    else if (this.chosen === 'triangles') this.warnOnce(`traces distance fields in place of triangles: ${lack}`);
  }

  private readonly warnOfSdf = (message: string): void => {
    if (this.onTrial) this.heldWarnings.push(message);
    else this.warn(message);
  };

  private releaseWarnings(): void {
    // They wait until the frame is over, since a listener may change the scene.
    for (const message of this.heldWarnings.splice(0)) queueMicrotask(() => this.warn(message));
  }

  private keepSdf(wanted: boolean): SdfTracer | null {
    if (!wanted) {
      this.sdf?.dispose();
      this.sdf = null;
      this.sdfStands = false;
      this.heldWarnings.length = 0;
    } else if (this.sdfClass) this.sdf ??= new this.sdfClass(this.memory.device, this.world, this.warnOfSdf);
    else this.loading ??= this.loadSdf();
    return this.sdf;
  }

  private async loadSdf(): Promise<void> {
    try {
      this.sdfClass = (await import('./sdf/sdf-tracer.ts')).SdfTracer;
    } catch (error) {
      this.sdfClass = null;
      this.failed.emit(`traces triangles, since the code of tracer="sdf" did not load: ${messageOf(error)}.`);
    }
    this.loading = null;
  }

  private freeTriangles(): void {
    this.triangles?.dispose();
    this.triangles = null;
  }
}
