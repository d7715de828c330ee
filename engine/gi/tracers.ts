import { messageOf } from '../core/errors.ts';
import type { GpuMemory } from '../gpu/memory.ts';
import { shapeTriangles } from '../world/shape-mesh.ts';
import type { World } from '../world/world.ts';
import type { SdfTracer } from './sdf/sdf-tracer.ts';
import type { GiSettings } from './settings.ts';
import { TracerTrial, type TracerName } from './tracer-trial.ts';
import type { Tracer, TracerFrame } from './tracer.ts';
import { TriangleTracer } from './triangles/triangle-tracer.ts';

/** The triangles are kept for this many frames after the field takes over, as more may be about to load. */
const FRAMES_BEFORE_FREEING = 8;

function triangleCount(world: World): number {
  let count = 0;
  for (const { geometry, flags, node } of world.bodies) {
    if (!node.shown || !flags.visible || !flags.gi) continue;
    const primitives = geometry.kind === 'mesh' ? geometry.primitives : [shapeTriangles(geometry)?.primitive];
    for (const primitive of primitives) count += (primitive?.indices.length ?? 0) / 3;
  }
  return count;
}

/** Holds the tracers that the settings call for. Triangles stand in whenever the field could let light through. */
export class Tracers {
  /** The one that the last `update` chose. */
  active!: Tracer;
  activeName: TracerName = 'triangles';
  sdf: SdfTracer | null = null;

  private readonly trial = new TracerTrial();
  private triangles: TriangleTracer | null = null;
  /** `null` if its code failed to load. */
  private sdfClass: typeof SdfTracer | null | undefined;
  private loading: Promise<unknown> | null = null;
  private chosen: GiSettings['tracer'] = 'auto';
  private framesWithoutTriangles = 0;
  /** What the field lacks matters only if it wins its trial. */
  private readonly heldWarnings: string[] = [];

  constructor(
    private readonly memory: GpuMemory,
    private readonly world: World,
    private readonly warn: (message: string) => void,
  ) {}

  /** Whether later frames have work to do, even if nothing changes. */
  get busy(): boolean {
    return this.wantsSdf ? (this.sdf?.busy ?? true) : Boolean(this.sdf);
  }

  get sharedBytes(): number {
    return (this.triangles?.sharedBytes ?? 0) + (this.sdf?.sharedBytes ?? 0);
  }

  /** Takes in the world's changes. Returns whether a ray could tell. */
  update(frame: TracerFrame, { tracer, cardCapture }: GiSettings): boolean {
    this.chosen = tracer;
    const sdf = this.keepSdf(this.wantsSdf);
    if (!this.onTrial) this.releaseWarnings();
    const before = this.active;
    if (sdf) sdf.scene.cards.capture = cardCapture;
    let changed = sdf?.update(frame) ?? false;
    if (sdf?.scene.usable) {
      [this.active, this.activeName] = [sdf, 'sdf'];
      if (++this.framesWithoutTriangles > FRAMES_BEFORE_FREEING) this.freeTriangles();
    } else {
      this.triangles ??= new TriangleTracer(this.memory, this.world, this.warn);
      [this.active, this.activeName] = [this.triangles, 'triangles'];
      this.framesWithoutTriangles = 0;
      changed = this.triangles.update(frame);
    }
    return changed || this.active !== before;
  }

  /** A frame of that tracer spent these milliseconds on this share of the budget. */
  record(tracer: TracerName, milliseconds: number, load: number): void {
    if (this.chosen === 'auto') this.trial.record(tracer, milliseconds, load, () => triangleCount(this.world));
  }

  /** Resolves when the code and the work in other threads are in. */
  settled(): Promise<unknown> {
    return Promise.all([this.loading, this.sdf?.scene.settled()]);
  }

  dispose(): void {
    this.freeTriangles();
    this.keepSdf(false);
  }

  private get wantsSdf(): boolean {
    return this.sdfClass !== null && (this.chosen === 'auto' ? this.trial.wanted : this.chosen) === 'sdf';
  }

  private get onTrial(): boolean {
    return this.chosen === 'auto' && this.trial.trying;
  }

  private readonly warnOfField = (message: string): void => {
    if (this.onTrial) this.heldWarnings.push(message);
    else this.warn(message);
  };

  private releaseWarnings(): void {
    // Not from inside the frame, since a listener may change the scene.
    for (const message of this.heldWarnings.splice(0)) queueMicrotask(() => this.warn(message));
  }

  private keepSdf(wanted: boolean): SdfTracer | null {
    if (!wanted) {
      this.sdf?.dispose();
      this.sdf = null;
      this.heldWarnings.length = 0;
    } else if (this.sdfClass) this.sdf ??= new this.sdfClass(this.memory.device, this.world, this.warnOfField);
    else this.loading ??= this.loadSdf();
    return this.sdf;
  }

  private async loadSdf(): Promise<void> {
    try {
      this.sdfClass = (await import('./sdf/sdf-tracer.ts')).SdfTracer;
    } catch (error) {
      this.sdfClass = null;
      this.warn(`traces triangles, since the code of tracer="sdf" did not load: ${messageOf(error)}.`);
    }
    this.loading = null;
  }

  private freeTriangles(): void {
    this.triangles?.dispose();
    this.triangles = null;
  }
}
