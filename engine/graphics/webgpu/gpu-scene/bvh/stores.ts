import type { GpuMemory } from '../../device/memory.ts';
import { structLayout } from '../../../raster/struct-layout.ts';
import { Arena } from './arena.ts';
import { Link } from './layout.ts';
import code from './records.wgsl';

export const NODE = structLayout<'left' | 'right'>(code, 'BvhNode');
const TRIANGLE = structLayout<'next'>(code, 'MeshTriangle');
export const INSTANCE = structLayout<
  | 'rows'
  | 'inverse'
  | 'stretch'
  | 'absorption'
  | 'coat'
  | 'root'
  | 'material'
  | 'flags'
  | 'firstTriangle'
  | 'triangleCount'
  | 'indices'
  | 'normals'
  | 'details'
  | 'laterUvs'
  | 'maps'
>(code, 'TracedInstance');

/** It leads to triangle 0, which no query finds. */
export const EMPTY_LINK = Link.Triangle;

/** The four buffers of scene.wgsl. Node 0 is the root, triangle 0 is the empty leaf, and word 0 stands for none. */
export type Stores = Readonly<Record<'nodes' | 'triangles' | 'instances' | 'words', Arena>>;

export function createStores(memory: GpuMemory): Stores {
  const stores = {
    nodes: new Arena(memory, 'distinct triangles and bodies', NODE.length, 1),
    triangles: new Arena(memory, 'distinct triangles', TRIANGLE.length, 1),
    instances: new Arena(memory, 'parts of bodies', INSTANCE.length),
    words: new Arena(memory, 'words of vertices and indices', 1, 1),
  };
  const empty = new Uint32Array(TRIANGLE.length);
  empty[TRIANGLE.next] = Link.None;
  stores.triangles.write(0, empty);
  return stores;
}
