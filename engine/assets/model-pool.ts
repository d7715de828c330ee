import { loadGltf, type GltfOptions } from './gltf/load-gltf.ts';
import { LeasePool, type Lease } from './lease.ts';
import type { Model } from './model.ts';
import { freeImage } from './texture-image.ts';

const models = new LeasePool<Model>(
  (model) => model.images.forEach(freeImage),
  (model) => !model.error,
);

/** The glTF or GLB file at an absolute URL, shared with all who hold the same URL. */
export function acquireModel(url: string, options: GltfOptions = {}): Lease<Model> {
  return models.acquire(
    url,
    (_, signal, onProgress) => loadGltf(url, signal, { ...options, onProgress }),
    options.onProgress,
  );
}
