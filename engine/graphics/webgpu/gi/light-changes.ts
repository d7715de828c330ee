import { FRAME } from '../passes/frame.ts';
import type { PassFrame } from '../passes/pass.ts';
import { partCount, type Body } from '../../../world/body.ts';
import type { ChangeList, World } from '../../../world/world.ts';
import { ROUGHEST_GLOSS } from './probes/constants.ts';

/** Tells when a scene's lights or its sky have changed, and what finishes its surfaces have. */
export class LightChanges {
  /** The overrides of surroundings.wgsl. Each stays set, so that edits do not keep switching shaders. */
  readonly finishes = { SPECULAR: 0, GLOSSY: 0 };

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
    if (!this.finishes.GLOSSY) for (const body of bodies.keys()) this.noteFinishes(body);
    bodies.clear();
    lights.clear();
    return changed;
  }

  dispose(): void {
    this.world.unwatch(this.changes);
  }

  private noteFinishes(body: Body): void {
    for (let part = 0; part < partCount(body.geometry); part++) {
      const { roughness, metalRoughMap, specular, metalness } = body.materialOf(part);
      if (!specular && !metalness) continue;
      this.finishes.SPECULAR = 1;
      if (roughness < ROUGHEST_GLOSS || metalRoughMap) this.finishes.GLOSSY = 1;
    }
  }
}
