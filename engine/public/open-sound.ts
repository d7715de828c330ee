import type { SoundSystem, SoundSystemOptions } from '../audio/playback/sound-system.ts';
import type { SceneHandle } from '../scene/handle.ts';
import { innerSceneOf, type Scene } from './scene.ts';

/** Fetches the sound engine, and gives the means to play sounds in a scene, or with none on the page. */
export async function openSound(
  scene: Scene | SceneHandle | null = null,
  options: SoundSystemOptions = {},
): Promise<SoundSystem> {
  const inner = scene === null ? null : innerSceneOf(scene, 'openSound()');
  inner?.loading.needBodies();
  const { SoundSystem } = await import('../audio/playback/sound-system.ts');
  return new SoundSystem(inner, options);
}
