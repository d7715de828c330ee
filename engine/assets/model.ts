import type { Box } from '../core/box.ts';
import type { Quat } from '../core/quat.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { LightSettings } from '../world/light.ts';
import type { Material } from '../graphics/materials/material.ts';
import type { Mesh } from '../world/mesh.ts';
import type { Clip, Skin } from '../world/rig.ts';
import type { TextureImage } from '../graphics/materials/texture.ts';
import { freeImage, type BlockFormats } from './decode-image.ts';
import { LeasePool, type Lease, type ProgressListener } from './lease.ts';

export interface Transform {
  readonly position: Readonly<Vec3>;
  readonly rotation: Readonly<Quat>;
  readonly scale: Readonly<Vec3>;
}

/** What a node draws. */
export interface ModelMesh {
  /** At rest. */
  readonly mesh: Mesh;
  /** By primitive. */
  readonly materials: readonly Material[];
  /** Of its morph targets, at rest. */
  readonly weights: readonly number[];
  /** With one, its joints have put it in the model's space, so its node's transform does not apply. */
  readonly skin: Skin | null;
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
  /** Each has a name of its own. */
  readonly clips: readonly Clip[];
  readonly images: readonly TextureImage[];
  /** In its own space. */
  readonly bounds: Readonly<Box>;
  /** Why it is drawn without some of its textures. */
  readonly error: string | null;
  readonly warnings: readonly string[];
}

export interface ModelOptions {
  blockFormats?: BlockFormats;
  onProgress?: ProgressListener;
}

const models = new LeasePool<Model>(
  (model) => model.images.forEach(freeImage),
  (model) => !model.error,
);

/** The glTF or GLB file at an absolute URL. */
export function acquireModel(url: string, { blockFormats, onProgress }: ModelOptions = {}): Lease<Model> {
  return models.acquire(
    url,
    async (_, signal, report) => {
      const { loadGltf } = await import('./gltf/load-gltf.ts');
      return loadGltf(url, signal, report, blockFormats);
    },
    onProgress,
  );
}
