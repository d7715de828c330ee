import { expect } from '@open-wc/testing';
import { acquireModel } from '../../../engine/assets/model-pool.ts';
import '../../support/console.js';
import { describeWithModels, modelUrl } from '../../support/models.js';
import { mountScene } from '../../support/scene.js';

/** The triangles in each file's default scene, with instances expanded. */
const TRIANGLES = {
  'Box/Box.glb': 12,
  'Box-Draco/Box.gltf': 12,
  'BoxInterleaved/BoxInterleaved.gltf': 12,
  'TextureCoordinateTest/TextureCoordinateTest.gltf': 10,
  'Box With Spaces/Box With Spaces.gltf': 12,
  'SimpleSparseAccessor/SimpleSparseAccessor.gltf': 12,
  'TriangleWithoutIndices/TriangleWithoutIndices.gltf': 1,
  'MeshPrimitiveModes/MeshPrimitiveModes.gltf': 16,
  'BoxVertexColors/BoxVertexColors.glb': 12,
  'AlphaBlendModeTest/AlphaBlendModeTest.glb': 61,
  'NegativeScaleTest/NegativeScaleTest.glb': 7724,
  'Fox/Fox.glb': 576,
  'RiggedSimple/RiggedSimple.glb': 188,
  'InterpolationTest/InterpolationTest.glb': 110,
  'AnimatedMorphCube/AnimatedMorphCube.gltf': 12,
  'Unicode❤♻Test/Unicode❤♻Test.gltf': 2,
  'EmissiveStrengthTest/EmissiveStrengthTest.glb': 90,
  'SimpleInstancing/SimpleInstancing.gltf': 1500,
  'OrientationTest/OrientationTest.glb': 524,
  'MetalRoughSpheresNoTextures/MetalRoughSpheresNoTextures.glb': 1040409,
  'dream-apartment/dream-apartment.glb': 177934,
  'hotel-room/scene.glb': 99029,
};

const trianglesOf = ({ mesh, instances }) =>
  mesh.primitives.reduce((sum, { mode, indices }) => sum + (mode === 'triangles' ? indices.length / 3 : 0), 0) *
  (instances?.length ?? 1);

describeWithModels('a public model', () => {
  for (const [path, triangles] of Object.entries(TRIANGLES)) {
    it(`${path} loads whole, and is drawn`, async () => {
      const scale = path.startsWith('hotel-room') ? 0.001 : 1;
      const model = `<meep-model src="${modelUrl(path)}" scale="${scale}"></meep-model>`;
      const scene = await mountScene(model, 'view="normals" sky="black"', [128, 96]);
      const lease = acquireModel(new URL(modelUrl(path), location).href);
      const { nodes } = await lease.value.finally(lease.release);
      expect(nodes.reduce((sum, { mesh }) => sum + (mesh ? trianglesOf(mesh) : 0), 0)).to.equal(triangles);

      const shown = (await scene.capture()).data;
      scene.firstElementChild.hidden = true;
      const empty = (await scene.capture()).data;
      const covered = shown.filter((value, at) => at % 4 === 2 && value !== empty[at]).length;
      expect(covered).to.be.above(100);
    });
  }
});
