import { DEFAULT_SOUND, type SoundSettings } from '../../engine/audio/playback/settings.ts';
import { SETTING_NAMES, type Described } from './describe.ts';

const PLACE_SETTINGS = (Object.keys(DEFAULT_SOUND) as (keyof SoundSettings)[]).filter(
  (name) => !(SETTING_NAMES as string[]).includes(name),
);

/** How a sound is played by a tag, or with the options of `playSound`. */
export function settingsOf(described: Described, player: Partial<SoundSettings>, hasPlace: boolean): SoundSettings {
  const settings: Record<string, unknown> = {};
  for (const name of SETTING_NAMES) settings[name] = described[name];
  for (const name of PLACE_SETTINGS) settings[name] = player[name] ?? DEFAULT_SOUND[name];
  settings.spatial ??= hasPlace && described.bus !== 'music';
  return settings as unknown as SoundSettings;
}
