import { CachedGroup } from '../device/bindings.ts';
import type { GpuMemory } from '../device/memory.ts';
import { perDevice } from '../device/per-device.ts';
import { DEPTH } from '../passes/gbuffer/gbuffer.ts';
import type { PassFrame, PassInstance } from '../passes/pass.ts';
import { AMBIENT } from '../passes/resources.ts';
import { Detail, DETAIL_BINDINGS } from './detail/detail.ts';
import code from './forward.wgsl';
import type { ProbeLight } from './probe-light.ts';
import { drawMarkers } from './probes/markers.ts';
import { entriesFor, READ, GBUFFER, UNIFORM, WRITE } from './probes/pipelines.ts';

const forwardLayout = perDevice((device) => {
  const entries = entriesFor(GPUShaderStage.FRAGMENT, [UNIFORM, READ, WRITE, READ, READ, GBUFFER]);
  return device.createBindGroupLayout({ entries: [...entries, ...DETAIL_BINDINGS] });
});

/** One view's part of bounced light: the detail in its screen space, and what its forward pass binds. */
export class ViewLight implements PassInstance {
  private readonly detail: Detail;
  private readonly group = new CachedGroup();
  /** The one that the last frame was drawn with. */
  private light: ProbeLight | undefined;

  constructor(
    private readonly currentLight: () => ProbeLight,
    private readonly memory: GpuMemory,
  ) {
    this.detail = new Detail(memory);
  }

  get stale(): boolean {
    return this.light?.stale ?? true;
  }

  encode(frame: PassFrame): void {
    const { device } = this.memory;
    const light = (this.light = this.currentLight());
    const gBuffer = DEPTH.read(frame);
    light.details.add(this.detail);
    this.detail.encode(frame, gBuffer, light.detailInputs);
    AMBIENT.write(frame, {
      shader: { code, constants: light.forwardConstants, layout: forwardLayout(device) },
      group: this.bind(light, gBuffer),
      overlay: frame.look.view === 'probes' ? (pass) => drawMarkers(device, pass, light.volume.store) : undefined,
    });
  }

  submitted(): void {
    this.light?.answerQuestions();
  }

  dispose(): void {
    this.light?.details.delete(this.detail);
    this.detail.dispose();
  }

  private bind({ volume }: ProbeLight, gBuffer: GPUTextureView): GPUBindGroup {
    const { device } = this.memory;
    const { gi, grid, stamps, probes, texels } = volume.store;
    const { entries } = this.detail;
    return this.group.get([entries, gBuffer, gi], () => {
      const resources = [...[gi, grid, stamps, probes, texels].map((buffer) => ({ buffer })), gBuffer];
      const own = resources.map((resource, binding) => ({ binding, resource }));
      return device.createBindGroup({ layout: forwardLayout(device), entries: [...own, ...entries] });
    });
  }
}
