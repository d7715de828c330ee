import { CachedGroup, createGroup } from '../../device/bindings.ts';
import type { PassFrame } from '../../passes/pass.ts';
import type { Viewpoint } from '../../../views/viewpoint.ts';
import code from './look.wgsl';
import { computeLayout, pipelineOf, READ, GBUFFER, UNIFORM, WRITE, type Recipe } from './pipelines.ts';
import type { ProbeStore } from './store.ts';

const WORKGROUP_SIDE = 8;
/** About this many pixels ask in a frame, which is many for each probe in view. */
const ASKING_PIXELS = 6000;
/** Every pixel has then asked within the frames that a stamp holds for. */
const LONGEST_STRIDE = 4;

const layoutOf = computeLayout(UNIFORM, READ, WRITE, READ, GBUFFER);

export const lookRecipe = (device: GPUDevice): Recipe => ({ code, entryPoint: 'look', layouts: [layoutOf(device)] });

/** The side of the squares of the picture from which one pixel asks in each frame. */
export const lookStride = ({ width, height }: Viewpoint): number =>
  Math.min(Math.ceil(Math.sqrt((width * height) / ASKING_PIXELS)), LONGEST_STRIDE);

/** Dispatches look.wgsl. */
export class LookPass {
  private readonly group = new CachedGroup();

  constructor(
    private readonly device: GPUDevice,
    private readonly store: ProbeStore,
  ) {}

  encode(pass: GPUComputePassEncoder, { group, viewpoint }: PassFrame, gBuffer: GPUTextureView): void {
    const { device } = this;
    const { gi, grid, stamps, texels } = this.store;
    const layout = layoutOf(device);
    const create = (): GPUBindGroup =>
      createGroup(device, layout, [...[gi, grid, stamps, texels].map((buffer) => ({ buffer })), gBuffer]);
    const side = lookStride(viewpoint) * WORKGROUP_SIDE;
    pass.setPipeline(pipelineOf(device, lookRecipe(device)));
    pass.setBindGroup(0, group);
    pass.setBindGroup(1, this.group.get([gBuffer], create));
    pass.dispatchWorkgroups(Math.ceil(viewpoint.width / side), Math.ceil(viewpoint.height / side));
  }
}
