import { curveAt, type Curve } from '../../core/curve.ts';
import type { Clip } from '../clips/clip.ts';
import { wrap, type Loop } from '../dsp/playhead.ts';
import type { ClipPart, ParameterValue } from './description.ts';
import type { SoundNode } from './sound-tree.ts';

/** The settings that decide when things happen in a sound. */
export interface Timing {
  readonly pitch: number;
  readonly loop: boolean;
  readonly loopStart: number;
  readonly loopEnd: number;
}

export const loopsAlike = (a: Timing, b: Timing): boolean =>
  a.loop === b.loop && a.loopStart === b.loopStart && a.loopEnd === b.loopEnd;

export interface Parameters {
  parameter(name: string): ParameterValue | undefined;
}

/** A moment at which something may begin: the end of a note, or just a time. */
export interface Mark {
  readonly end: number;
  /** The voice that runs out then, or 0. */
  readonly voice: number;
}

export const markAt = (end: number): Mark => ({ end, voice: 0 });

/** All that plays under one choice of a switch, and is dropped with it. */
export interface Branch {
  readonly parent: Branch | null;
}

/** What a part's containers impose on it. */
export interface Context {
  readonly volume: number;
  readonly pitch: number;
  readonly layers: readonly { readonly parameter: string; readonly curve: Curve }[];
  readonly branch: Branch | null;
  /** When the sound as a whole last began or began again. */
  readonly pass: number;
  /** When a switch began to fade it in. */
  readonly entry: number;
}

export const loops = ({ repeats }: SoundNode, timing: Timing): boolean =>
  repeats === 'always' || (repeats === 'asked' && timing.loop);

/** Writes the part of a clip that loops, in seconds. */
export function loopSpan(out: [number, number], node: SoundNode, timing: Timing): [number, number] {
  const own = node.part as ClipPart;
  const { duration } = node.clip as Clip;
  const { loopStart, loopEnd } = own.loopStart || own.loopEnd ? own : timing;
  const end = Math.min(loopEnd || Infinity, duration);
  // As in Web Audio, loop points that enclose nothing stand for the whole clip.
  out[0] = loopStart < end ? loopStart : 0;
  out[1] = loopStart < end ? end : duration;
  return out;
}

/** One play of one clip. Its times are in seconds of its score. */
export class Note implements Mark {
  readonly clip: Clip;
  start: number;
  end = Infinity;
  loop: Loop | null = null;
  /** Its volume, with its blends' curves. */
  gain = 1;
  voice = 0;

  constructor(
    private readonly node: SoundNode,
    readonly context: Context,
    /** The note or the time at whose end it begins. */
    public after: Mark | null,
    timing: Timing,
  ) {
    this.clip = node.clip as Clip;
    this.start = after?.end ?? 0;
    this.retime(timing, this.start);
  }

  /** Seconds into the clip at a time; negative before it begins. */
  offsetAt(time: number): number {
    return wrap((time - this.start) * this.context.pitch, this.loop);
  }

  /** From a time on, it loops as the settings say. */
  retime(timing: Timing, time: number): void {
    const { node, clip, context } = this;
    if (this.loop && time > this.start) this.start = time - this.offsetAt(time) / context.pitch;
    this.loop = loops(node, timing) ? loopSpan([0, 0], node, timing) : null;
    this.end = this.loop ? Infinity : this.start + clip.duration / context.pitch;
  }

  /** A parameter that is unset, or is not a number, counts as 0. */
  weigh(parameters: Parameters): void {
    this.gain = this.context.volume;
    for (const { parameter, curve } of this.context.layers)
      this.gain *= curveAt(curve, Number(parameters.parameter(parameter)) || 0);
  }
}
