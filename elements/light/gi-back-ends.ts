import { LazyModule } from '../../engine/core/lazy-module.ts';
import type { BackendName } from '../../engine/graphics/backend.ts';
import type { BouncedLight } from '../../engine/graphics/probes/bounced-light.ts';
import type { Scene } from '../../engine/scene/scene.ts';

export type LightClass = new (scene: Scene) => BouncedLight;

/** Each back end's bounced light. */
export const LIGHT_CODE: Record<BackendName, LazyModule<LightClass>> = {
  webgpu: new LazyModule<LightClass>(
    async () => (await import('../../engine/graphics/webgpu/gi/scene-light.ts')).SceneLight,
  ),
  webgl2: new LazyModule<LightClass>(
    async () => (await import('../../engine/graphics/webgl2/gi/cpu-light.ts')).CpuLight,
  ),
};
