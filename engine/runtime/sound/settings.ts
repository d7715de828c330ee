import type { Reach } from '../../acoustics/rolloff.ts';
import type { Panning } from '../../audio/commands.ts';

export type Steal = 'oldest' | 'quietest' | 'none';

/** All that describes an emitter, but for its clip and its place. Times are in seconds and lengths in metres. */
export interface SoundSettings extends Reach {
  readonly autoplay: boolean;
  readonly bus: string;
  readonly volume: number;
  readonly pitch: number;
  readonly loop: boolean;
  readonly loopStart: number;
  /** 0 is the end of the clip. */
  readonly loopEnd: number;
  readonly priority: number;
  /** `null` is `DEFAULT_MAX_INSTANCES`, or no limit for a positioned loop, which a scene's `voices` governs. */
  readonly maxInstances: number | null;
  readonly steal: Steal;
  readonly spatial: boolean;
  readonly panning: Panning;
  /** Whether walls and air act on it. */
  readonly acoustics: boolean;
  readonly acousticsSelf: boolean;
  readonly sourceRadius: number;
  readonly directivity: number;
  readonly doppler: boolean;
}

export const DEFAULT_MAX_INSTANCES = 32;

export const DEFAULT_SOUND: SoundSettings = {
  autoplay: false,
  bus: 'effects',
  volume: 1,
  pitch: 1,
  loop: false,
  loopStart: 0,
  loopEnd: 0,
  priority: 0,
  maxInstances: null,
  steal: 'oldest',
  spatial: true,
  panning: 'hrtf',
  distanceMin: 1,
  distanceMax: 100,
  rolloff: 'inverse',
  acoustics: true,
  acousticsSelf: false,
  sourceRadius: 0.05,
  directivity: 0,
  doppler: false,
};
