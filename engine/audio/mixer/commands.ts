import type { Bands } from '../../core/bands.ts';
import type { Vec3 } from '../../core/vec3.ts';
import type { Duck, Effect } from './bus-layout.ts';

export type Panning = 'hrtf' | 'stereo' | 'none';

/** Decoded sound, in one or two channels. */
export interface Samples {
  readonly channels: readonly Float32Array[];
  readonly sampleRate: number;
}

/** How a positioned sound reaches the ears. This is all that the mixer knows of acoustics. */
export interface Arrival {
  /** Amplitudes. */
  readonly gains: Readonly<Bands>;
  /** A unit vector in the listener's frame (X right, Y up, -Z ahead), or zero for a sound inside the head. */
  readonly direction: Readonly<Vec3>;
  /** Seconds on the way. A delay that changes shifts the pitch. */
  readonly delay: number;
}

/** Everything about a voice that may change while it plays. The mixer glides to each new value. */
export interface VoiceMix {
  readonly volume: number;
  readonly pitch: number;
  /** From `MixerLink.busId`. */
  readonly bus: number;
  /** In seconds of the clip. */
  readonly loop: readonly [start: number, end: number] | null;
  readonly panning: Panning;
  /** With none, the clip's own channels go to the output untouched. */
  readonly arrival: Arrival | null;
  /** A second way in, around obstacles. It shares the first one's playhead, so its `delay` is not read. */
  readonly detour: Arrival | null;
  /** Amplitudes sent to each reverb, three bands each. The voice's volume, fader and bus gains multiply them. */
  readonly sends: ArrayLike<number> | null;
}

export const MAX_REVERBS = 4;
export const SENDS = 3 * MAX_REVERBS;

export interface LoopMix extends VoiceMix {
  /** When its clip would have begun, on the mixer's clock, had it always had this pitch. */
  readonly origin: number;
}

/** Any offset but 0 has the mixer ease a voice in. */
export const EASED_START = 1e-9;

export interface StartCommand {
  readonly type: 'start';
  readonly voice: number;
  readonly clip: number;
  /** For a stream, the input of the worklet that it plays in place of a clip. */
  readonly input?: number;
  /** For a stream, which speakers its channels are for. See `Encoding`. */
  readonly speakers?: number;
  /** Seconds into the clip. From anywhere but 0 the voice eases in, since it enters in mid-wave. */
  readonly offset: number;
  /** The gain that `fade` commands start from. */
  readonly fader: number;
  readonly mix: VoiceMix;
  /** When it begins, on the mixer's clock. Until then it is silent, though its fades run; a stop cancels it. */
  readonly at?: number;
  /**
   * It begins on the sample at which this voice runs out, or at once if that has gone. A stop before then cancels it,
   * unless that voice is stopping too: then it carries the fade on.
   */
  readonly after?: number;
}

export const EFFECTS_BUS = 0;
export const MASTER_BUS = 1;

/** Each takes a share of the kernel's memory, which never grows. */
export const MAX_BUSES = 64;

/** The worklet's inputs. */
export const MAX_STREAMS = 16;

/** By bus id. A silent bus is left out. */
export type BusLevels = ReadonlyMap<number, number>;

/** All that the mixer knows of a bus. Other buses are named by id. */
export interface BusPlan {
  readonly id: number;
  readonly parent: number;
  readonly volume: number;
  readonly muted: boolean;
  readonly effects: readonly Effect[];
  readonly ducks: readonly (Omit<Duck, 'by'> & { readonly by: number })[];
}

export type Command =
  | { readonly type: 'add-clip'; readonly clip: number; readonly samples: Samples }
  /** Voices that are playing the clip keep it until they end. */
  | { readonly type: 'remove-clip'; readonly clip: number }
  | { readonly type: 'buses'; readonly buses: readonly BusPlan[] }
  /** The reverb's code comes only to a mixer that needs it. */
  | { readonly type: 'add-reverb'; readonly slot: number; readonly wasm: BufferSource }
  | StartCommand
  | { readonly type: 'mix'; readonly voice: number; readonly mix: VoiceMix }
  | { readonly type: 'fade'; readonly voice: number; readonly to: number; readonly seconds: number }
  | { readonly type: 'end-stream'; readonly voice: number }
  | { readonly type: 'stop'; readonly voice: number; readonly seconds: number };

/** Commands that take effect together, at a time on the mixer's clock, or at once if that has passed. */
export interface Batch {
  readonly time: number;
  readonly commands: readonly Command[];
  /** Rows made by `packMix`, of which the first `mixCount` are obeyed, after the commands. */
  readonly mixes?: Float64Array;
  readonly mixCount?: number;
}

/** What the mixer holds. */
export interface MixerLoad {
  readonly voices: number;
  readonly clips: number;
}

/** Sent whenever the load changes. */
export interface MixerReport extends MixerLoad {
  /** Voices that reached the end of their clip without being stopped. */
  readonly ended: readonly number[];
}

/** A streamed voice's turn has come, or it has left the mixer. */
export interface StreamNotice {
  readonly voice: number;
  readonly state: 'cued' | 'gone';
}

/** What the worklet tells the page. */
export interface WorkletMessage {
  readonly report: MixerReport | null;
  readonly levels: BusLevels | null;
  readonly streams: readonly StreamNotice[] | null;
  readonly tick: boolean;
}

export const PROCESSOR_NAME = 'meep-mixer';
