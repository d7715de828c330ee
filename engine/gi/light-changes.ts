import { FRAME } from '../render/frame.ts';
import type { LitFrame } from '../render/indirect-light.ts';
import type { Material } from '../world/material.ts';
import type { ChangeList, World } from '../world/world.ts';

/** As in surroundings.wgsl. */
const ROUGHEST_GLOSS = 0.7;

const isGlossy = ({ roughness, metalRoughMap, specular, metalness }: Material): boolean =>
  specular + metalness > 0 && (roughness < ROUGHEST_GLOSS || Boolean(metalRoughMap));

/** Tells when a scene's lights or its sky have changed. */
export class LightChanges {
  /** Whether the scene has had a surface that reflects the probes' texels. */
  glossy = false;

  private readonly changes: ChangeList;
  private sky: unknown[] = [];

  constructor(private readonly world: World) {
    this.changes = world.watch();
  }

  /** Since the last call. */
  take({ uniforms, sky }: LitFrame): boolean {
    const { bodies, lights } = this.changes;
    const now = [sky.panorama, ...uniforms.subarray(FRAME.skyZenith, FRAME.sunAtlas)];
    const changed = lights.size > 0 || now.some((value, i) => value !== this.sky[i]);
    this.sky = now;
    for (const body of this.glossy ? [] : bodies.keys()) this.glossy ||= body.materials.some(isGlossy);
    bodies.clear();
    lights.clear();
    return changed;
  }

  dispose(): void {
    this.world.unwatch(this.changes);
  }
}
