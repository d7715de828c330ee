import type { Vec3 } from '../../engine/core/vec3.ts';
import type { Scene } from '../../engine/scene/scene.ts';
import type { WorldNode } from '../../engine/world/node.ts';
import type { PlacedElement } from '../base/placed-element.ts';

/** Where a sound is to play. It is noted at once, since its tag may be gone before the sound starts. */
export interface Spot {
  readonly scene: Scene | null;
  readonly inHud: boolean;
  /** What it follows, for as long as that stays in the scene. */
  readonly node: WorldNode | null;
  readonly position: Vec3;
}

export const spotOf = (tag: PlacedElement): Spot => ({
  scene: tag.scene,
  inHud: tag.inHud,
  node: tag.worldNode,
  position: tag.worldPosition,
});

/** The scenes now in the page, oldest first. */
export const scenesInPage = new Set<Scene>();
