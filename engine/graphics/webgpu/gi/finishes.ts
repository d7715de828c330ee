import { partCount, type Body } from '../../../world/body.ts';
import { Change } from '../../../world/change.ts';
import type { ChangeList, World } from '../../../world/world.ts';
import { extensionsOf } from '../../materials/extensions/extensions.ts';
import { ROUGHEST_GLOSS, ROUGHEST_TRACED } from './constants.ts';

/** Which finishes a scene's surfaces have had. Each stays set, so that edits do not keep switching shaders. */
export class Finishes {
  /** Whether any lobe shows the probes' radiance, whether a metal's or a coat's does, and whether there is a mirror or a coat. */
  readonly constants = { GLOSSY: 0, METALS: 0, MIRRORS: 0, COATS: 0 };
  /** Whether any surface's reflection is traced. */
  isPolished = false;
  /** Whether any is emissive. */
  glows = false;

  private readonly changes: ChangeList;

  constructor(private readonly world: World) {
    this.changes = world.watch();
  }

  update(): void {
    const { bodies, lights } = this.changes;
    for (const [body, change] of bodies) if (change !== Change.Moved) this.note(body);
    bodies.clear();
    lights.clear();
  }

  dispose(): void {
    this.world.unwatch(this.changes);
  }

  private note(body: Body): void {
    const { constants } = this;
    for (let part = 0; part < partCount(body.geometry); part++) {
      const material = body.materialOf(part);
      const { roughness, metalRoughMap, specular, metalness, unlit } = material;
      this.glows ||= material.emissive.some(Boolean);
      const isCoated = extensionsOf(material).includes('clearcoat');
      if (unlit || !(specular || metalness || isCoated)) continue;
      const smoothest = metalRoughMap || isCoated ? 0 : roughness;
      constants.GLOSSY ||= Number(smoothest < ROUGHEST_GLOSS);
      constants.METALS ||= Number(isCoated || (smoothest < ROUGHEST_GLOSS && metalness > 0));
      constants.MIRRORS ||= Number(smoothest < ROUGHEST_TRACED && metalness > 0);
      constants.COATS ||= Number(isCoated);
      this.isPolished ||= smoothest < ROUGHEST_TRACED;
    }
  }
}
