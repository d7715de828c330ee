import { DEFAULT_SOUND } from '../../engine/audio/playback/settings.ts';
import { attribute } from '../base/attribute.ts';
import { amount, flag, fraction } from '../base/converters.ts';
import { SoundElement } from './sound-element.ts';

/**
 * A tag that plays its sound from where it stands.
 *
 * @group Source
 */
export abstract class SoundingElement extends SoundElement {
  /** Whether walls and air act on it. */
  @attribute(flag, DEFAULT_SOUND.acoustics) acoustics!: boolean;
  /** The shape or model that it is a child of blocks it. */
  @attribute(flag, DEFAULT_SOUND.acousticsSelf) acousticsSelf!: boolean;
  /** In metres. A larger source passes behind an edge more gradually. */
  @attribute(amount, DEFAULT_SOUND.sourceRadius) sourceRadius!: number;
  /** How much it favours its own -Z: 0 is even, 0.5 a cardioid and 1 a dipole. */
  @attribute(fraction, DEFAULT_SOUND.directivity) directivity!: number;
  /** Sound takes time to arrive, so motion shifts its pitch. */
  @attribute(flag, DEFAULT_SOUND.doppler) doppler!: boolean;
}
