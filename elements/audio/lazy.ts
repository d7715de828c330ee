// The sound engine, as the tags fetch it on demand. Before that they may import only its plain data, such as settings.ts
// and soundscape.ts, so that a page with no sound fetches none of the rest.
export { Clip } from '../../engine/audio/clips/clip.ts';
export { Emitter } from '../../engine/audio/playback/emitter.ts';
export { hear } from '../../engine/audio/playback/hearing/hear.ts';
export { pageMixer } from '../../engine/audio/playback/page-mixer.ts';
export { SoundRuntime } from '../../engine/audio/playback/runtime.ts';
export { describe, describeArgument, withSettingsOf } from './describe.ts';
export { holdFiles } from './hold-files.ts';
export { startOneShot } from './one-shot.ts';
export { revise } from './revise.ts';
export { settingsOf } from './settings.ts';
