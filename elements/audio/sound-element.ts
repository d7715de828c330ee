import type { Rolloff } from '../../engine/acoustics/rolloff.ts';
import type { Panning } from '../../engine/audio/commands.ts';
import {
  DEFAULT_MAX_INSTANCES,
  DEFAULT_SOUND,
  type SoundSettings,
  type Steal,
} from '../../engine/runtime/sound/settings.ts';
import { attribute } from '../base/attribute.ts';
import {
  amount,
  either,
  flag,
  fraction,
  integer,
  keyword,
  number,
  reach,
  text,
  time,
  volume,
} from '../base/converters.ts';
import { PlacedElement } from '../base/placed-element.ts';
import { curve, pitch, sources } from './sound-values.ts';

/** The attributes that describe a sound with a place. */
export abstract class SoundElement extends PlacedElement {
  /** A sound file, or the same sound in several formats, with commas. The first that works is used. */
  @attribute(sources, null) src!: string | null;
  /** Plays as soon as it can, and again whenever `src` is set. */
  @attribute(flag, DEFAULT_SOUND.autoplay) autoplay!: boolean;
  @attribute(text, DEFAULT_SOUND.bus) bus!: string;
  @attribute(volume, DEFAULT_SOUND.volume) volume!: number;
  /** A rate, or semitones with `st`. */
  @attribute(pitch, DEFAULT_SOUND.pitch) pitch!: number;
  @attribute(flag, DEFAULT_SOUND.loop) loop!: boolean;
  @attribute(time, DEFAULT_SOUND.loopStart) loopStart!: number;
  /** 0 is the end of the clip. */
  @attribute(time, DEFAULT_SOUND.loopEnd) loopEnd!: number;
  /** When a scene has more loops than `voices`, higher priorities are heard first. */
  @attribute(number(), DEFAULT_SOUND.priority) priority!: number;
  /** How many of this `src` may play at once. It binds a positioned loop only where it is written. */
  @attribute(integer({ min: 1 }), DEFAULT_MAX_INSTANCES) maxInstances!: number;
  /** Which of them stops to let this one play; with `none`, this one is refused. */
  @attribute(keyword<Steal>(['oldest', 'quietest', 'none']), DEFAULT_SOUND.steal) steal!: Steal;
  /** Whether its place matters. Outside a scene and in the `hud` slot, the default is off. */
  @attribute(flag, (element: SoundElement) => element.scene !== null && !element.inHud) spatial!: boolean;
  @attribute(keyword<Panning>(['hrtf', 'stereo', 'none']), DEFAULT_SOUND.panning) panning!: Panning;
  /** Within this many metres it is at full volume. */
  @attribute(number({ above: 0 }), DEFAULT_SOUND.distanceMin) distanceMin!: number;
  /** Beyond this many metres it is silent. */
  @attribute(reach, DEFAULT_SOUND.distanceMax) distanceMax!: number;
  /** How it weakens with distance: by name, or as a curve over metres. */
  @attribute(either(keyword(['inverse', 'linear', 'none'] as const), curve), DEFAULT_SOUND.rolloff) rolloff!: Rolloff;
  /** Whether walls and air act on it. */
  @attribute(flag, DEFAULT_SOUND.acoustics) acoustics!: boolean;
  /** The shape or model that it is a child of blocks it. */
  @attribute(flag, DEFAULT_SOUND.acousticsSelf) acousticsSelf!: boolean;
  /** In metres. A larger source passes behind an edge more gradually. */
  @attribute(amount, DEFAULT_SOUND.sourceRadius) sourceRadius!: number;
  /** About -Z: 0 is even, 0.5 a cardioid and 1 a dipole. */
  @attribute(fraction, DEFAULT_SOUND.directivity) directivity!: number;
  /** Sound takes time to arrive, so motion shifts its pitch. */
  @attribute(flag, DEFAULT_SOUND.doppler) doppler!: boolean;

  /** @internal */
  get settings(): SoundSettings {
    const settings: Record<string, unknown> = {};
    for (const name of Object.keys(DEFAULT_SOUND)) settings[name] = this[name as keyof SoundSettings];
    if (!this.isWritten('maxInstances')) settings.maxInstances = null;
    return settings as unknown as SoundSettings;
  }
}
