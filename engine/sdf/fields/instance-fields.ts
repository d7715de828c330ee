import { emptyBox, type Box, type BoxLike } from '../../core/box.ts';
import type { Vec3Like } from '../../core/vec3.ts';
import { CachedGroup, createGroup } from '../../gpu/bindings.ts';
import { GrowingBuffer, withRoom, type GpuMemory } from '../../gpu/memory.ts';
import { perDevice } from '../../gpu/per-device.ts';
import { structLayout } from '../../gpu/struct-layout.ts';
import type { Body } from '../../world/body.ts';
import { stopsLight, type BuildFrame, type InstanceStore, type Placing } from '../instance-store.ts';
import { Form } from './form.ts';
import code from './instance-distance.wgsl';
import { Instance } from './instance.ts';

const RECORD = structLayout<'across' | 'middle' | 'form' | 'extent' | 'squareness' | 'capHeight'>(
  code,
  'FieldInstance',
);
const NOWHERE = emptyBox();

const layoutOf = perDevice((device) =>
  device.createBindGroupLayout({
    entries: [{ binding: 0, visibility: GPUShaderStage.COMPUTE, buffer: { type: 'read-only-storage' } }],
  }),
);

/** The distance to each instance: by formula for a shape, and from a field that its copies share for a mesh. */
export class InstanceFields implements InstanceStore {
  readonly layout: GPUBindGroupLayout;
  readonly arrived: number[] = [];
  readonly busy = false;
  readonly usable = true;
  constants: Readonly<Record<string, number>> = { ROUND_FIELDS: 0 };

  private readonly instances: (Instance | undefined)[] = [];
  private readonly changed = new Set<number>();
  private readonly buffer: GrowingBuffer;
  private readonly cachedGroup = new CachedGroup();
  private floats = new Float32Array(0);

  constructor(
    private readonly memory: GpuMemory,
    readonly warn: (message: string) => void,
  ) {
    this.layout = layoutOf(memory.device);
    this.buffer = new GrowingBuffer(memory, 'field instances', GPUBufferUsage.STORAGE);
  }

  get group(): GPUBindGroup {
    const buffers = [this.buffer.buffer];
    return this.cachedGroup.get(buffers, () => createGroup(this.memory.device, this.layout, buffers));
  }

  get stats(): { fields: number; instances: number; builds: number; bytes: number } {
    return { fields: 0, instances: this.instances.filter(Boolean).length, builds: 0, bytes: this.buffer.buffer.size };
  }

  set(slot: number, body: Body, _change: number, _placing: Placing): void {
    const instance = (this.instances[slot] ??= new Instance());
    instance.place(body.geometry, body.node.matrix);
    if (instance.form === Form.mesh || !stopsLight(body.materialOf(0))) instance.clear();
    if (instance.form >= Form.capsule && !this.constants.ROUND_FIELDS) this.constants = { ROUND_FIELDS: 1 };
    this.changed.add(slot);
  }

  delete(slot: number): void {
    this.instances[slot] = undefined;
    this.changed.delete(slot);
  }

  update({ origin }: BuildFrame): boolean {
    this.arrived.length = 0;
    if (!this.changed.size) return false;
    const floats = (this.floats = withRoom(this.floats, this.instances.length * RECORD.length));
    const words = new Uint32Array(floats.buffer);
    for (const slot of this.changed) {
      const { axes, half, middle, bounds, form, squareness, capHeight } = this.instances[slot] as Instance;
      const at = slot * RECORD.length;
      for (let i = 0; i < 3; i++) {
        floats.set([...axes[i], half[i]], at + RECORD.across + 4 * i);
        floats[at + RECORD.middle + i] = middle[i] - origin[i];
        floats[at + RECORD.extent + i] = Math.max((bounds[i + 3] - bounds[i]) / 2, -1e18);
      }
      words[at + RECORD.form] = form;
      floats[at + RECORD.squareness] = squareness;
      floats[at + RECORD.capHeight] = capHeight;
    }
    this.changed.clear();
    this.buffer.reserve(floats.byteLength);
    this.buffer.write(floats, 0, floats.length);
    return true;
  }

  touches(slot: number, box: BoxLike): boolean {
    return this.instances[slot]?.touches(box) ?? false;
  }

  contains(slot: number, point: Vec3Like): boolean {
    return this.instances[slot]?.contains(point) ?? false;
  }

  boundsOf(slot: number): Readonly<Box> {
    return this.instances[slot]?.bounds ?? NOWHERE;
  }

  settled(): Promise<unknown> {
    return Promise.resolve();
  }

  dispose(): void {
    this.memory.free(this.buffer.buffer);
  }
}
