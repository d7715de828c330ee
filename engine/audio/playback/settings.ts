import { DEFAULT_DESCRIPTION, type SoundDescription } from '../events/description.ts';

/** A description's settings as one player applies them, and that player's own. Lengths are in metres. */
export interface SoundSettings extends Omit<SoundDescription, 'version' | 'root' | 'spatial'> {
  readonly spatial: boolean;
  readonly autoplay: boolean;
  /** Whether walls and air act on it. */
  readonly acoustics: boolean;
  readonly acousticsSelf: boolean;
  readonly sourceRadius: number;
  readonly directivity: number;
  readonly doppler: boolean;
}

/** The seconds over which a sound fades out when it is stopped or removed, unless the caller says otherwise. */
export const STOP_FADE = 0.3;

export const DEFAULT_MAX_INSTANCES = 32;

export const DEFAULT_SOUND: SoundSettings = {
  ...DEFAULT_DESCRIPTION,
  spatial: true,
  autoplay: false,
  acoustics: true,
  acousticsSelf: false,
  sourceRadius: 0.05,
  directivity: 0,
  doppler: false,
};
