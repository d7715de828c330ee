// The part of sound that is loaded on demand. Only settings.ts and soundscape.ts are meant to be imported before it.
export { Clip } from '../clips/clip.ts';
export { Emitter } from './emitter.ts';
export { hear } from './hearing/hear.ts';
export { pageMixer } from './page-mixer.ts';
export { SoundRuntime } from './runtime.ts';
