// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Vendor/EXT_meshopt_compression
import type { GLTF } from '@gltf-transform/core';
import { extensionOf, type Span } from '../../json.ts';

export const MESHOPT = 'EXT_meshopt_compression';

/** Where a buffer view's compressed bytes are, and how they unpack. */
export interface MeshoptSpan extends Span {
  count: number;
  byteStride: number;
  mode: string;
  filter?: string;
}

/** The KHR extension differs only in its bit streams, which the one decoder tells apart. */
export const meshoptOf = (view: GLTF.IBufferView): MeshoptSpan | undefined =>
  extensionOf(view, MESHOPT) ?? extensionOf(view, 'KHR_meshopt_compression');
