import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import * as THREE from 'three/webgpu';
import { APARTMENT_URL } from '../support/apartment.js';
import { isSoftware, mean, nextFrame, threeScene } from './three-scene.js';

export const [WIDTH, HEIGHT] = (globalThis.MEEP_SIZE ?? '640x360').split('x').map(Number);
export const FOV = 60;
const FRAMES = 24;
const WALKS = 3;

/** A walk of 3 m around the living room, turning full circle. */
export function poseAt(share) {
  const turn = share * 2 * Math.PI;
  return { position: [10 + 0.5 * Math.cos(turn), 1.6, -6 + 0.5 * Math.sin(turn)], yaw: turn, pitch: -10 };
}

/** The milliseconds that each contender takes for each frame of the walk. They take turns, so a busy machine slows all alike. */
export async function timeWalk(contenders, warmUp, poses = poseAt, stride = 1) {
  const times = contenders.map(() => []);
  for (let frame = -warmUp * stride; frame < FRAMES; frame += stride) {
    for (const [i, draw] of contenders.entries()) {
      await nextFrame();
      const start = performance.now();
      await draw(poses(frame / FRAMES));
      if (frame >= 0) times[i].push(performance.now() - start);
    }
  }
  return times;
}

/**
 * Each contender's mean frame. A real GPU takes longer to report that it has finished than to draw, so there each is
 * given whole walks at once, and only their last frames are waited for.
 */
export async function meanFrames(contenders, warmUp, poses = poseAt, softwareStride = 1) {
  if (await isSoftware()) return (await timeWalk(contenders, warmUp, poses, softwareStride)).map(mean);
  await timeWalk(contenders, warmUp, poses);
  const means = [];
  for (const draw of contenders) {
    await nextFrame();
    const start = performance.now();
    await Promise.all(
      Array.from({ length: WALKS * FRAMES }, (_, i) => draw(poses((i / FRAMES) % 1), { atOnce: true })),
    );
    means.push((performance.now() - start) / (WALKS * FRAMES));
  }
  return means;
}

/** A paused scene with this content, and the function that steps it from a pose. */
export async function openOurs(content, attributes = '') {
  const holder = document.body.appendChild(document.createElement('div'));
  holder.innerHTML = `<meep-scene paused ${attributes} style="width: ${WIDTH}px; height: ${HEIGHT}px">${content}
    <meep-camera id="walker" fov="${FOV}" controls="none"></meep-camera></meep-scene>`;
  const [scene, camera] = holder.querySelectorAll('meep-scene, #walker');
  await scene.ready;
  const draw = ({ position, yaw, pitch }, { atOnce } = {}) => {
    Object.assign(camera, { position, rotation: [pitch, (yaw * 180) / Math.PI, 0] });
    if (!atOnce) return scene.step();
    scene.display.draw(scene.engine.camera);
    return scene.display.renderer.queue.onSubmittedWorkDone();
  };
  return { scene, draw };
}

/** A benchmark's row for a time that may be at most `most` times another. */
export const compared = (work, ours, name, other, most) => ({
  work,
  ours: `${ours.toFixed(1)} ms`,
  peer: `${name} ${other.toFixed(1)} ms`,
  result: `${(ours / other).toFixed(2)} of its time`,
  ...(most && { target: `at most ${most}`, met: ours <= most * other }),
});

/** The apartment at each of some places. */
export async function threeApartments(places = [[0, 0, 0]], roof = null) {
  const { scene: one } = await new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).loadAsync(APARTMENT_URL);
  if (roof) {
    const slab = new THREE.Mesh(new THREE.BoxGeometry(...roof.size), new THREE.MeshStandardMaterial());
    one.add(slab).children.at(-1).position.fromArray(roof.position);
  }
  const all = new THREE.Group();
  for (const place of places) all.add(one.clone()).children.at(-1).position.fromArray(place);
  return all;
}

/** A model in three.js, under a sun with shadows. Its `walk` draws it from a pose, with `render` if that is given. */
export async function openThree(direction, given, renderer) {
  const three = await threeScene(WIDTH, HEIGHT, FOV, renderer);
  const model = given ?? (await threeApartments());
  model.traverse((node) => (node.castShadow = node.receiveShadow = true));
  const { center, radius } = new THREE.Box3().setFromObject(model).getBoundingSphere(new THREE.Sphere());
  const sun = new THREE.DirectionalLight(0xffffff, 4);
  sun.castShadow = true;
  sun.target.position.copy(center);
  sun.position
    .fromArray(direction)
    .setLength(-2 * radius)
    .add(center);
  sun.shadow.mapSize.set(1024, 1024);
  Object.assign(sun.shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius, far: 4 * radius });
  three.scene.add(model, sun, sun.target);
  const walk = ({ position, yaw, pitch }, { redrawShadow = true, render = three.draw } = {}) => {
    three.camera.position.fromArray(position);
    three.camera.rotation.set((pitch * Math.PI) / 180, yaw, 0, 'YXZ');
    sun.shadow.autoUpdate = redrawShadow;
    render();
    return three.finished();
  };
  return { ...three, model, walk };
}
