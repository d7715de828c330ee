// The input and the output of unpacking a model's geometry. They are plain data, so that they can go to a worker.
import type { Mat4 } from '../../../core/mat4.ts';
import type { Primitive } from '../../../world/mesh.ts';
import type { Gltf } from '../json.ts';

export interface SkinPose {
  /** Each joint's matrix in the model's space. */
  readonly joints: readonly Mat4[];
  /** The glTF index of an accessor. */
  readonly inverseBindMatrices: number | undefined;
}

/** A glTF mesh in one pose. */
export interface MeshRequest {
  readonly mesh: number;
  readonly label: string;
  readonly weights: readonly number[];
  /** Whether an animation changes the weights. */
  readonly morphs: boolean;
  readonly skin: SkinPose | null;
  /** For each primitive, the `TEXCOORD_n` to keep. */
  readonly texCoords: readonly (readonly number[])[];
}

export interface GeometryJob {
  /** It has only the accessors, the buffer views and the meshes that are drawn. */
  readonly json: Gltf;
  /** A buffer is `null` when it only stands in for compressed data. */
  readonly buffers: readonly (Uint8Array<ArrayBuffer> | null)[];
  readonly meshes: readonly MeshRequest[];
  /** The glTF indices of further accessors to return as floats, such as animation keys. */
  readonly accessors: readonly number[];
}

export interface GeometryResult {
  /** By request, then by glTF primitive; `null` for one with nothing to draw. */
  readonly meshes: readonly (readonly (Primitive | null)[])[];
  readonly accessors: readonly Float32Array[];
}
