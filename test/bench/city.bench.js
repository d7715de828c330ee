// The one benchmark of a dense scene that needs no models from elsewhere.
import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import * as THREE from 'three/webgpu';
import '../../elements/index.ts';
import { CITY, cityMarkup, palacesOf } from '../../stories/support/city.js';
import { compared, HEIGHT, meanFrames, openOurs, openThree, WIDTH } from './three-apartment.js';
import { isSoftware } from './three-scene.js';

const SUN = [-0.75, -0.6, -0.3];
const FOLDER = '/stories/assets';

const circuit = (radius, height, pitch) => (share) => {
  const yaw = 2 * Math.PI * share;
  return { position: [radius * Math.sin(yaw), height, radius * Math.cos(yaw)], yaw, pitch };
};
const VIEWS = { 'from the street': circuit(13, 1.6, 0), 'from the air': circuit(70, 35, -18) };

/** As instances, which is three.js's fastest way to draw many copies. */
async function threeCity(side) {
  const city = new THREE.Group();
  for (const number of [1, 2, 3]) {
    const file = await new GLTFLoader()
      .setMeshoptDecoder(MeshoptDecoder)
      .loadAsync(`${FOLDER}/city-palace-${number}.glb`);
    const places = palacesOf(side).filter(({ model }) => model === number);
    file.scene.traverse(({ isMesh, geometry, material }) => {
      if (!isMesh || !places.length) return;
      const copies = new THREE.InstancedMesh(geometry, material, places.length);
      places.forEach(({ position }, i) => copies.setMatrixAt(i, new THREE.Matrix4().setPosition(...position)));
      city.add(copies);
    });
  }
  const ground = new THREE.PlaneGeometry(...Array(2).fill((side + 2) * CITY.pitch)).rotateX(-Math.PI / 2);
  return city.add(new THREE.Mesh(ground.translate(0, -0.08, 0), new THREE.MeshStandardMaterial()));
}

export default async function () {
  // On a software adapter the peer would take minutes over one frame of the whole city.
  const side = (await isSoftware()) ? 5 : CITY.side;
  const light = `<meep-light type="directional" direction="${SUN}" intensity="4"></meep-light>`;
  const ours = await openOurs(light + cityMarkup(FOLDER, side));
  const three = await openThree(SUN, await threeCity(side));
  const rows = [];
  for (const [name, poses] of Object.entries(VIEWS)) {
    const contenders = [ours.draw, (pose) => three.walk(pose, { redrawShadow: pose.yaw < 0 })];
    const [mine, peer] = await meanFrames(contenders, 2, poses, 8);
    const work = `${side * side} palaces ${name}, ${WIDTH} x ${HEIGHT}, in ${ours.scene.stats.triangles} triangles`;
    rows.push(compared(work, mine, 'three.js, instanced, its shadow map frozen,', peer));
  }
  return rows;
}
