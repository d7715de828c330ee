import type { Scene } from '../../scene/scene.ts';
import type { SoundSystem, SoundSystemOptions } from './sound-system.ts';

/** Fetches the sound engine, and gives the means to play sounds in a scene, or with none on the page. */
export async function openSound(scene: Scene | null = null, options: SoundSystemOptions = {}): Promise<SoundSystem> {
  const { SoundSystem } = await import('./sound-system.ts');
  return new SoundSystem(scene, options);
}
