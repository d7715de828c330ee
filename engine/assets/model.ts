import type { GLTF } from '@gltf-transform/core';
import type { Box } from '../core/box.ts';
import type { Quat } from '../core/quat.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { Body } from '../world/body.ts';
import type { Light, LightSettings } from '../world/light.ts';
import type { Material } from '../graphics/materials/material.ts';
import type { Mesh } from '../world/mesh.ts';
import type { WorldNode } from '../world/node.ts';
import type { Clip, Skin } from '../world/rig.ts';
import type { TextureImage } from '../graphics/materials/texture.ts';

export interface Transform {
  readonly position: Readonly<Vec3>;
  readonly rotation: Readonly<Quat>;
  readonly scale: Readonly<Vec3>;
}

/** What a node draws. */
export interface ModelMesh {
  /** The mesh in its rest pose. */
  readonly mesh: Mesh;
  /** One material for each primitive. */
  readonly materials: readonly Material[];
  /** The weights of its morph targets in the rest pose. */
  readonly weights: readonly number[];
  /** A skinned mesh is already in the model's space, so its node's transform does not apply. */
  readonly skin: Skin | null;
  /** Set with a skin: makes the node that the bodies of node `index` stand on, in place of that node. */
  readonly createBase?: (copy: ModelCopy, index: number) => WorldNode;
  /** Copies within the node, drawn in place of the one mesh. */
  readonly instances: readonly Transform[] | null;
}

export interface ModelNode extends Transform {
  readonly name: string | null;
  /** An earlier node's index, or -1 at the top. */
  readonly parent: number;
  readonly hidden: boolean;
  readonly mesh: ModelMesh | null;
  readonly light: Partial<LightSettings> | null;
  /** As the file has it, unchecked: few pages look through one, so `readLens` is left to those that do. */
  readonly camera?: GLTF.ICamera;
}

/** Other sets of materials for the same meshes. */
export interface Variants {
  /** Each is unique. */
  readonly names: readonly string[];
  /** Completes "expected ..." for a name that is not among them. */
  readonly expected: string | undefined;
  /** With `null`, the default materials. For an unknown name it changes nothing, and returns false. */
  show(copy: ModelCopy, name: string | null): boolean;
}

/** Sets the animated properties of one copy of a model. */
export interface PropertyWriter {
  set(property: number, values: ArrayLike<number>): void;
  /** Shows what has been set. */
  flush(): void;
}

/** What clips set, other than transforms and morph weights. */
export interface AnimatedProperties {
  /** Each one's value at rest, and the nodes that it can hide. */
  readonly list: readonly { readonly rest: readonly number[]; readonly hides?: readonly number[] }[];
  createWriter(copy: ModelCopy): PropertyWriter;
}

/** A file's default scene. It never changes, so any number of copies share it. */
export interface Model {
  readonly nodes: readonly ModelNode[];
  readonly materialNames: readonly string[];
  /** The animations, each with a unique name. */
  readonly clips: readonly Clip[];
  readonly properties?: AnimatedProperties;
  readonly variants?: Variants;
  readonly images: readonly TextureImage[];
  /** The bounds of the rest pose, in the model's own space. */
  readonly bounds: Readonly<Box>;
  /** Why it is drawn without some of its textures. */
  readonly error: string | null;
  readonly warnings: readonly string[];
}

/** The nodes of one copy of a model, in the order of the model's own. */
export interface ModelCopy {
  readonly model: Model;
  readonly root: WorldNode;
  readonly nodes: readonly WorldNode[];
  readonly bodiesOfNodes: ReadonlyMap<number, readonly Body[]>;
  /** In the order of their nodes. */
  readonly lights: readonly Light[];
  /** The cameras that an animation has changed, by the one at rest. */
  cameras?: Map<GLTF.ICamera, GLTF.ICamera>;
  poseOf(index: number): WorldNode;
}
