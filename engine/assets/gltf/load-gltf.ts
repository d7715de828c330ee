import { emptyBox, growBox, isEmptyBox, transformBox, type Box } from '../../core/box.ts';
import { withSecondTry } from '../../core/job-worker.ts';
import * as mat4 from '../../core/mat4.ts';
import { DEFAULT_MATERIAL, type Material } from '../../graphics/materials/material.ts';
import type { Primitive } from '../../world/mesh.ts';
import type { BlockFormats } from '../decode-image.ts';
import type { ProgressListener } from '../lease.ts';
import type { Model, ModelMesh, ModelNode } from '../model.ts';
import { AnimationPlan } from './animations.ts';
import { openContainer } from './container.ts';
import { checkExtensions } from './extensions.ts';
import type { MeshRequest } from './geometry/job.ts';
import { GeometryPlan } from './geometry/plan.ts';
import { unpackGeometry } from './geometry/unpack.ts';
import { Hierarchy, type PlacedNode } from './hierarchy.ts';
import { ModelImages } from './images.ts';
import { readInstances } from './instances.ts';
import { extensionOf, lookUp, type Gltf } from './json.ts';
import { checkLayout } from './layout.ts';
import { readLight } from './lights.ts';
import { Downloads, loadBuffers } from './resources.ts';
import { readSkin } from './skins.ts';
import { chain } from './transforms.ts';

/** Its errors give the cause alone; the caller names the file. */
export const loadGltf: typeof attempt = (...request) =>
  // A decoder that dies takes the file's buffers with it, so the second try starts from the download.
  withSecondTry(() => attempt(...request));

async function attempt(
  url: string,
  signal: AbortSignal,
  onProgress: ProgressListener,
  blockFormats?: BlockFormats,
): Promise<Model> {
  // One failure ends the model's other downloads.
  const failed = new AbortController();
  const downloads = new Downloads(url, AbortSignal.any([signal, failed.signal]), onProgress);
  try {
    return await load(downloads, blockFormats);
  } catch (error) {
    failed.abort();
    // Fields are checked where a wrong value would pass unnoticed. One of the wrong shape ends up here.
    throw error instanceof TypeError ? new Error(`it is not valid glTF (${error.message})`, { cause: error }) : error;
  } finally {
    downloads.finish();
  }
}

async function load(downloads: Downloads, blockFormats?: BlockFormats): Promise<Model> {
  const container = openContainer(await downloads.model());
  const { json } = container;
  const warnings = checkExtensions(json);
  const hierarchy = new Hierarchy(json);
  const placed = hierarchy.flatten();
  const plan = new GeometryPlan(json, hierarchy, placed.length);
  const animations = new AnimationPlan(json, hierarchy, plan);
  const { morphed } = animations;
  const contents = placed.map(({ source }, index) => ({
    request: plan.addMesh(source, morphed.has(index)),
    instances: plan.addInstances(source),
    light: readLight(json, source),
  }));

  const buffers = await loadBuffers(container, checkLayout(json), downloads);
  const images = new ModelImages(json, buffers, downloads, blockFormats);
  const loadingMaterials = Promise.all(
    [...plan.materials].map(async ([index, material]) => [index, await images.complete(material)] as const),
  );
  try {
    const unpacked = await unpackGeometry(json, buffers, plan, downloads.signal);
    const materials = new Map(await loadingMaterials);
    const meshes = plan.meshes.map((request, index) => assemble(json, request, unpacked.meshes[index], materials));
    const nodes = placed.map(({ source, parent, transform }, index): ModelNode => {
      const { request, instances, light } = contents[index];
      let mesh = meshes[request ?? -1] ?? null;
      const skin = plan.meshes[request ?? -1]?.skin;
      if (mesh && skin) {
        const { inverseBindMatrices: accessor } = skin;
        const inverses = accessor === undefined ? undefined : unpacked.accessors[plan.addAccessor(accessor)];
        mesh = { ...mesh, skin: readSkin(skin, inverses, index, hierarchy, placed) };
      }
      return {
        ...transform,
        name: source.name ?? null,
        parent,
        hidden: extensionOf<{ visible?: boolean }>(source, 'KHR_node_visibility')?.visible === false,
        mesh: mesh && instances ? { ...mesh, instances: readInstances(instances, unpacked.accessors) } : mesh,
        light,
      };
    });
    const bounds = boundsOf(nodes, placed);
    if (isEmptyBox(bounds) && !nodes.some(({ light }) => light)) warnings.push('its scene has nothing to draw');
    return {
      nodes,
      materialNames: [...new Set(json.materials?.flatMap(({ name }) => name || []))],
      clips: animations.read(unpacked.accessors, warnings),
      images: images.loaded,
      bounds,
      error: images.error,
      warnings,
    };
  } catch (error) {
    void loadingMaterials.then(() => images.free());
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
