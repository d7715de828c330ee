import type { GLTF } from '@gltf-transform/core';
import type { Material } from '../../graphics/materials/material.ts';
import type { Clip, Track } from '../../world/rig.ts';
import type { AnimatedProperties, ModelNode, Variants } from '../model.ts';
import type { GeometryResult } from './geometry/job.ts';
import type { GeometryPlan, NodePose } from './geometry/plan.ts';
import type { Hierarchy, PlacedNode } from './hierarchy.ts';
import type { Gltf } from './json.ts';

/** One thing that an animation's channel sets. */
export type ChannelTarget = Pick<Track, 'node' | 'path' | 'size' | 'element'> & { readonly isBoolean?: boolean };

/** A file whose JSON has been read, and whose meshes are about to be planned. */
export interface GltfFile {
  readonly json: Gltf;
  readonly hierarchy: Hierarchy;
  readonly placed: readonly PlacedNode[];
  /** One for each placed node, for a feature to change. */
  readonly poses: readonly NodePose[];
  readonly geometry: GeometryPlan;
  /** Set for a file with `KHR_animation_pointer`. It throws for a pointer that cannot be played. */
  resolvePointer?(target: GLTF.IAnimationChannelTarget): ChannelTarget[];
}

/** A model that has its meshes and materials. Its nodes are in the order of `GltfFile.placed`. */
export interface ModelDraft {
  readonly nodes: readonly { -readonly [Key in keyof ModelNode]: ModelNode[Key] }[];
  clips: readonly Clip[];
  properties?: AnimatedProperties;
  variants?: Variants;
  readonly warnings: string[];
}

/** The materials in use, with their textures, by glTF index. The key `undefined` is glTF's default material. */
export type LoadedMaterials = ReadonlyMap<number | undefined, Material>;

/**
 * A part of glTF, or an extension, that is fetched only for a file that uses it. It first asks `file.geometry` for the
 * accessors that it needs. The function that it returns is called with those, and adds the feature to the model.
 */
export type GltfFeature = (
  file: GltfFile,
) => (model: ModelDraft, unpacked: GeometryResult, materials: LoadedMaterials) => void;
