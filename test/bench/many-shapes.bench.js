import * as THREE from 'three/webgpu';
import '../../elements/index.ts';
import { dice } from '../support/random.js';
import { mean, nextFrame, threeScene } from './three-scene.js';

const [SHAPES, MOVING] = [10_000, 100];
const [WIDTH, HEIGHT, FOV] = [256, 192, 60];
const [WARM_UP, FRAMES] = [10, 30];
const EYE = [0, 110, 130];
const COLORS = ['#d9534f', '#f0ad4e', '#5cb85c', '#5bc0de', '#8e6bbf'];

const roll = dice(1);
const places = Array.from({ length: SHAPES }, () => [roll.between(-60, 60), 0, roll.between(-60, 60)]);
const movers = Array.from({ length: MOVING }, (_, i) => (i * SHAPES) / MOVING);
const placeAt = (index, frame) => [places[index][0], 1 + Math.sin(frame / 5 + index), places[index][2]];

async function openOurs() {
  const holder = document.body.appendChild(document.createElement('div'));
  holder.innerHTML = `<meep-scene style="width: ${WIDTH}px; height: ${HEIGHT}px">
    <meep-camera position="${EYE}" look-at="0 0 0" fov="${FOV}" controls="none"></meep-camera>
    <meep-light type="directional" direction="-1 -2 -1" intensity="3" shadows="off"></meep-light>
    ${places.map((place, i) => `<meep-box position="${place}" color="${COLORS[i % COLORS.length]}"></meep-box>`).join('')}
  </meep-scene>`;
  const scene = holder.firstElementChild;
  const boxes = scene.querySelectorAll('meep-box');
  await scene.ready;
  // From the frame's event to the next callback of the same animation frame, which is all that the kit does in it.
  return (frame) =>
    new Promise((resolve) => {
      let start;
      const move = () => {
        start = performance.now();
        for (const i of movers) boxes[i].position = placeAt(i, frame);
      };
      scene.addEventListener('meep-frame', move, { once: true });
      requestAnimationFrame(() => resolve(performance.now() - start));
    }).then((time) => scene.step().then(() => time));
}

async function openThree() {
  const three = await threeScene(WIDTH, HEIGHT, FOV);
  const geometry = new THREE.BoxGeometry();
  const materials = COLORS.map((color) => new THREE.MeshStandardMaterial({ color }));
  const meshes = places.map((place, i) => {
    const mesh = new THREE.Mesh(geometry, materials[i % COLORS.length]);
    mesh.position.fromArray(place);
    return three.scene.add(mesh) && mesh;
  });
  three.scene.add(new THREE.DirectionalLight(0xffffff, 3));
  three.camera.position.fromArray(EYE);
  three.camera.lookAt(0, 0, 0);
  return async (frame) => {
    await nextFrame();
    const start = performance.now();
    for (const i of movers) meshes[i].position.fromArray(placeAt(i, frame));
    three.draw();
    const time = performance.now() - start;
    await three.finished();
    return time;
  };
}

export default async function () {
  const results = [];
  for (const open of [openOurs, openThree]) {
    const timeFrame = await open();
    const times = [];
    for (let frame = 0; frame < WARM_UP + FRAMES; frame++) times.push(await timeFrame(frame));
    results.push(mean(times.slice(WARM_UP)));
  }
  const [ours, peer] = results;
  return [
    {
      work: 'Main-thread time a frame, 10,000 shapes of which 100 move',
      ours: `${ours.toFixed(2)} ms`,
      peer: `three.js, a mesh each, ${peer.toFixed(2)} ms`,
      result: `${(ours / peer).toFixed(3)} of its time`,
      target: 'a quarter',
      met: ours <= peer / 4,
    },
  ];
}
