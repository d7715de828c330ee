import { FieldView } from './sdf/field-view.ts';
import { DEFAULT_GI_SETTINGS } from './settings.ts';
import type { CreateView } from '../extra-views.ts';
import { SceneLight } from './scene-light.ts';
import { Display } from '../../display.ts';

export const fieldViewOf =
  (showsCards: boolean): CreateView =>
  (scene, memory) => {
    const { world } = scene;
    const display = scene.system(Display);
    const light = (): SceneLight | null => (display.painter instanceof SceneLight ? display.painter : null);
    const host = {
      world,
      settings: () => light()?.settings ?? DEFAULT_GI_SETTINGS,
      isTraced: () => Boolean(light()?.probes?.tracers.sdf),
      eye: () => scene.camera.node.worldPosition(),
      // Not from inside the frame, since a listener may change the scene.
      warn: (message: string) => queueMicrotask(() => scene.warned.emit(message)),
    };
    return new FieldView(host, memory, showsCards);
  };
