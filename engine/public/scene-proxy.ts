import { SceneProxy as InnerProxy } from '../graphics/webgpu/sdf/proxy/scene-proxy.ts';
import type { ProxySettings } from '../distance/settings.ts';
import type { SceneHandle } from '../scene/handle.ts';
import { innerSceneOf, type Scene } from './scene.ts';

/** A signed distance field of a scene, which can follow it. */
export class SceneProxy extends InnerProxy {
  constructor(scene: Scene | SceneHandle, settings?: Partial<ProxySettings>) {
    super(innerSceneOf(scene, 'new SceneProxy()'), settings);
  }
}
