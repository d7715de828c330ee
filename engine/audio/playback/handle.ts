import type { ParameterValue, SoundPart } from '../events/description.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import type { WorldNode } from '../../world/node.ts';
import { checkAmount, checkParameter, checkPoint } from './arguments.ts';
import type { OfflineStage } from './offline-stage.ts';
import { Player, type EmitterState } from './player.ts';
import { STOP_FADE, type SoundSettings } from './settings.ts';
import type { SoundRuntime } from './runtime.ts';

/** One play of a sound. It frees itself when it is over. */
export interface SoundHandle {
  readonly state: EmitterState;
  /** Seconds into its present pass. */
  readonly currentTime: number;
  /** Resolves when it is over: run out, stopped, stolen, refused or failed. */
  readonly ended: Promise<void>;
  /** Its position in the world. */
  get position(): Readonly<Vec3>;
  set position(value: Vec3Like);
  /** A factor on its description's volume. */
  volume: number;
  /** Sets a parameter for this play alone, which wins over the page's of that name. `null` unsets it. */
  setParameter(name: string, value: ParameterValue | null): void;
  /** Takes a further factor on its volume from where it is now to a new value. */
  fadeTo(factor: number, seconds?: number): void;
  stop(options?: { fade?: number }): void;
}

/** What all the plays of one sound share. */
export interface SoundTemplate {
  readonly root: SoundPart;
  readonly settings: SoundSettings;
  /** Identifies the `SoundSystem` that defined the sound, which stops its plays when it is disposed of. */
  readonly owner: object;
  report(error: Error): void;
  warn(message: string): void;
}

/** A sound that has a point in place of a node, and so is light enough to have by the hundred thousand. */
export class Handle extends Player implements SoundHandle {
  // It starts as NaN so that V8 stores doubles in it, even if the first coordinates are whole numbers.
  private readonly point: Vec3 = [NaN, NaN, NaN];
  private ending: { promise: Promise<void>; resolve: () => void } | null = null;

  constructor(
    runtime: SoundRuntime,
    readonly template: SoundTemplate,
    at: Vec3Like,
    public gain: number,
  ) {
    super(runtime);
    this.position = at;
    this.enter();
    const { playback } = this;
    if (playback === this.live) playback.load(template.root);
    playback.play();
  }

  get settings(): SoundSettings {
    return this.template.settings;
  }

  get node(): WorldNode | null {
    return null;
  }

  get shown(): boolean {
    return true;
  }

  get neverHeld(): boolean {
    return false;
  }

  get currentTime(): number {
    return this.playback.position;
  }

  get ended(): Promise<void> {
    if (this.idle) return Promise.resolve();
    if (!this.ending) {
      let resolve!: () => void;
      const promise = new Promise<void>((settle) => (resolve = settle));
      this.ending = { promise, resolve };
    }
    return this.ending.promise;
  }

  get position(): Readonly<Vec3> {
    return this.point;
  }
  set position(value: Vec3Like) {
    checkPoint('position', value);
    for (let axis = 0; axis < 3; axis++) this.point[axis] = value[axis];
    this.live.moved();
    this.offline?.moved();
  }

  get volume(): number {
    return this.gain;
  }
  set volume(value: number) {
    this.gain = checkAmount('volume', value);
    this.live.moved();
    this.offline?.moved();
  }

  protected get root(): SoundPart {
    return this.template.root;
  }

  override setParameter(name: string, value: ParameterValue | null): void {
    super.setParameter(name, checkParameter(name, value));
  }

  fadeTo(factor: number, seconds = STOP_FADE): void {
    this.playback.track.fadeTo(checkAmount('fadeTo() factor', factor), checkAmount('fadeTo() seconds', seconds));
  }

  stop({ fade = STOP_FADE }: { fade?: number } = {}): void {
    this.playback.stop(checkAmount('stop() fade', fade));
  }

  /** A loop is part of the scene's ambience, so a rendering plays it from the start. */
  override join(stage: OfflineStage | null): void {
    super.join(stage);
    if (this.live.intent === 'playing' && this.live.endless) this.offline?.play();
  }

  announce(): void {}

  report(error: Error): void {
    this.template.report(error);
  }

  warn(message: string): void {
    this.template.warn(message);
  }

  wentIdle(): void {
    // It waits for a microtask, since the stage may be in the middle of an update.
    queueMicrotask(() => {
      if (!this.idle) return;
      this.dispose();
      this.ending?.resolve();
    });
  }
}
