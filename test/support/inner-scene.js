import { innerSceneOf, Scene } from '../../engine/public/scene.ts';

/** A scene without tags, with all that the public `Scene` hides. */
export const innerScene = () => innerSceneOf(new Scene(document.createElement('canvas')));
