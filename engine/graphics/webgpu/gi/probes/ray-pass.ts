import { createGroup } from '../../device/bindings.ts';
import type { Workgroups } from '../../device/compute.ts';
import type { PassFrame } from '../../passes/pass.ts';
import type { Emitters } from '../detail/emitters.ts';
import type { Tracer } from '../tracer.ts';
import { computeLayout, pipelineOf, READ, UNIFORM, WRITE, type Recipe } from './pipelines.ts';
import type { ProbeStore, RayStore } from './store.ts';

const layoutOf = computeLayout(UNIFORM, READ, WRITE);

/** What rays meet, and what lights their hits. */
export interface RayScene {
  readonly frame: PassFrame;
  readonly tracer: Tracer;
  readonly emitters: Emitters;
  /** The overrides of hit-light.wgsl. */
  readonly lightTraits: Readonly<Record<string, number>>;
}

type EntryPoint = 'traceProbes' | 'gather';

export const rayRecipe = (
  device: GPUDevice,
  { frame, tracer, emitters, lightTraits }: RayScene,
  entryPoint: EntryPoint,
): Recipe => ({
  code: tracer.shaders.probeRays,
  entryPoint,
  layouts: [tracer.layout, layoutOf(device), emitters.layout],
  constants: { ...tracer.constants, ...lightTraits, PANORAMA: Number(Boolean(frame.sky.panorama)) },
});

/** Dispatches an entry point of rays.wgsl. */
export class RayPass {
  private readonly group: GPUBindGroup;

  constructor(
    private readonly device: GPUDevice,
    { gi }: ProbeStore,
    { turns, rays }: RayStore,
    private readonly entryPoint: EntryPoint,
    private readonly size: Workgroups,
  ) {
    const resources = [gi, turns, rays].map((buffer) => ({ buffer }));
    this.group = createGroup(device, layoutOf(device), resources);
  }

  encode(pass: GPUComputePassEncoder, scene: RayScene): void {
    const { device, size } = this;
    const { frame, tracer, emitters } = scene;
    pass.setPipeline(pipelineOf(device, rayRecipe(device, scene, this.entryPoint)));
    [frame.group, tracer.group, this.group, emitters.group].forEach((group, i) => pass.setBindGroup(i, group));
    if (typeof size === 'number') pass.dispatchWorkgroups(size);
    else pass.dispatchWorkgroupsIndirect(size.buffer, size.offset);
  }
}
