// What <acoustic-room> needs of the engine, which a page fetches only if it has the tag.
import { SceneRooms } from '../../engine/acoustics/openings/scene-rooms.ts';
import { AcousticHearing } from '../../engine/audio/playback/hearing/acoustic-hearing.ts';
import type { Scene } from '../../engine/scene/scene.ts';

/** Has a scene's sounds pass through the rooms of its floor plan. Calling it again does nothing. */
export function useRooms(scene: Scene): void {
  scene.system(AcousticHearing);
  scene.system(SceneRooms);
}
