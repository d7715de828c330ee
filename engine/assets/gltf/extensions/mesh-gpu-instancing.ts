// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Vendor/EXT_mesh_gpu_instancing
import type { GLTF } from '@gltf-transform/core';
import type { Quat } from '../../../core/quat.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import { checkCount, LIMITS } from '../../limits.ts';
import type { Transform } from '../../model.ts';
import type { GltfFeature, GltfFile } from '../feature.ts';
import { COMPONENTS } from '../geometry/accessor.ts';
import { extensionOf, lookUp, numbers } from '../json.ts';
import { unitQuat } from '../transforms.ts';

const ATTRIBUTE_SIZES = { TRANSLATION: 3, ROTATION: 4, SCALE: 3 };

interface InstancesPlan {
  readonly count: number;
  /** Indices into `GeometryPlan.accessors`. */
  readonly attributes: Partial<Record<keyof typeof ATTRIBUTE_SIZES, number>>;
}

export const feature: GltfFeature = (file) => {
  const plans = file.placed.map(({ source }) => planInstances(file, source));
  const total = plans.reduce((sum, plan) => sum + (plan?.count ?? 0), plans.length);
  checkCount(total, LIMITS.nodes, 'nodes and instances or more');
  return ({ nodes }, { accessors }) =>
    plans.forEach((plan, place) => {
      const { mesh } = nodes[place];
      if (plan && mesh) nodes[place].mesh = { ...mesh, instances: readInstances(plan, accessors) };
    });
};

function planInstances({ json, geometry }: GltfFile, node: GLTF.INode): InstancesPlan | null {
  const accessorAt = (index: number): GLTF.IAccessor => lookUp(json.accessors, index, 'accessor');
  const source = extensionOf<{ attributes?: Record<string, number> }>(node, 'EXT_mesh_gpu_instancing')?.attributes;
  const counts = Object.values(source ?? {}).map((index) => accessorAt(index).count);
  if (!source || !counts.length) return null;
  const attributes = Object.entries(ATTRIBUTE_SIZES)
    .filter(([name]) => name in source)
    .map(([name, size]) => {
      if (COMPONENTS[accessorAt(source[name]).type] !== size)
        throw new Error(`an instance's ${name} is not VEC${size}`);
      return [name, geometry.addAccessor(source[name])];
    });
  return { count: Math.min(...counts), attributes: Object.fromEntries(attributes) };
}

function readInstances({ count, attributes }: InstancesPlan, unpacked: readonly Float32Array[]): Transform[] {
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
