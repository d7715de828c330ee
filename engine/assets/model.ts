import type { Box } from '../core/box.ts';
import type { Quat } from '../core/quat.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { LightSettings } from '../world/light.ts';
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
}

/** A file's default scene. It never changes, so any number of copies share it. */
export interface Model {
  readonly nodes: readonly ModelNode[];
  readonly materialNames: readonly string[];
  /** The animations, each with a unique name. */
  readonly clips: readonly Clip[];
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
  poseOf(index: number): WorldNode;
}
