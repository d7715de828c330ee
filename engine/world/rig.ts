// What a model says of how it moves. All of it is shared by the model's copies, and nodes are named by index.
import type { Mat4 } from '../core/mat4.ts';

export type TrackPath = 'translation' | 'rotation' | 'scale' | 'weights' | 'pointer';

/** The keys of one property. */
export interface Track {
  /** With the path `pointer`, the index of one of the model's `AnimatedProperties`. */
  readonly node: number;
  readonly path: TrackPath;
  readonly interpolation: 'STEP' | 'LINEAR' | 'CUBICSPLINE';
  /** The keys' times are in seconds, and never fall. */
  readonly times: Float32Array;
  /** `size` numbers a key, or for a spline three times that: the tangent in, the value, the tangent out. */
  readonly values: Float32Array;
  readonly size: number;
  /** Set when it has only one of a node's weights: which, and how many the node has. */
  readonly element?: readonly [index: number, count: number];
}

export interface Clip {
  readonly name: string;
  readonly duration: number;
  readonly tracks: readonly Track[];
}

export interface Skin {
  /** -1 for one that is not in the scene, and so never moves. */
  readonly joints: readonly number[];
  /** Each joint's matrix from the stored vertices to its own space. */
  readonly inverseBinds: readonly Readonly<Mat4>[];
  /** By joint, from the stored vertices to the model's space at rest. */
  readonly restPalette: readonly Readonly<Mat4>[];
  /** The lowest node that holds the mesh and all the joints, or -1 for the model. It carries the skin rigidly. */
  readonly anchor: number;
  /** The matrix from the anchor's space to the model's at rest, which always has an inverse. */
  readonly anchorAtRest: Readonly<Mat4>;
}
