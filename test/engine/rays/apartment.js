import { ModelInstance } from '../../../engine/assets/model-instance.ts';
import { acquireModel } from '../../../engine/assets/model-pool.ts';
import { WorldNode } from '../../../engine/world/node.ts';
import { World } from '../../../engine/world/world.ts';
import { modelUrl } from '../../support/models.js';

export const LIVING_ROOM = [10, 1.6, -6.5];
export const BEDROOM = [9.5, 1.6, -9.3];

/** A world that holds the public model `dream-apartment`. */
export async function apartmentWorld() {
  const lease = acquireModel(new URL(modelUrl('dream-apartment/dream-apartment.glb'), location.href).href);
  const world = new World();
  new ModelInstance(await lease.value, Object.assign(new WorldNode(), { parent: world }));
  lease.release();
  return world;
}
