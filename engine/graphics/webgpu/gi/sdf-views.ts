import type { Scene } from '../../../scene/scene.ts';
import type { Pass } from '../passes/pass.ts';
import { COLOR } from '../passes/resources.ts';
import { SceneLight } from './scene-light.ts';
import { SdfView, type SdfViewHost } from './sdf/sdf-view.ts';
import { DEFAULT_GI_SETTINGS } from '../../probes/settings.ts';

const hostOf = (scene: Scene): SdfViewHost => ({
  world: scene.world,
  settings: () => scene.findSystem(SceneLight)?.settings ?? DEFAULT_GI_SETTINGS,
  isTraced: () => Boolean(scene.findSystem(SceneLight)?.probes?.tracers.sdf),
  eye: () => scene.camera.node.worldPosition(),
  // It is not sent from inside the frame, since a listener may change the scene.
  warn: (message) => queueMicrotask(() => scene.warned.emit(message)),
});

const passOf = (showsCards: boolean): Pass => ({
  stage: 'shading',
  reads: [],
  writes: [COLOR],
  scalesWith: 'pixels',
  feature: 'view',
  create: ({ scene, memory }) => new SdfView(hostOf(scene), memory, showsCards),
});

export const bricksViewPass = passOf(false);
export const cardsViewPass = passOf(true);
