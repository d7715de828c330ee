import { structLayout } from '../../raster/struct-layout.ts';
import type { InstanceTable } from '../../raster/scene/instance-table.ts';
import code from '../../raster/scene/instance.wgsl';

type Value = 'opacity' | 'roughness' | 'metalness' | 'specular';

const INSTANCE = structLayout<'material'>(code, 'Instance');
const MATERIAL = structLayout<Value>(code, 'Material');

/** A factor of an instance's material. Those of one batch may differ in these. */
export const materialValue = ({ records }: InstanceTable, slot: number, name: Value): number =>
  records[slot * INSTANCE.length + INSTANCE.material + MATERIAL[name]];
