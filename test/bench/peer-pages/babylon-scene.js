import {
  addToScene,
  attachControl,
  createArcRotateCamera,
  createDirectionalLight,
  createEngine,
  createSceneContext,
  registerScene,
  startEngine,
} from '@babylonjs/lite';

/** Shows what `make` gives under a sun, with orbit controls. Resolves after the first frame. */
export async function show(make) {
  const canvas = document.querySelector('canvas');
  const engine = await createEngine(canvas);
  const scene = createSceneContext(engine);
  scene.camera = createArcRotateCamera(1, 1, 4, { x: 0, y: 0, z: 0 });
  attachControl(scene.camera, canvas, scene);
  addToScene(scene, createDirectionalLight([-1, -2, -3]));
  addToScene(scene, await make(engine));
  await registerScene(scene);
  await startEngine(engine);
}
