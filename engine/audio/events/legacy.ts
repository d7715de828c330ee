import type { Curve } from '../../core/curve.ts';
import { BUILT_IN_BUSES } from '../mixer/bus-layout.ts';
import {
  clipOf,
  DEFAULT_DESCRIPTION,
  DEFAULT_PART,
  MAX_PARTS,
  NO_JITTER,
  type ClipPart,
  type SoundDescription,
} from './description.ts';

/** Its fields are properties of `<audio-trigger>`. */
export interface ConvertedTrigger {
  playOn: string;
  stopOn: string | null;
  sound: SoundDescription;
}

export interface ConvertedSound {
  /** An emitter's sound; `null` if it has no tracks. */
  event: SoundDescription | null;
  /** A controller's rules. */
  triggers: ConvertedTrigger[];
  /** What was changed or left out. */
  warnings: string[];
}

type Json = Record<string, unknown>;

const LOUDEST = 1000;
const SMOOTH_STEPS = 16;

const objectOf = (value: unknown): Json => (typeof value === 'object' && value ? (value as Json) : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const nameOf = (value: unknown): string => (typeof value === 'string' ? value.trim() : '');
const isOn = (value: unknown): boolean => Boolean(value) && value !== 'false';

/** A smoothstep from full volume at `near` to silence at `far`. */
const smoothRolloff = (near: number, far: number): Curve =>
  Array.from({ length: SMOOTH_STEPS + 1 }, (_, i) => {
    const t = i / SMOOTH_STEPS;
    return [near + t * (far - near), 1 - t * t * (3 - 2 * t)];
  });

class Conversion {
  readonly warnings: string[] = [];

  constructor(private readonly buses: readonly string[]) {}

  emitter(json: Json): SoundDescription | null {
    const clips = this.clips(json);
    if (!clips.length) return null;
    const sound = { ...this.common(json), ...this.placement(json) };
    const [{ src, volume, loop }] = clips;
    if (clips.length === 1) return { ...sound, root: clipOf(src), volume: sound.volume * volume, loop };
    this.warnings.push(`Its ${clips.length} tracks became one blend, and now start and stop together.`);
    return { ...sound, root: { type: 'blend', ...DEFAULT_PART, parameter: '', children: clips } };
  }

  rule(json: Json, index: number): ConvertedTrigger[] {
    const children = this.clips(json);
    const playOn = nameOf(json.startEvent);
    if (!playOn || !children.length) {
      this.warnings.push(`Rule ${index} has no ${playOn ? 'tracks' : 'startEvent'}, and was left out.`);
      return [];
    }
    const root = {
      type: 'random',
      ...DEFAULT_PART,
      volumeJitter: NO_JITTER,
      pitchJitter: NO_JITTER,
      children,
    } as const;
    return [
      { playOn, stopOn: nameOf(json.stopEvent) || null, sound: { ...this.common(json), loop: isOn(json.loop), root } },
    ];
  }

  private clips(json: Json): ClipPart[] {
    const tracks = listOf(json.tracks);
    const clips = tracks.slice(0, MAX_PARTS - 1).flatMap((each) => {
      const track = typeof each === 'string' ? { url: each } : objectOf(each);
      const url = nameOf(track.url);
      if (!url || url.startsWith('#') || !URL.canParse(url, 'file:///')) return [];
      return { ...clipOf([url]), volume: this.amount(track, 'volume', 1, LOUDEST), loop: isOn(track.loop) };
    });
    if (clips.length < tracks.length)
      this.warnings.push(`${tracks.length - clips.length} of the tracks had no usable url, and were left out.`);
    return clips;
  }

  private common(json: Json): Omit<SoundDescription, 'root'> {
    const channel = nameOf(json.channel);
    const bus = this.buses.find((name) => name.toLowerCase() === channel.toLowerCase());
    if (channel && !bus) this.warnings.push(`The channel "${channel}" is no known bus, so "effects" is used.`);
    return { ...DEFAULT_DESCRIPTION, bus: bus ?? 'effects', volume: this.amount(json, 'volume', 1, LOUDEST) };
  }

  private placement(json: Json): Partial<Omit<SoundDescription, 'root'>> {
    const flags = { ...json, ...objectOf(json.flags) };
    const [panned, attenuated] = [isOn(flags.spatialization), isOn(flags.attenuated)];
    // An inverse rolloff divides by the least distance, and every rolloff by the range.
    const distanceMin = Math.max(this.amount(json, 'distanceMin', DEFAULT_DESCRIPTION.distanceMin), 0.01);
    const distanceMax = Math.max(this.amount(json, 'distanceMax', DEFAULT_DESCRIPTION.distanceMax), distanceMin * 1.01);
    const attenuation = nameOf(json.attenuation ?? 'logarithmic').toLowerCase();
    let rolloff: SoundDescription['rolloff'] = 'inverse';
    if (attenuation === 'linear') rolloff = 'linear';
    else if (attenuation === 'smooth') rolloff = smoothRolloff(distanceMin, distanceMax);
    else if (attenuation !== 'logarithmic')
      this.warnings.push(`The attenuation ${JSON.stringify(json.attenuation)} is unknown, so logarithmic is used.`);
    return {
      spatial: panned || attenuated,
      panning: panned ? 'hrtf' : 'none',
      rolloff: attenuated ? rolloff : 'none',
      distanceMin,
      distanceMax,
    };
  }

  private amount(json: Json, name: string, fallback: number, most = 1e15): number {
    const given = json[name] ?? fallback;
    const value = typeof given === 'string' && given.trim() ? Number(given) : given;
    if (typeof value === 'number' && value >= 0 && value <= most) return value;
    this.warnings.push(
      `The ${name} ${typeof given === 'number' ? given : JSON.stringify(given)} is not a number from 0 to ${most}, so ${fallback} is used.`,
    );
    return fallback;
  }
}

/**
 * Turns a track-list emitter or a controller, as an object or as JSON text, into sounds that can be played.
 * `buses` names those of your own that a channel may stand for.
 */
export function convertLegacySound(json: unknown, { buses = [] }: { buses?: readonly string[] } = {}): ConvertedSound {
  const given: unknown = typeof json === 'string' ? JSON.parse(json.trim()) : json;
  if (typeof given !== 'object' || !given)
    throw new TypeError(`convertLegacySound(${given}): expected an emitter or a controller.`);
  const conversion = new Conversion([...BUILT_IN_BUSES, ...buses]);
  const rules = Array.isArray(given) ? given : 'startEvent' in given ? [given] : listOf(objectOf(given).rules);
  return {
    event: 'startEvent' in given ? null : conversion.emitter(objectOf(given)),
    triggers: rules.flatMap((rule, index) => conversion.rule(objectOf(rule), index)),
    warnings: conversion.warnings,
  };
}
