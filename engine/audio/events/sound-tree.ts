import { Clip } from '../clips/clip.ts';
import { RenewingPool } from '../clips/renewing-pool.ts';
import type { SoundPart } from './description.ts';

/** A part of a sound, with its clip and what is known of it once that has loaded. */
export class SoundNode {
  readonly clip: Clip | null = null;
  readonly children: readonly SoundNode[] = [];
  /** The children that can be heard. A switch still picks among all, so that a failed case is silent. */
  playableChildren: readonly SoundNode[] = [];
  playable = true;
  /** The seconds that one pass takes; NaN where that is unknown or varies. */
  duration = NaN;
  /** Once begun it never ends, whatever is chosen in it. */
  endless = false;
  /** An estimate of the greatest factor on its clips. */
  peak = 1;
  /** It is a random container, or holds one. */
  random = false;
  /** `asked` is when the sound as a whole is told to loop. A switch leaves the repeating to the child it picks. */
  readonly repeats: 'always' | 'asked' | 'never';
  /** Its place in the tree, parents first. */
  readonly index: number;

  constructor(
    readonly part: SoundPart,
    inherited: SoundNode['repeats'],
    all: SoundNode[],
    mayStream: boolean,
  ) {
    this.index = all.push(this) - 1;
    this.repeats = part.loop ? 'always' : inherited;
    const passedOn = part.type === 'switch' ? this.repeats : 'never';
    if (part.type === 'clip') this.clip = Clip.acquire(part.src, { mayStream });
    else this.children = part.children.map((child) => new SoundNode(child, passedOn, all, mayStream));
  }

  /** Its children must have been measured. A clip that is still loading is taken to be playable. */
  measure(): void {
    const { part, clip } = this;
    const heard = this.children.filter((child) => child.playable && (part.type !== 'random' || child.part.weight > 0));
    const chooses = part.type === 'random' || part.type === 'switch';
    const durations = heard.map((child) => (child.endless ? NaN : child.duration));
    let duration = clip?.duration ?? 0;
    if (part.type === 'sequence') duration = durations.reduce((sum, each) => sum + each, 0);
    else if (part.type === 'blend') duration = Math.max(0, ...heard.map((child) => child.duration));
    else if (chooses)
      duration = heard.every((child) => child.duration === heard[0].duration) ? heard[0]?.duration : NaN;
    if (part.type === 'blend' && heard.some((child) => child.endless && child.duration !== duration)) duration = NaN;
    if (part.type === 'random' && part.pitchJitter.some((factor) => factor !== 1)) duration = NaN;

    this.playableChildren = heard;
    this.playable = clip ? !clip.error && clip.duration !== 0 : heard.length > 0;
    this.duration = this.playable ? duration / part.pitch : NaN;
    this.endless = this.playable && (part.loop || (!clip && heard[chooses ? 'every' : 'some']((c) => c.endless)));
    this.peak = part.volume * (clip ? 1 : Math.max(0, ...heard.map((child) => child.peak)));
    this.random = part.type === 'random' || heard.some((child) => child.random);
  }
}

const warnedOf = new WeakSet<Clip>();
const keys = new WeakMap<SoundPart, string>();

/** The same for equal trees, in whatever order their fields were written. */
function keyOf(root: SoundPart): string {
  const inOrder = (_: string, value: unknown): unknown =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))
      : value;
  let key = keys.get(root);
  if (key === undefined) keys.set(root, (key = JSON.stringify(root, inOrder)));
  return key;
}

/** A tree of parts with its clips, loaded once for all who hold an equal one. */
export class SoundTree {
  /** There is one pool for the trees that may not stream, and one for those that may. */
  private static readonly pools = [0, 1].map(() => new RenewingPool<SoundTree>((tree) => tree.free()));

  /** Each call needs its `release`. Files that have failed are fetched again, for another tree. */
  static acquire(root: SoundPart, mayStream: boolean): SoundTree {
    const key = keyOf(root);
    return SoundTree.pools[Number(mayStream)].acquire(
      key,
      (latest) => latest?.renewed() ?? new SoundTree(key, root, mayStream),
    );
  }

