import * as THREE from 'three/webgpu';
import { Device } from '../../engine/graphics/webgl2/device/device.ts';

/** Waits by a fence, as the kit does. */
const finishGl = (gl) => Device.prototype.onSubmittedWorkDone.call({ gl });

/** A three.js renderer set up as a `<meep-scene>` is: 4 samples, neutral tone mapping, soft shadows, an even sky. */
export async function threeScene(width, height, fov, renderer = new THREE.WebGPURenderer({ antialias: true })) {
  await renderer.init?.();
  if (renderer.backend?.isWebGLBackend) throw new Error('three.js fell back to WebGL.');
  renderer.setSize(width, height);
  renderer.toneMapping = THREE.NeutralToneMapping;
  renderer.shadowMap.enabled = true;
  document.body.append(renderer.domElement);
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(0.6, 0.65, 0.75);
  scene.add(new THREE.HemisphereLight(0xc0d0ff, 0xa0a0a0, 2));
  const camera = new THREE.PerspectiveCamera(fov, width / height, 0.05, 1000);
  return {
    renderer,
    scene,
    camera,
    draw: () => renderer.render(scene, camera),
    finished: () => renderer.backend?.device.queue.onSubmittedWorkDone() ?? finishGl(renderer.getContext()),
    dispose() {
      renderer.dispose();
      renderer.domElement.remove();
    },
  };
}

export const isSoftware = async () => (await navigator.gpu.requestAdapter()).info.isFallbackAdapter;

export const nextFrame = () => new Promise(requestAnimationFrame);

export const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
