import type { ChangeList, World } from '../../../world/world.ts';
import { FRAME } from '../../raster/frame.ts';
import type { PassFrame } from '../passes/pass.ts';

/** Tells when a scene's lights or its sky have changed. */
export class LightChanges {
  private readonly changes: ChangeList;
  private sky: unknown[] = [];

  constructor(private readonly world: World) {
    this.changes = world.watch();
  }

  /** Since the last call. */
  take({ uniforms, sky, lights: { lamps } }: PassFrame): boolean {
    const { bodies, lights } = this.changes;
    // The lamps are counted, since they join the frame only when their code has arrived.
    const now = [lamps.length, sky.panorama, ...uniforms.subarray(FRAME.skyZenith, FRAME.sunAtlas)];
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
