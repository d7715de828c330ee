import { FRAME } from '../render/frame.ts';
import type { LitFrame } from '../render/indirect-light.ts';
import type { ChangeList, World } from '../world/world.ts';

/** Tells when a scene's lights or its sky have changed. */
export class LightChanges {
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
    bodies.clear();
    lights.clear();
    return changed;
  }

  dispose(): void {
    this.world.unwatch(this.changes);
  }
}
