// What is read of three.js's objects. They are taken by their shape, so the kit imports no copy of three.js.

/** A `BufferAttribute` or an `InterleavedBufferAttribute`. */
export interface AttributeLike {
  readonly count: number;
  readonly version?: number;
  /** An interleaved one's buffer, which has its version. */
  readonly data?: { readonly version: number };
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
}

export interface Range {
  readonly start: number;
  readonly count: number;
}

/** A `BufferGeometry`. */
export interface GeometryLike {
  readonly attributes: { readonly position?: AttributeLike };
  readonly index: AttributeLike | null;
  readonly groups: readonly (Range & { readonly materialIndex?: number })[];
  readonly drawRange: Range;
  readonly isInstancedBufferGeometry?: boolean;
}

/** An `Object3D`: a scene, a group, a mesh or a camera. */
export interface Object3DLike {
  readonly name: string;
  readonly visible: boolean;
  readonly parent: Object3DLike | null;
  readonly children: readonly Object3DLike[];
  readonly matrixWorld: { readonly elements: ArrayLike<number> };
  updateWorldMatrix(updateParents: boolean, updateChildren: boolean): void;
}

interface Named {
  readonly name: string;
}

/** A `Mesh` or an `InstancedMesh`. */
export interface MeshLike extends Object3DLike {
  readonly geometry: GeometryLike;
  readonly material: Named | readonly Named[];
  readonly instanceMatrix?: { readonly array: ArrayLike<number>; readonly version: number };
  readonly count?: number;
  readonly isBatchedMesh?: boolean;
}

/** An object, whose place in the world is meant, or a point in the world. */
export type Spot = Object3DLike | { readonly x: number; readonly y: number; readonly z: number } | readonly number[];

export const isObject = (value: unknown): value is Object3DLike =>
  typeof value === 'object' && value !== null && 'matrixWorld' in value && 'children' in value;

export const isMesh = (object: Object3DLike): object is MeshLike => 'isMesh' in object && object.isMesh === true;
