import { expect } from '@open-wc/testing';
import { lightError } from '../../../support/light-error.js';
import { describeWithModels, modelUrl } from '../../../support/models.js';
import { mountScene } from '../../../support/scene.js';
import { picturesOf } from './scenes.js';

const MODELS = [
  'AlphaBlendModeTest/AlphaBlendModeTest.glb',
  'AnimatedMorphCube/AnimatedMorphCube.gltf',
  'AnisotropyStrengthTest/AnisotropyStrengthTest.glb',
  'AttenuationTest/AttenuationTest.glb',
  'Box With Spaces/Box With Spaces.gltf',
  'Box-Draco/Box.gltf',
  'Box/Box.glb',
  'BoxInterleaved/BoxInterleaved.gltf',
  'BoxVertexColors/BoxVertexColors.glb',
  'ClearCoatCarPaint/ClearCoatCarPaint.glb',
  'ClearCoatTest/ClearCoatTest.glb',
  'EmissiveStrengthTest/EmissiveStrengthTest.glb',
  'Fox/Fox.glb',
  'GlamVelvetSofa/GlamVelvetSofa.glb',
  'GlassVaseFlowers/GlassVaseFlowers.glb',
  'InterpolationTest/InterpolationTest.glb',
  'IridescenceSuzanne/IridescenceSuzanne.glb',
  'MeshPrimitiveModes/MeshPrimitiveModes.gltf',
  'MetalRoughSpheresNoTextures/MetalRoughSpheresNoTextures.glb',
  'NegativeScaleTest/NegativeScaleTest.glb',
  'OrientationTest/OrientationTest.glb',
  'RiggedSimple/RiggedSimple.glb',
  'SimpleInstancing/SimpleInstancing.gltf',
  'SimpleSparseAccessor/SimpleSparseAccessor.gltf',
  'SpecularTest/SpecularTest.glb',
  'TextureCoordinateTest/TextureCoordinateTest.gltf',
  'TransmissionRoughnessTest/TransmissionRoughnessTest.glb',
  'TransmissionTest/TransmissionTest.glb',
  'TriangleWithoutIndices/TriangleWithoutIndices.gltf',
  'Unicode❤♻Test/Unicode❤♻Test.gltf',
  'dream-apartment/dream-apartment.glb',
  'hotel-room/scene.glb',
];
const ANIMATED = /Fox|Rigged|Animated|Interpolation/;

describeWithModels('a public model in WebGL2', () => {
  it('is within 5% of the WebGPU picture, and neither has a warning or a pixel that is not a number', async function () {
    this.timeout(600_000);
    // They keep the device and the context, and so the shaders.
    for (const renderer of ['webgpu', 'webgl2']) await mountScene('', `renderer="${renderer}"`, [1, 1]);
    const errors = {};
    for (const path of MODELS) {
      const pose = ANIMATED.test(path) ? 'animation="*" current-time="0.3" speed="0"' : '';
      const scale = path.startsWith('hotel-room') ? 0.001 : 1;
      const model = `<meep-model src="${modelUrl(path)}" scale="${scale}" ${pose}></meep-model>`;
      const [[ours], [wanted]] = [await picturesOf('webgl2', model), await picturesOf('webgpu', model)];
      for (const { data } of [ours, wanted]) expect(data.every(Number.isFinite), path).to.equal(true);
      errors[path] = lightError(ours, wanted);
      expect(errors[path], path).to.be.below(0.05);
    }
    const worst = Object.entries(errors).sort(([, a], [, b]) => b - a);
    console.log(
      worst
        .slice(0, 4)
        .map(([path, error]) => `${path} ${(100 * error).toFixed(2)}%`)
        .join(', '),
    );
  });
});
