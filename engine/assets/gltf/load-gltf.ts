import { emptyBox, growBox, isEmptyBox, transformBox, type Box } from '../../core/box.ts';
import { withSecondTry } from '../../core/workers/death.ts';
import * as mat4 from '../../core/mat4.ts';
import { DEFAULT_MATERIAL, type Material } from '../../graphics/materials/material.ts';
import type { Primitive } from '../../world/mesh.ts';
import type { ProgressListener } from '../lease.ts';
import type { Model, ModelMesh, ModelNode } from '../model.ts';
import type { BlockFormats } from '../texture-image.ts';
import { openContainer } from './container.ts';
import type { ModelDraft } from './feature.ts';
import { loadFeatures } from './features.ts';
import { chooseUnpacker } from './geometry/choose-unpacker.ts';
import type { MeshRequest } from './geometry/job.ts';
import { GeometryPlan, type NodePose } from './geometry/plan.ts';
import { Hierarchy, type PlacedNode } from './hierarchy.ts';
import { extensionOf, lookUp, type Gltf } from './json.ts';
import { loadMaterialExtensions } from './materials.ts';
import { Downloads, loadBuffers } from './resources.ts';
import { chain } from './transforms.ts';

export interface GltfOptions {
  blockFormats?: BlockFormats;
  onProgress?: ProgressListener;
  /** Called as soon as the JSON shows animations or skins, so that the code that plays them can be fetched meanwhile. */
  onMotion?: () => void;
  /** Called likewise when the JSON shows textures. */
  onTextures?: () => void;
}

/** Its errors give the cause alone; the caller names the file. */
export const loadGltf: typeof attempt = (...request) =>
  // A decoder that dies takes the file's buffers with it, so the second try starts from the download.
  withSecondTry(() => attempt(...request));

async function attempt(url: string, signal: AbortSignal, options: GltfOptions = {}): Promise<Model> {
  // One failure ends the model's other downloads.
  const failed = new AbortController();
  const downloads = new Downloads(url, AbortSignal.any([signal, failed.signal]), options.onProgress);
  try {
    return await load(downloads, options);
  } catch (error) {
    failed.abort();
    // Fields are checked where a wrong value would pass unnoticed. One of the wrong shape ends up here.
    throw error instanceof TypeError ? new Error(`it is not valid glTF (${error.message})`, { cause: error }) : error;
  } finally {
    downloads.finish();
  }
}

async function load(downloads: Downloads, { blockFormats, onMotion, onTextures }: GltfOptions): Promise<Model> {
  const container = await openContainer(await downloads.model());
  const { json } = container;
  const hierarchy = new Hierarchy(json);
  const placed = hierarchy.flatten();
  const sources = placed.map(({ source }) => source);

  // The buffers, and all the code that this file needs, are fetched side by side.
  const loadingBuffers = loadBuffers(container, downloads);
  // It is awaited after the plan, whose limits on triangles and vertices say more than a limit on bytes.
  loadingBuffers.catch(() => {});
  if (json.animations?.length || json.skins?.length) onMotion?.();
  // Should this fail, each KTX2 image asks again and reports it.
  if (json.extensionsUsed?.includes('KHR_texture_basisu')) import('../ktx2/decode-ktx2.ts').catch(() => {});
  const hasTextures = Boolean(json.textures?.length);
  if (hasTextures) onTextures?.();
  const hasLegacyMaterials = json.materials?.some((each) => extensionOf(each, 'KHR_materials_pbrSpecularGlossiness'));
  const checked =
    json.extensionsUsed?.length || json.extensionsRequired?.length
      ? import('./extensions/supported.ts').then((code) => code.checkExtensions(json))
      : ([] as string[]);
  const [warnings, features, unpack, imageCode, textureCode, legacyCode] = await Promise.all([
    checked,
    loadFeatures(json, sources),
    chooseUnpacker(json, new Set(sources.map(({ mesh }) => mesh))),
    hasTextures ? import('./images.ts') : null,
    hasTextures ? import('./textures.ts') : null,
    hasLegacyMaterials ? import('./extensions/specular-glossiness.ts') : null,
    loadMaterialExtensions(json),
    // An extension that it cannot do without explains any other failure, so that error is the one to give.
  ]).finally(() => checked);

  const geometry = new GeometryPlan(json, { ...textureCode, ...legacyCode });
  const poses = placed.map((): NodePose => ({ morphs: false, skin: null }));
  const file = { json, hierarchy, placed, poses, geometry };
  const finishers = features.map((feature) => feature(file));
  const requests = sources.map((source, place) => geometry.addMesh(source, poses[place]));

  const buffers = await loadingBuffers;
  downloads.signal.throwIfAborted();
  const images = imageCode && new imageCode.ModelImages(json, buffers, downloads, blockFormats);
  const loadingMaterials = Promise.all(
    [...geometry.materials].map(
      async ([index, plan]) => [index, (await images?.complete(plan)) ?? plan.factors] as const,
    ),
  );
  try {
    const unpacked = await unpack(
      { buffers, meshes: geometry.meshes, accessors: geometry.accessors },
      downloads.signal,
    );
    const materials = new Map(await loadingMaterials);
    const meshes = geometry.meshes.map((request, index) => assemble(json, request, unpacked.meshes[index], materials));
    const nodes = placed.map(({ source, parent, transform }, place) => ({
      ...transform,
      name: source.name ?? null,
      parent,
      // https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Khronos/KHR_node_visibility
      hidden: extensionOf<{ visible?: boolean }>(source, 'KHR_node_visibility')?.visible === false,
      mesh: meshes[requests[place] ?? -1] ?? null,
      light: null,
      camera: json.cameras?.[source.camera ?? -1],
    }));
    const draft: ModelDraft = { nodes, clips: [], warnings };
    for (const finish of finishers) finish(draft, unpacked, materials);
    const bounds = boundsOf(nodes, placed);
    if (isEmptyBox(bounds) && !nodes.some(({ light }) => light)) warnings.push('its scene has nothing to draw');
    return {
      ...draft,
      materialNames: [...new Set(json.materials?.flatMap(({ name }) => name || []))],
      images: images?.loaded ?? [],
      bounds,
      error: images?.error ?? null,
    };
  } catch (error) {
    void loadingMaterials.then(() => images?.free());
    throw error;
  }
}

function assemble(
  json: Gltf,
  request: MeshRequest,
  unpacked: readonly (Primitive | null)[],
  materials: ReadonlyMap<number | undefined, Material>,
): ModelMesh | null {
  const primitives = unpacked.filter((primitive) => primitive !== null);
  if (!primitives.length) return null;
  const sources = lookUp(json.meshes, request.mesh, 'mesh').primitives.filter((_, index) => unpacked[index]);
  return {
    mesh: { kind: 'mesh', primitives, bounds: primitives.reduce((box, part) => growBox(box, part.bounds), emptyBox()) },
    materials: sources.map(({ material }) => materials.get(material) ?? DEFAULT_MATERIAL),
    weights: request.weights,
    skin: null,
    instances: null,
  };
}

function boundsOf(nodes: readonly ModelNode[], placed: readonly PlacedNode[]): Box {
  const bounds = emptyBox();
  nodes.forEach(({ mesh }, index) => {
    if (!mesh) return;
    const base = mesh.skin ? mat4.identity() : placed[index].matrix;
    for (const matrix of mesh.instances?.map((instance) => chain(base, instance)) ?? [base]) {
      growBox(bounds, transformBox(emptyBox(), matrix, mesh.mesh.bounds));
    }
  });
  return bounds;
}
