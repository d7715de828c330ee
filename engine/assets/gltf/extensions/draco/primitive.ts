// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Khronos/KHR_draco_mesh_compression
import type { GLTF } from '@gltf-transform/core';
import { extensionOf } from '../../json.ts';

export const DRACO = 'KHR_draco_mesh_compression';

export interface DracoExtension {
  bufferView: number;
  /** Draco's own id for each semantic. */
  attributes: Record<string, number>;
}

export const dracoOf = (primitive: GLTF.IMeshPrimitive): DracoExtension | undefined => extensionOf(primitive, DRACO);
