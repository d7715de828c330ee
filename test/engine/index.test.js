import { expect } from '@open-wc/testing';
import * as engine from '../../engine/index.ts';
import '../support/console.js';

const { Body, createMesh, createRayHit, DEFAULT_MATERIAL, Light, openSound, Scene, SceneProxy, WorldNode } = engine;

describe('the engine entry point', () => {
  it('draws a world with no tags, and casts rays in it', async () => {
    const canvas = document.body.appendChild(document.createElement('canvas'));
    const scene = new Scene(canvas);
    scene.display.resize(9, 9);
    scene.setState({ onScreen: true });
    scene.open();
    scene.loading.start();
    const geometry = createMesh({ positions: [-1, -1, 0, 1, -1, 0, 0, 1, 0] });
    new Body(scene.world, { geometry, materials: [{ ...DEFAULT_MATERIAL, color: [1, 0, 0], specular: 0 }] });
    new Light(scene.world, { type: 'directional', intensity: Math.PI });
    const node = Object.assign(new WorldNode(), { parent: scene.world, position: [0, 0, 3] });
    scene.addCamera({ node, lens: { fov: 40, near: 0.1, far: Infinity } });

    const pen = new OffscreenCanvas(9, 9).getContext('2d', { willReadFrequently: true });
    let [red, green] = [0, 0];
    while (!red) {
      // A canvas can only be read in the frame that draws it, so each turn makes an edit that asks for one.
      node.position = [0, 0, 3];
      await new Promise(requestAnimationFrame);
      pen.drawImage(canvas, 0, 0);
      [red, green] = pen.getImageData(4, 4, 1, 1).data;
    }
    expect(red).to.be.above(green + 120);

    const hit = createRayHit();
    expect(scene.rays.closestHit([0, 0, 3], [0, 0, -1], 9, { flag: null, ignore: [] }, hit)).to.equal(true);
    expect(hit.distance).to.be.closeTo(3, 1e-6);
    scene.release();
    canvas.remove();
  });

  it("lets a script reach nothing of a scene's but what the manual shows", () => {
    const scene = new Scene(document.createElement('canvas'));
    const names = [...Object.keys(scene), ...Object.getOwnPropertyNames(Scene.prototype)];
    const shown = ['addCamera', 'constructor', 'display', 'loading', 'open', 'rays', 'release', 'setState', 'world'];
    expect(names).to.have.members(shown);
    expect([Object.keys(scene.display), Object.keys(scene.loading)]).to.eql([['resize'], ['start']]);
  });

  it('refuses what is not a scene', async () => {
    expect(() => new SceneProxy({ world: {} })).to.throw(TypeError, /SceneProxy\(\) scene: expected a Scene/);
    expect(await openSound(document.body).catch(String)).to.match(/^TypeError: openSound\(\) scene: expected a Scene/);
  });
});
