import { providePointerEvents } from './scene/lazy-pointer-events.ts';
import { PointerEvents } from './scene/pointer-events.ts';

// The scene comes first, so that the tags already in a page upgrade from the outside in.
export { MeepScene, type SceneStats } from './scene/scene.ts';
export { MeepGroup } from './scene/group.ts';
export { MeepModel } from './scene/model.ts';
export { MeepNode } from './scene/node.ts';
export { MeepMaterial } from './scene/material.ts';
export { MeepCsg } from './scene/csg.ts';
export { MeepBox } from './scene/box.ts';
export { MeepPlane } from './scene/plane.ts';
export { MeepSphere } from './scene/sphere.ts';
export { MeepCapsule } from './scene/capsule.ts';
export { MeepCylinder } from './scene/cylinder.ts';
export { MeepCamera } from './scene/camera.ts';
export { MeepLight } from './scene/light.ts';
export * from './audio/index.ts';
export { AcousticRoom } from './acoustics/room.ts';
export { AcousticDoor } from './acoustics/door.ts';
export { AcousticFieldElement } from './acoustics/field.ts';
export { ProbeGi } from './light/probe-gi.ts';
export { SdfProxy } from './light/sdf-proxy.ts';
export { MeepLabel } from './hud/label.ts';
export { SegmentedResourceBar } from './hud/resource-bar.ts';
export { MeepInspector } from './inspector/inspector.ts';

export type { FieldStats, Reverb } from './acoustics/field-link.ts';
export type { ProblemEvent } from './base/problems.ts';
export type { Amount } from './hud/bar-view.ts';
export type { DeviceLostEvent, FrameEvent, SceneProgressEvent } from './scene/events.ts';
export type { FootstepEvent } from './scene/camera.ts';
export type { Hit, RaycastOptions } from './scene/hit.ts';

providePointerEvents(PointerEvents);
