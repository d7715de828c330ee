import type { Graph } from '../diffraction/path-finder.ts';
import type { Reverberation } from '../../core/reverberation.ts';
import type { Signal } from '../../core/signal.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import type { WorldNode } from '../../world/node.ts';
import type { Scene } from '../../scene/scene.ts';
import { Soundscape } from '../../audio/playback/soundscape.ts';
import { SceneAcoustics } from '../../audio/playback/hearing/scene-acoustics.ts';

/** An acoustic field, as sounds use it. */
export interface HeardField extends Graph {
  readonly wet: number;
  readonly pathing: boolean;
  /** Any of its members has changed, or what a probe has measured. */
  readonly changed: Signal;
  /** `undefined` where no measured probe is in sight. The owners in `ignore` hide none. */
  reverberationAt(point: Vec3Like, ignore: readonly WorldNode[]): Reverberation | null | undefined;
  advance(dt: number): boolean;
  sync(): void;
}

/** Makes a scene's sounds ring, and go around corners. Returns the function that undoes it. */
export function attachField(scene: Scene, field: HeardField): () => void {
  const acoustics = SceneAcoustics.of(scene);
  acoustics.setField(field);
  return () => void (acoustics.field === field && acoustics.setField(null));
}

export function earOf(scene: Scene): Vec3 {
  const listener = [...Soundscape.of(scene).listeners].findLast(({ node }) => node.shown);
  return (listener ?? scene.camera).node.worldPosition();
}
