// The part of sound that is loaded on demand. Only settings.ts and soundscape.ts are meant to be imported before it.
export { Clip } from '../../audio/clip.ts';
export { Emitter } from './emitter.ts';
export { hear } from './hear.ts';
export { pageMixer } from './page-mixer.ts';
export { Space } from './space.ts';
