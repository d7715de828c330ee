import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import * as THREE from 'three/webgpu';
import '../../elements/index.ts';
import { gpuCallsDuring } from '../support/gpu-calls.js';
import { hasModels, modelUrl, NO_MODELS } from '../support/models.js';
import { mean, nextFrame, threeScene } from './three-scene.js';

const [WIDTH, HEIGHT, FOV] = [640, 360, 60];
const [WARM_UP, FRAMES] = [3, 24];
const SUN = [-1, -1, 0.3];
const FILE = modelUrl('dream-apartment/dream-apartment.glb');
const WORK = `A frame of the apartment, sun shadows, camera moving, ${WIDTH} x ${HEIGHT}, 4 samples`;

/** A walk of 3 m around the living room, turning full circle. */
function poseAt(frame) {
  const turn = (frame / FRAMES) * 2 * Math.PI;
  return { position: [10 + 0.5 * Math.cos(turn), 1.6, -6 + 0.5 * Math.sin(turn)], yaw: turn };
}

async function openOurs() {
  const holder = document.body.appendChild(document.createElement('div'));
  holder.innerHTML = `<meep-scene paused style="width: ${WIDTH}px; height: ${HEIGHT}px">
    <meep-camera fov="${FOV}" controls="none"></meep-camera>
    <meep-light type="directional" direction="${SUN}" intensity="4"></meep-light>
    <meep-model src="${FILE}"></meep-model>
  </meep-scene>`;
  const [scene, camera] = holder.querySelectorAll('meep-scene, meep-camera');
  await scene.ready;
  const draw = ({ position, yaw }) => {
    Object.assign(camera, { position, rotation: [-10, (yaw * 180) / Math.PI, 0] });
    return scene.step();
  };
  return { scene, draw };
}

async function openThree() {
  const three = await threeScene(WIDTH, HEIGHT, FOV);
  const { scene: model } = await new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).loadAsync(FILE);
  model.traverse((node) => (node.castShadow = node.receiveShadow = true));
  const { center, radius } = new THREE.Box3().setFromObject(model).getBoundingSphere(new THREE.Sphere());
  const sun = new THREE.DirectionalLight(0xffffff, 4);
  sun.castShadow = true;
  sun.target.position.copy(center);
  sun.position
    .fromArray(SUN)
    .setLength(-2 * radius)
    .add(center);
  sun.shadow.mapSize.set(1024, 1024);
  Object.assign(sun.shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius, far: 4 * radius });
  three.scene.add(model, sun, sun.target);
  const draw = ({ position, yaw }, redrawShadow) => {
    three.camera.position.fromArray(position);
    three.camera.rotation.set((-10 * Math.PI) / 180, yaw, 0, 'YXZ');
    sun.shadow.autoUpdate = redrawShadow;
    three.draw();
    return three.finished();
  };
  return { draw };
}

export default async function () {
  if (!hasModels) return [{ work: WORK, skipped: NO_MODELS }];
  const [ours, three] = [await openOurs(), await openThree()];
  const contenders = [ours.draw, (pose) => three.draw(pose, true), (pose) => three.draw(pose, false)];
  const times = contenders.map(() => []);
  // Turn about, so that a busy machine slows all alike.
  for (let frame = -WARM_UP; frame < FRAMES; frame++) {
    for (const [i, draw] of contenders.entries()) {
      await nextFrame();
      const start = performance.now();
      await draw(poseAt(frame));
      if (frame >= 0) times[i].push(performance.now() - start);
    }
  }
  const [mine, peer, frozen] = times.map(mean);

  ours.scene.paused = false;
  ours.scene.addEventListener('meep-frame', () => {});
  const calls = await gpuCallsDuring(async () => {
    for (let frame = 0; frame < 120; frame++) await nextFrame();
  });
  const against = (time, name) => ({
    ours: `${mine.toFixed(1)} ms`,
    peer: `${name} ${time.toFixed(1)} ms`,
    result: `${(mine / time).toFixed(2)} of its time`,
  });
  return [
    { work: WORK, ...against(peer, 'three.js'), target: 'no slower', met: mine <= peer },
    { work: 'The same, with the shadow map of three.js frozen by hand', ...against(frozen, 'three.js') },
    { work: 'A still scene, for 120 frames', ours: `${calls.length} GPU calls`, target: 'none', met: !calls.length },
  ];
}
