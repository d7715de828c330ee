import type { Vec3Like } from '../../../../core/vec3.ts';
import { GrowingBuffer, type GpuMemory } from '../../device/memory.ts';
import { withRoom } from '../../../../core/with-room.ts';
import { structLayout } from '../../../raster/struct-layout.ts';
import { Form } from './form.ts';
import code from './instance-distance.wgsl';
import type { Instance } from './instance.ts';

type Member = 'across' | 'middle' | 'form' | 'extent' | 'squareness' | 'cell' | 'sdf' | 'cells' | 'capHeight';
const RECORD = structLayout<Member>(code, 'InstanceSdf');

/** The `instanceSdfs` of instance-distance.wgsl. */
export class InstanceRecords {
  private readonly stored: GrowingBuffer;
  private floats = new Float32Array(0);

  constructor(memory: GpuMemory) {
    this.stored = new GrowingBuffer(memory, 'instance SDFs', GPUBufferUsage.STORAGE);
  }

  get buffer(): GPUBuffer {
    return this.stored.buffer;
  }

  write(slots: Iterable<number>, instances: readonly (Instance | undefined)[], origin: Vec3Like): void {
    const floats = (this.floats = withRoom(this.floats, instances.length * RECORD.length));
    const words = new Uint32Array(floats.buffer);
    let [from, to] = [floats.length, 0];
    for (const slot of slots) {
      const at = slot * RECORD.length;
      from = Math.min(from, at);
      to = Math.max(to, at + RECORD.length);
      floats.fill(0, at, at + RECORD.length);
      const instance = instances[slot];
      if (!instance || instance.empty || (instance.form === Form.mesh && !instance.sdf?.built?.occupancy.length)) {
        // Every point is far outside it.
        floats.fill(-1e18, at + RECORD.extent, at + RECORD.extent + 3);
        continue;
      }
      const { axes, half, middle, bounds, scale, sdf } = instance;
      for (let i = 0; i < 3; i++) {
        floats.set(axes[i], at + RECORD.across + 4 * i);
        floats[at + RECORD.across + 4 * i + 3] = half[i];
        floats[at + RECORD.middle + i] = middle[i] - origin[i];
        floats[at + RECORD.extent + i] = (bounds[i + 3] - bounds[i]) / 2;
        if (!sdf?.built) continue;
        floats[at + RECORD.cell + i] = sdf.cell[i] * sdf.built.growth * scale[i];
        words[at + RECORD.cells + i] = sdf.built.cells[i];
        words[at + RECORD.sdf] = sdf.built.first;
      }
      words[at + RECORD.form] = instance.form;
      floats[at + RECORD.squareness] = instance.squareness;
      floats[at + RECORD.capHeight] = instance.capHeight;
    }
    if (this.stored.reserve(floats.byteLength)) [from, to] = [0, floats.length];
    this.stored.write(floats, from, to);
  }
}
