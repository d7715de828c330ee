import { Body, DEFAULT_MATERIAL, Light, Scene, WorldNode } from '../../engine/index.ts';
import { expectClose } from '../support/close.js';
import '../support/console.js';

describe('the engine entry point', () => {
  it('draws a world with no tags', async () => {
    const scene = new Scene(document.createElement('canvas'));
    scene.display.resize(9, 9);
    scene.display.setLook({ sky: [0, 0, 0] });
    scene.open();
    const materials = [{ ...DEFAULT_MATERIAL, color: [1, 0.5, 0], specular: 0 }];
    new Body(scene.world, { geometry: { kind: 'box', size: [1, 1, 1] }, materials });
    new Light(scene.world, { type: 'directional', intensity: Math.PI });
    const node = Object.assign(new WorldNode(), { parent: scene.world, position: [0, 0, 3] });
    scene.addCamera({ node, lens: { fov: 40, near: 0.1, far: Infinity } });
    expectClose((await scene.capture()).data.subarray(160, 163), [1, 0.5, 0], 0.005);
    scene.release();
  });
});
