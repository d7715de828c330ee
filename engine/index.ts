export { bounceOrigin, createRayHit, RayScene, type RayFilter, type RayHit } from './rays/ray-scene.ts';
export { Scene } from './runtime/scene.ts';
export { Body } from './world/body.ts';
export { Light } from './world/light.ts';
export { DEFAULT_MATERIAL, type Material } from './world/material.ts';
export { createMesh, type Mesh } from './world/mesh.ts';
export { WorldNode } from './world/node.ts';
export type { Shape } from './world/shape.ts';
export { World } from './world/world.ts';
