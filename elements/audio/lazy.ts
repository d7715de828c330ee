// All that the tags load on demand.
export * from '../../engine/audio/playback/index.ts';
export { describe, describeArgument, withSettingsOf } from './describe.ts';
export { holdFiles } from './hold-files.ts';
export { startOneShot } from './one-shot.ts';
export { revise } from './revise.ts';
export { settingsOf } from './settings.ts';
