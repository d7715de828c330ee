import type { ParameterValue } from '../../engine/audio/events/description.ts';
import { DEFAULT_SOUND, type SoundSettings } from '../../engine/audio/playback/settings.ts';
import { attributesOf } from '../base/attribute.ts';
import { either, reference, vector, type Reference } from '../base/converters.ts';
import type { MeepElement } from '../base/meep-element.ts';
import { PlacedElement } from '../base/placed-element.ts';
import { quote, report } from '../base/problems.ts';
import { resolveReference } from '../base/references.ts';
import type { Place } from '../scene/sound-slot.ts';
import { soundEngine } from './sound-engine.ts';
import { argument, SoundHandle, type SoundRequest } from './sound-handle.ts';
import type { SoundValue } from './sound-values.ts';
import { SoundingElement } from './sounding-element.ts';
import { scenesInPage, spotOf, type Spot } from './spot.ts';

type Settings = { [Name in Exclude<keyof SoundSettings, 'autoplay'>]?: SoundSettings[Name] | string };

export interface PlaySoundOptions extends Settings {
  /** A point, or a tag to follow. Without it the sound has no position. */
  at?: Place | null;
  /** The scene that it is in. For a point, the default is the first on screen. */
  scene?: Reference | null;
  parameters?: Record<string, ParameterValue>;
}

const place = either(vector, reference);

function locate(
  { at, scene: named }: PlaySoundOptions,
  context: Pick<SoundRequest, 'from' | 'tell'>,
): Spot | null | undefined {
  const chosen = named && (resolveReference(named, context.from) as MeepElement | null)?.sceneForChildren;
  if (named && !chosen) return void context.tell('error', `${quote('scene', named)}: expected a <meep-scene>.`);
  if (at === undefined || at === null)
    return chosen ? { scene: chosen, inHud: false, node: null, position: [0, 0, 0] } : null;
  const parsed = argument(context, 'at', place, at);
  const scenes = [...scenesInPage];
  const scene =
    chosen ||
    (soundEngine.current?.SoundRuntime.rendering?.scape.scene ??
      scenes.find((each) => each.onScreen) ??
      scenes[0] ??
      null);
  if (Array.isArray(parsed)) return { scene, inHud: false, node: null, position: parsed };
  const element = parsed && resolveReference(parsed, context.from);
  if (element instanceof PlacedElement) return element.isConnected ? spotOf(element) : { ...spotOf(element), scene };
  return void (parsed && context.tell('error', `${quote('at', at)}: expected a point, or a tag that has a position.`));
}

/** Plays a URL, a reference, an element or a description once. Such sounds may overlap, and free themselves. */
export function playSound(sound: string | URL | SoundValue, options: PlaySoundOptions = {}): SoundHandle {
  const { at } = options;
  const from = at instanceof Element && at.isConnected ? at : document.documentElement;
  const context = {
    from,
    tell: (level: 'error' | 'warning', problem: string) => report(from, level, problem, 'playSound():'),
  };
  const spot = locate(options, context);
  let refused = spot === undefined;
  const overrides: Record<string, unknown> = {};
  for (const { property, converter } of attributesOf(SoundingElement).values()) {
    const given = options[property as keyof Settings];
    if (!(property in DEFAULT_SOUND) || given === undefined || given === null) continue;
    overrides[property] = argument(context, property, converter, given);
    refused ||= overrides[property] === undefined;
  }
  // The reference is resolved now, since the tag may be gone by the time the engine has loaded.
  const found = typeof sound === 'string' && sound.startsWith('#') ? resolveReference(sound, from) : null;
  const hasPlace = at !== undefined && at !== null && !spot?.inHud;
  if (!hasPlace && !spot?.inHud) overrides.spatial = false;
  const handle = new SoundHandle(
    { ...context, sound: found ?? sound, overrides, player: overrides, spot: spot ?? null, hasPlace },
    refused,
  );
  for (const [name, value] of Object.entries(options.parameters ?? {})) handle.setParameter(name, value);
  return handle;
}
