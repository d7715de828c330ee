import { seededRandom } from '../../core/random.ts';
import { lerp } from '../../core/scalar.ts';
import { pickCase, pickWeighted, type Picks } from './choices.ts';
import { loops, loopsAlike, markAt, Note } from './note.ts';
import type { Branch, Context, Mark, Parameters, Timing } from './note.ts';
import type { SoundNode } from './sound-tree.ts';

/** What to do once a part has ended. */
type Next = (end: Mark) => void;

interface Cue {
  readonly mark: Mark;
  readonly branch: Branch | null;
  readonly next: Next;
}

/** Something that waits on a parameter. */
interface Watcher {
  readonly branch: Branch | null;
  check(now: number): void;
}

/** A loop of very short clips gets no more notes than this ahead of time. */
const MAX_QUEUED_NOTES = 256;

/** A loop that resumes replays this many of the choices that it missed, and then skips ahead, which nobody can hear. */
const MAX_CATCH_UP = 4096;

/** A loop whose passes take no time tries this many, and then waits for a parameter to change. */
const MAX_EMPTY_PASSES = 8;

const TOP: Context = { volume: 1, pitch: 1, layers: [], branch: null, pass: 0, entry: -Infinity };

function within(branch: Branch | null, ancestor: Branch): boolean {
  while (branch && branch !== ancestor) branch = branch.parent;
  return branch !== null;
}

/**
 * One play of a tree, unfolded into notes a little ahead of its time. The same seed unfolds the same way, so a score
 * can be thrown away while nobody hears it, and made again later.
 */
export class Score {
  /** The notes that are sounding and those to come, each after the one that it follows. */
  notes: Note[] = [];
  /** Where it ends, once no more notes will come. */
  last: Mark | null = null;
  /** A parameter or a setting has changed its course, so it can no longer be made again from its seed. */
  steered = false;

  private cues: Cue[] = [];
  private watchers: Watcher[] = [];
  /** Picks made ahead of their time, which may never be heard. */
  private unshared: { time: number; index: number; pick: number }[] = [];
  private dropped: Note[] = [];
  private readonly random: () => number;
  private readonly picks: Picks;
  private now = 0;
  private steps = 0;

  /** Its first picks avoid those of `earlier`, and those that are heard are noted in `shared`. */
  constructor(
    private readonly root: SoundNode,
    private timing: Timing,
    private readonly parameters: Parameters,
    seed: number,
    earlier: Picks | null,
    private readonly shared: Picks | null,
  ) {
    this.random = seededRandom(seed);
    this.picks = new Map(earlier);
    this.begin(markAt(0));
  }

  /** When the next note will be wanted. */
  get due(): number {
    return this.cues.reduce((first, { mark }) => Math.min(first, mark.end), Infinity);
  }

  /** The note that tells where it is at a time. */
  noteAt(time: number): Note | undefined {
    return this.notes.find(({ end }) => end > time);
  }

  /** Forgets the unvoiced notes that are over, and adds those that begin by `horizon`. */
  advance(now: number, horizon: number): void {
    this.now = now;
    this.steps = 0;
    this.keep((note) => note.voice !== 0 || note.end > now);
    for (const { cues } = this; cues.length; this.steps++) {
      let first = 0;
      for (let i = 1; i < cues.length; i++) if (cues[i].mark.end < cues[first].mark.end) first = i;
      const { mark, next } = cues[first];
      if (mark.end > horizon || (mark.end > now && this.notes.length >= MAX_QUEUED_NOTES)) return;
      cues.splice(first, 1);
      next(mark);
    }
  }

  /** Notes in `shared` the picks that have begun by now. */
  sharePicks(now: number): void {
    for (const { time, index, pick } of this.unshared) if (time <= now) this.shared?.set(index, pick);
    this.unshared = this.unshared.filter(({ time }) => time > now);
  }

  keep(wanted: (note: Note) => boolean): void {
    // Each would otherwise hold on to all that came before it.
    for (const note of this.notes) if (!wanted(note)) note.after = null;
    this.notes = this.notes.filter(wanted);
  }

  /** From now on, it loops as these settings say. */
  retime(timing: Timing, now: number): void {
    if (loopsAlike(timing, this.timing)) return;
    this.timing = timing;
    this.steered = true;
    for (const { mark } of this.cues) if (mark instanceof Note) mark.retime(timing, now);
    if (this.last && timing.loop) this.begin(this.last);
  }

  /** Lets its switches choose again. Returns the notes that they have dropped. */
  reconsider(now: number): Note[] {
    this.now = now;
    for (const watcher of [...this.watchers]) if (this.watchers.includes(watcher)) watcher.check(now);
    return this.dropped.splice(0);
  }

