import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { DirectionalLight, PerspectiveCamera, Scene, WebGPURenderer } from 'three/webgpu';

/** Shows an object, or the promise of one, under a sun, with orbit controls. Resolves after the first frame. */
export async function show(object) {
  const canvas = document.querySelector('canvas');
  const renderer = await new WebGPURenderer({ canvas, antialias: true }).init();
  const camera = new PerspectiveCamera(45, canvas.width / canvas.height);
  camera.position.set(2, 2, 3);
  const sun = new DirectionalLight();
  sun.position.set(1, 2, 3);
  const scene = new Scene().add(sun, await object);
  const draw = () => renderer.render(scene, camera);
  new OrbitControls(camera, canvas).addEventListener('change', draw);
  draw();
}
