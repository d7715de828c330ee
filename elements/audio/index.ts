import { Soundscape } from '../../engine/runtime/sound/soundscape.ts';
import { offerSoundButton, pageButtonRoot } from './sound-button.ts';

export { AudioBus } from './bus.ts';
export type { BusHandle } from './bus-handle.ts';
export { AudioDuck } from './duck.ts';
export { AudioEffect } from './effect.ts';
export { AudioEmitter } from './emitter.ts';
export { AudioListenerElement } from './listener.ts';
export { audio, type PageAudio } from './page-audio.ts';

export type { Propagation } from '../../engine/acoustics/propagation.ts';
export type { RenderAudioOptions } from '../../engine/runtime/sound/render-audio.ts';

offerSoundButton(Soundscape.page, pageButtonRoot);
