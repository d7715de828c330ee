// The variables of a three.js page, for the examples that join one.
import * as THREE from 'three';

export function threeCast() {
  const box = (...size) =>
    new THREE.Mesh(new THREE.BoxGeometry(...size), new THREE.MeshBasicMaterial({ name: 'Floor' }));
  const [house, door, radio] = [box(6, 0.1, 6), box(1, 2, 0.05), box(0.3, 0.2, 0.1)];
  const camera = new THREE.PerspectiveCamera();
  camera.position.set(0, 1.6, 2);
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(32, 24);
  return { scene: new THREE.Scene().add(house, door, radio), house, door, radio, camera, renderer };
}
