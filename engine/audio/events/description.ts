import type { Curve } from '../../core/curve.ts';
import type { Panning } from '../spatializer/arrival.ts';

/** The version of the stored JSON. A change to its shape needs a new version, a migration and a fixture. */
export const SOUND_VERSION = 1;

/** How deeply containers may nest, and how many clips and containers one sound may have. */
export const MAX_DEPTH = 16;
export const MAX_PARTS = 4096;

export type ParameterValue = number | string;

/** The least and the greatest factor. One is drawn evenly between them for each play. */
export type Jitter = readonly [low: number, high: number];

interface Part {
  /** Volumes and pitches multiply down the tree. */
  readonly volume: number;
  readonly pitch: number;
  /** A clip repeats; a container plays again when it ends, choosing anew. */
  readonly loop: boolean;
  /** In a random container: its share of the picks. At 0 it is never picked. */
  readonly weight: number;
  /** In a switch: the value that picks it, as text or as a number. With `null` it plays when no other matches. */
  readonly case: string | null;
  /** In a blend: its gain over the parameter. With `null` that is 1. */
  readonly curve: Curve | null;
}

export interface ClipPart extends Part {
  readonly type: 'clip';
  /** Absolute URLs of the same sound; the first that works is used. */
  readonly src: readonly string[];
  /** The loop points are in seconds. An end of 0 is the end of the clip. */
  readonly loopStart: number;
  readonly loopEnd: number;
}

export interface RandomPart extends Part {
  readonly type: 'random';
  readonly children: readonly SoundPart[];
  readonly volumeJitter: Jitter;
  readonly pitchJitter: Jitter;
}

export interface SequencePart extends Part {
  readonly type: 'sequence';
  readonly children: readonly SoundPart[];
}

export interface ParameterPart extends Part {
  readonly type: 'blend' | 'switch';
  readonly children: readonly SoundPart[];
  readonly parameter: string;
}

/** A clip, or a container of parts. Parts never change, and a container may be empty. */
export type SoundPart = ClipPart | RandomPart | SequencePart | ParameterPart;

export type Steal = 'oldest' | 'quietest' | 'none';

/** All that a sound is, with every field present. It is plain data, and `JSON.stringify` stores it. */
export interface SoundDescription {
  readonly version: typeof SOUND_VERSION;
  readonly root: SoundPart;
  readonly bus: string;
  readonly volume: number;
  readonly pitch: number;
  /** It loops the root. The loop points serve every looping clip that has none of its own. */
  readonly loop: boolean;
  readonly loopStart: number;
  readonly loopEnd: number;
  readonly priority: number;
  /** `null` is the default limit, and no limit for a loop. */
  readonly maxInstances: number | null;
  readonly steal: Steal;
  /** `null` leaves it to where it is played: on in a scene, but off in its hud or on the `music` bus. */
  readonly spatial: boolean | null;
  readonly panning: Panning;
  readonly distanceMin: number;
  /** An endless one is stored as `null`, which is what JSON makes of `Infinity`. */
  readonly distanceMax: number;
  readonly rolloff: 'inverse' | 'linear' | 'none' | Curve;
}

export const DEFAULT_PART: Part = { volume: 1, pitch: 1, loop: false, weight: 1, case: null, curve: null };

export const NO_JITTER: Jitter = [1, 1];

export const clipOf = (src: readonly string[]): ClipPart => ({
  type: 'clip',
  ...DEFAULT_PART,
  src,
  loopStart: 0,
  loopEnd: 0,
});

export const DEFAULT_DESCRIPTION: Omit<SoundDescription, 'root'> = {
  version: SOUND_VERSION,
  bus: 'effects',
  volume: 1,
  pitch: 1,
  loop: false,
  loopStart: 0,
  loopEnd: 0,
  priority: 0,
  maxInstances: null,
  steal: 'oldest',
  spatial: null,
  panning: 'hrtf',
  distanceMin: 1,
  distanceMax: 100,
  rolloff: 'inverse',
};

/** Plus or minus a share, or a range as it is. */
export const jitterOf = (value: number | Jitter): Jitter =>
  typeof value === 'number' ? [1 - value, 1 + value] : value;

/** Refuses a tree that holds itself, or is past the limits, while it is being walked. */
export class TreeGuard {
  private readonly ancestors = new Set<unknown>();
  private parts = 0;

  /** `name` begins the error's message. `depth` counts the containers around it. */
  within<T>(node: unknown, name: string, depth: number, walk: () => T): T {
    if (this.ancestors.has(node)) throw new RangeError(`${name} refers to itself`);
    if (depth > MAX_DEPTH) throw new RangeError(`${name} is nested more than ${MAX_DEPTH} deep`);
    if (++this.parts > MAX_PARTS)
      throw new RangeError(`${name} is past the limit of ${MAX_PARTS} clips and containers`);
    this.ancestors.add(node);
    const result = walk();
    this.ancestors.delete(node);
    return result;
  }
}
