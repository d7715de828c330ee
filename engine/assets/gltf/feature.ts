import type { Clip } from '../../world/rig.ts';
import type { ModelNode } from '../model.ts';
import type { GeometryPlan, NodePose } from './geometry/plan.ts';
import type { Hierarchy, PlacedNode } from './hierarchy.ts';
import type { Gltf } from './json.ts';

/** A file whose JSON has been read, and whose meshes are about to be planned. */
export interface GltfFile {
  readonly json: Gltf;
  readonly hierarchy: Hierarchy;
  readonly placed: readonly PlacedNode[];
  /** One for each placed node, for a feature to change. */
  readonly poses: readonly NodePose[];
  readonly geometry: GeometryPlan;
}

/** A model that has its meshes and materials. Its nodes are in the order of `GltfFile.placed`. */
export interface ModelDraft {
  readonly nodes: readonly { -readonly [Key in keyof ModelNode]: ModelNode[Key] }[];
  clips: readonly Clip[];
  readonly warnings: string[];
}

/**
 * A part of glTF, or an extension, that is fetched only for a file that uses it. It first asks `file.geometry` for the
 * accessors that it needs. The function that it returns is called with those, and adds the feature to the model.
 */
export type GltfFeature = (file: GltfFile) => (model: ModelDraft, accessors: readonly Float32Array[]) => void;
