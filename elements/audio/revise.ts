import type { SoundPart } from '../../engine/audio/events/description.ts';
import type { Emitter } from '../../engine/audio/playback/emitter.ts';

/** Gives an emitter an edited tree. It carries on from where it was, and neither starts nor stops for the edit. */
export function revise(emitter: Emitter, root: SoundPart | null): Promise<void> {
  const { playback, settings } = emitter;
  const { intent, position, tree, track } = playback;
  if (!root || !tree || tree.silent) return emitter.load(root);
  const { fadeTarget } = track;
  emitter.settings = { ...settings, autoplay: false };
  const loading = emitter.load(root);
  emitter.settings = settings;
  if (intent === 'idle') return loading;
  playback.seek(position);
  track.fadeTo(fadeTarget, 0);
  if (intent === 'playing') playback.play();
  else playback.intent = intent;
  return loading;
}