  readonly root: SoundNode;
  /** Resolves when every clip has loaded or failed. */
  readonly settled: Promise<void>;
  ready = false;
  /** One for each file that failed. */
  errors: readonly Error[] = [];
  /** What to report once it has loaded: the errors, and the formats that stalled before another was played. */
  problems: readonly Error[] = [];
  /** Some clip is a stream, so the tree must be decoded before it is played with a position. */
  streams = false;

  /** The last playback to play it, which is told when a stream cannot go on. */
  player: { interrupted(tree: SoundTree, error: Error, silence: number): void } | null = null;
  /** A clip that several parts use is listed once. */
  readonly clips: readonly Clip[];

  private readonly nodes: SoundNode[] = [];
  private readonly stopListening: (() => void)[];
  /** Fetches again what has failed, while this one is played without it. */
  private scout: SoundTree | null = null;

  private constructor(
    readonly key: string,
    root: SoundPart,
    private readonly mayStream: boolean,
    private readonly isRetry = false,
  ) {
    this.root = new SoundNode(root, 'asked', this.nodes, mayStream);
    const clips = (this.clips = [...new Set(this.nodes.flatMap(({ clip }) => clip ?? []))]);
    this.stopListening = mayStream
      ? clips.map((clip) => clip.interrupted.listen((error, silence) => this.player?.interrupted(this, error, silence)))
      : [];
    const measure = (): void => {
      for (let i = this.nodes.length; i--;) this.nodes[i].measure();
      this.ready = clips.every(({ loaded, error }) => loaded || error);
      this.errors = clips.flatMap(({ error }) => error ?? []);
      this.problems = clips.flatMap(({ error, stall }) => error ?? stall ?? []);
      this.streams = clips.some(({ loaded, samples }) => loaded && !samples);
    };
    measure();
    this.settled = this.ready ? Promise.resolve() : Promise.all(clips.map(({ settled }) => settled)).then(measure);
  }

  /** It has loaded, and there is nothing in it to hear. */
  get silent(): boolean {
    return this.ready && !this.root.playable;
  }

  /** It has loaded, but some file failed then or since. */
  get failed(): boolean {
    return this.ready && (this.errors.length > 0 || (this.streams && this.clips.some(({ failed }) => failed)));
  }

  /** Whether `acquire` would give the same clips, leaving aside any that it fetched again. */
  matches(root: SoundPart, mayStream: boolean): boolean {
    return this.key === keyOf(root) && this.mayStream === mayStream;
  }

  /** Tells, once, of each clip that would loop with a gap, given whether the sound loops and has loop points. */
  warnOfGaps(loop: boolean, hasPoints: boolean, listener: { warn(message: string): void }): void {
    for (const { part, clip, repeats } of this.nodes) {
      if (!clip?.warning || part.type !== 'clip' || hasPoints || part.loopStart || part.loopEnd) continue;
      if (warnedOf.has(clip) || repeats === 'never' || (repeats === 'asked' && !loop)) continue;
      warnedOf.add(clip);
      listener.warn(clip.warning);
    }
  }

  /** Holds it once more. */
  retain(): SoundTree {
    return SoundTree.pools[Number(this.mayStream)].retain(this);
  }

  release(): void {
    SoundTree.pools[Number(this.mayStream)].release(this);
  }

  /** Returns itself, or a tree that fetches again what failed. A file that keeps failing does not hold up each play. */
  private renewed(): SoundTree {
    if (!this.failed) return this;
    const { scout, errors } = this;
    const retry = (): SoundTree => new SoundTree(this.key, this.root.part, this.mayStream, true);
    const mended = scout?.ready && scout.errors.length < errors.length;
    if (!this.isRetry || this.silent || mended || this.clips.some(({ failed, error }) => failed && !error))
      return retry();
    if (scout && !scout.ready) return this;
    this.scout = retry();
    scout?.free();
    return this;
  }

  private free(): void {
    this.scout?.free();
    for (const stop of this.stopListening) stop();
    for (const { clip } of this.nodes) clip?.release();
  }
}
