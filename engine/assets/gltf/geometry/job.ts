// What passes between the page and the worker that unpacks a model's geometry.
import type { Mat4 } from '../../../core/mat4.ts';
import type { Primitive } from '../../../world/mesh.ts';
import type { Gltf } from '../json.ts';

export const DRACO = 'KHR_draco_mesh_compression';
export const MESHOPT = 'EXT_meshopt_compression';

export interface SkinPose {
  /** The joints' glTF indices. */
  readonly nodes: readonly number[];
  /** Each joint's matrix in the model's space. */
  readonly joints: readonly Mat4[];
  /** An accessor. */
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
  /** By primitive, the `TEXCOORD_n` to keep. */
  readonly texCoords: readonly (readonly number[])[];
}

export interface GeometryJob {
  /** Accessors, buffer views and meshes alone. */
  readonly json: Gltf;
  /** `null` for one that only stands in for compressed data. */
  readonly buffers: readonly (Uint8Array<ArrayBuffer> | null)[];
  readonly meshes: readonly MeshRequest[];
  /** Accessors to return as floats. */
  readonly accessors: readonly number[];
}

export interface GeometryResult {
  /** By request, then by glTF primitive; `null` for one with nothing to draw. */
  readonly meshes: readonly (readonly (Primitive | null)[])[];
  readonly accessors: readonly Float32Array[];
}
