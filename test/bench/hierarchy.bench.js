import '../../elements/index.ts';
import { buildHierarchiesOf, hierarchyOf } from '../../engine/lod/request.ts';
import { Body } from '../../engine/world/body.ts';
import { WorldNode } from '../../engine/world/node.ts';
import { apartmentWorld } from '../engine/rays/apartment.js';
import { hasModels, NO_MODELS } from '../support/models.js';
import { subdivided } from './subdivide.js';
import { openOurs } from './three-apartment.js';

const trianglesOf = ({ primitives }) => primitives.reduce((sum, { indices }) => sum + indices.length / 3, 0);
const bytesOf = (arrays) => arrays.flat().reduce((sum, array) => sum + (array?.byteLength ?? 0), 0);

async function timeBuild(mesh) {
  const start = performance.now();
  await buildHierarchiesOf(mesh.primitives, new AbortController().signal);
  return performance.now() - start;
}

/** Shows a mesh out of view, and follows the page from its first, plain frame until it has its levels of detail. */
async function watchPage(mesh) {
  const { scene, draw } = await openOurs('');
  await draw({ position: [0, 1e3, 0], yaw: 0, pitch: 80 });
  const empty = scene.stats.gpuBytes;
  new Body(Object.assign(new WorldNode(), { parent: scene.engine.world }), { geometry: mesh });
  scene.display.without.culling = true;
  await scene.step();
  const plain = scene.stats.gpuBytes - empty;
  scene.display.without.culling = false;
  let [last, longest] = [performance.now(), 0];
  const timer = setInterval(() => (longest = Math.max(longest, -last + (last = performance.now()))), 1);
  await scene.step(3);
  clearInterval(timer);
  return { longest, gpu: [plain, scene.stats.gpuBytes - empty] };
}

export default async function () {
  if (!hasModels) return [{ work: 'Building levels of detail', skipped: NO_MODELS }];
  const [{ geometry: mesh }] = (await apartmentWorld()).bodies;
  const dense = subdivided(mesh);
  const [one, ten] = [await timeBuild(mesh), await timeBuild(dense)];
  const { longest, gpu } = await watchPage(subdivided(mesh));
  const held = (of) => bytesOf(of.primitives.map(({ positions, normals, indices }) => [positions, normals, indices]));
  const added = (of) => bytesOf(of.primitives.map(hierarchyOf).map((made) => [made?.indices, made?.clusters]));
  const growth = [1 + added(mesh) / held(mesh), 1 + added(dense) / held(dense), gpu[1] / gpu[0]];
  return [
    {
      work: `Building the hierarchies of ${trianglesOf(dense)} triangles, and of ${trianglesOf(mesh)}`,
      ours: `${ten.toFixed(0)} ms and ${one.toFixed(0)} ms`,
      result: `${(ten / one).toFixed(1)} times`,
      target: 'linear: at most 12 times',
      met: ten <= 12 * one,
    },
    {
      work: 'Memory with a hierarchy, over without: the apartment, ten times it, and that on the GPU',
      ours: growth.map((each) => each.toFixed(2)).join(', '),
      target: 'at most 2',
      met: Math.max(...growth) <= 2,
    },
    {
      work: 'The longest main-thread task meanwhile',
      ours: `${longest.toFixed(0)} ms`,
      target: '50 ms',
      met: longest <= 50,
    },
  ];
}
