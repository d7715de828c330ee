// The tags that show a place, without those for sound, bounced light, carving or editing parts.
// The scene comes first, so that the tags already in a page upgrade from the outside in.
export { MeepScene, type SceneStats } from './scene/scene.ts';
export { MeepGroup } from './scene/group.ts';
export { MeepModel } from './scene/model.ts';
export { MeepBox } from './scene/box.ts';
export { MeepPlane } from './scene/plane.ts';
export { MeepSphere } from './scene/sphere.ts';
export { MeepCapsule } from './scene/capsule.ts';
export { MeepCylinder } from './scene/cylinder.ts';
export { MeepCamera } from './scene/camera.ts';
export { MeepLight } from './scene/light.ts';
export { MeepLabel } from './hud/label.ts';

export type { ProblemEvent } from './base/problems.ts';
export type { DeviceLostEvent, FrameEvent, SceneProgressEvent } from './scene/events.ts';
export type { FootstepEvent } from './scene/camera.ts';
export type { Hit, RaycastOptions } from './scene/hit.ts';