  private begin(mark: Mark): void {
    this.last = null;
    const next: Next = (from) => this.place(this.root, { ...TOP, pass: from.end }, from, (end) => (this.last = end));
    this.cues.push({ mark, branch: null, next });
  }

  private place(node: SoundNode | undefined, outer: Context, from: Mark, next: Next): void {
    if (!node?.playable) return void this.cues.push({ mark: from, branch: outer.branch, next });
    const { part } = node;
    const context = { ...outer, volume: outer.volume * part.volume, pitch: outer.pitch * part.pitch };
    if (part.type === 'switch') return this.placeSwitch(node, part.parameter, context, from, next);
    if (part.type !== 'clip') return this.repeat(node, context, from, next, 0);
    const note = new Note(node, context, from, this.timing);
    if (note.end > this.now) this.notes.push(note);
    else note.after = null;
    this.cues.push({ mark: note, branch: context.branch, next });
  }

  private repeat(node: SoundNode, outer: Context, from: Mark, next: Next, emptyPasses: number): void {
    const context = node.repeats !== 'never' && this.leads(node) ? { ...outer, pass: from.end } : outer;
    const began = from.end;
    this.placePass(node, context, from, (end) => {
      if (!loops(node, this.timing)) return next(end);
      const length = end.end - began;
      if (length > 0) {
        const leaps = !node.random || this.steps > MAX_CATCH_UP;
        const missed = leaps ? Math.floor((this.now - end.end) / length) : 0;
        return this.repeat(node, outer, missed > 0 ? markAt(end.end + missed * length) : end, next, 0);
      }
      if (emptyPasses < MAX_EMPTY_PASSES) return this.repeat(node, outer, end, next, emptyPasses + 1);
      const unwatch = this.watch(outer.branch, (now) => {
        unwatch();
        this.steered = true;
        this.repeat(node, outer, now < end.end ? end : markAt(now), next, 0);
      });
    });
  }

  private placePass({ part, playableChildren, index }: SoundNode, context: Context, from: Mark, next: Next): void {
    if (part.type === 'random') {
      const child = pickWeighted(playableChildren, this.picks.get(index), this.random());
      this.picks.set(index, child.index);
      if (this.shared) this.unshared.push({ time: from.end, index, pick: child.index });
      this.sharePicks(this.now);
      const volume = context.volume * lerp(...part.volumeJitter, this.random());
      const pitch = context.pitch * lerp(...part.pitchJitter, this.random());
      this.place(child, { ...context, volume, pitch }, from, next);
    } else if (part.type === 'blend') {
      let left = playableChildren.length;
      for (const child of playableChildren) {
        const { curve } = child.part;
        const layers = curve ? [...context.layers, { parameter: part.parameter, curve }] : context.layers;
        // Cues come in order of time, so the last to come is the end of the longest.
        this.place(child, { ...context, layers }, from, (end) => --left || next(end));
      }
    } else {
      let at = 0;
      const step: Next = (end) =>
        at < playableChildren.length ? this.place(playableChildren[at++], context, end, step) : next(end);
      step(from);
    }
  }

  private placeSwitch(node: SoundNode, parameter: string, context: Context, from: Mark, next: Next): void {
    const pick = (): SoundNode | undefined => pickCase(node.children, this.parameters.parameter(parameter));
    const child = pick();
    const branch = { parent: context.branch };
    const lasts = (): boolean => loops(node, this.timing) || node.endless || Boolean(child?.endless);
    const unwatch = this.watch(branch, (now) => {
      if (!lasts() || pick() === child) return;
      this.drop(branch);
      if (now < from.end) this.placeSwitch(node, parameter, context, from, next);
      else this.placeSwitch(node, parameter, { ...context, entry: now }, markAt(now), next);
    });
    // With nothing to play, one that lasts waits in silence for a case that it knows.
    if (!child?.playable && lasts()) return;
    this.place(child, { ...context, branch }, from, (end) => {
      unwatch();
      next(end);
    });
  }

  /** Whether its passes are those of the sound as a whole. */
  private leads(node: SoundNode, from = this.root): boolean {
    return node === from || (from.part.type === 'switch' && from.children.some((child) => this.leads(node, child)));
  }

  /** Returns the function that ends the watch. */
  private watch(branch: Branch | null, check: Watcher['check']): () => void {
    const watcher = { branch, check };
    this.watchers.push(watcher);
    return () => (this.watchers = this.watchers.filter((other) => other !== watcher));
  }

  private drop(branch: Branch): void {
    this.steered = true;
    this.dropped.push(...this.notes.filter(({ context }) => within(context.branch, branch)));
    this.keep(({ context }) => !within(context.branch, branch));
    this.cues = this.cues.filter((cue) => !within(cue.branch, branch));
    this.watchers = this.watchers.filter((watcher) => !within(watcher.branch, branch));
  }
}
