import type { Quat } from '../../core/quat.ts';
import type { Vec3 } from '../../core/vec3.ts';
import type { Transform } from '../model.ts';
import type { InstancesPlan } from './geometry/plan.ts';
import { numbers } from './json.ts';
import { unitQuat } from './transforms.ts';

/** The copies that EXT_mesh_gpu_instancing places within a node. */
export function readInstances({ count, attributes }: InstancesPlan, unpacked: readonly Float32Array[]): Transform[] {
  return Array.from({ length: count }, (_, index) => {
    const read = <T extends number[]>(name: keyof typeof attributes, fallback: [...T]): T => {
      const size = fallback.length;
      const values = unpacked[attributes[name] ?? -1]?.subarray(index * size, (index + 1) * size);
      return numbers(values && [...values], fallback, `the ${name} of an instance`);
    };
    return {
      position: read<Vec3>('TRANSLATION', [0, 0, 0]),
      rotation: unitQuat(read<Quat>('ROTATION', [0, 0, 0, 1])),
      scale: read<Vec3>('SCALE', [1, 1, 1]),
    };
  });
}
