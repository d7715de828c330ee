import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import * as THREE from 'three';
import { EYE, FOV } from './balls.js';

export const SUN = { direction: [-0.5, -0.6, -0.62], intensity: 3 };

/** Two lit walls behind the ball, which give glass something to show: [x, colour]. */
const WALLS = [
  [-5.4, [0.8, 0.5, 0.2]],
  [4.6, [0.2, 0.4, 0.8]],
];

export const SUN_MARKUP = `<meep-light type="directional" direction="${SUN.direction}" intensity="${SUN.intensity}" shadows="off"></meep-light>`;
export const WALLS_MARKUP = WALLS.map(
  ([x, color]) =>
    `<meep-box position="${x} 0 -2.5" size="10 10 1" roughness="1" color="color(srgb-linear ${color.join(' ')})"></meep-box>`,
).join('');

/** Draws files under `SUN` with three.js, as linear radiance in the form of a capture. */
export function threeCamera(width, height) {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(width, height);
  const target = new THREE.WebGLRenderTarget(width, height, { type: THREE.HalfFloatType, samples: 4 });
  const camera = new THREE.PerspectiveCamera(FOV, width / height, 0.1, 100);
  camera.position.fromArray(EYE);
  return {
    async capture(url, hasWalls) {
      const { scene } = await new GLTFLoader().loadAsync(url);
      const sun = new THREE.DirectionalLight(0xffffff, SUN.intensity);
      sun.position.fromArray(SUN.direction).negate();
      const stage = new THREE.Scene().add(scene, sun);
      for (const [x, color] of hasWalls ? WALLS : []) {
        const paint = new THREE.MeshStandardMaterial({ color: new THREE.Color(...color), roughness: 1 });
        stage.add(new THREE.Mesh(new THREE.BoxGeometry(10, 10, 1).translate(x, 0, -2.5), paint));
      }
      renderer.setRenderTarget(target);
      renderer.render(stage, camera);
      const halves = new Uint16Array(4 * width * height);
      renderer.readRenderTargetPixels(target, 0, 0, width, height, halves);
      const row = 4 * width;
      const flipped = (i) => halves[(height - 1 - Math.floor(i / row)) * row + (i % row)];
      return {
        width,
        height,
        data: new Float32Array(halves.length).map((_, i) => THREE.DataUtils.fromHalfFloat(flipped(i))),
      };
    },
    dispose: () => renderer.dispose(),
  };
}
