import type { Box } from '../../../../core/box.ts';
import type { Vec3Like } from '../../../../core/vec3.ts';
import type { World } from '../../../../world/world.ts';
import type { Tracer, TracerFrame } from '../tracer.ts';
import { sdfSceneLayout, sdfScenes, type SdfScene } from './sdf-scene.ts';
import probeRays from './probe-rays.wgsl';
import siteRays from './site-rays.wgsl';

/** Marches distance-field bricks, and reads the look of a hit from its instance's cards. */
export class SdfTracer implements Tracer {
  readonly name = 'sdf';
  readonly screenFirst = true;
  readonly shaders = { probeRays, siteRays };
  readonly shadowConstants = {};
  readonly layout: GPUBindGroupLayout;
  readonly scene: SdfScene;

  private readonly stopListening: () => void;
  private revision = -1;

  constructor(
    private readonly device: GPUDevice,
    private readonly world: World,
    warn: (message: string) => void,
  ) {
    this.layout = sdfSceneLayout(device);
    this.scene = sdfScenes(device).acquire(world);
    this.stopListening = this.scene.warned.listen(warn);
  }

  get constants(): Readonly<Record<string, number>> {
    return this.scene.cards.constants;
  }

  get group(): GPUBindGroup {
    return this.scene.group;
  }

  get origin(): Vec3Like {
    return this.scene.origin;
  }

  get bounds(): Readonly<Box> {
    return this.scene.bounds;
  }

  get busy(): boolean {
    return this.scene.busy;
  }

  get sharedBytes(): number {
    return this.scene.bytes;
  }

  update(frame: TracerFrame): boolean {
    this.scene.update(frame);
    // A view may have updated it meanwhile.
    const changed = this.revision !== this.scene.revision;
    this.revision = this.scene.revision;
    return changed;
  }

  dispose(): void {
    this.stopListening();
    sdfScenes(this.device).release(this.world);
  }
}
