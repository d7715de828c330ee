import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';
import * as THREE from 'three/webgpu';
import '../../elements/index.ts';
import { hasModels, modelUrl, NO_MODELS } from '../support/models.js';
import { mean, nextFrame, threeScene } from './three-scene.js';

const [WIDTH, HEIGHT, FOV] = [640, 360, 40];
const [WARM_UP, FRAMES] = [3, 24];
const FILE = modelUrl('GlamVelvetSofa/GlamVelvetSofa.glb');
const TARGET = [0, 0.4, 0];
const workOf = (lighting) => `A frame of the velvet sofa, ${lighting}, orbiting, ${WIDTH} x ${HEIGHT}, 4 samples`;

function eyeAt(frame) {
  const turn = (frame / FRAMES) * 2 * Math.PI;
  return [2.4 * Math.sin(turn), 1, 2.4 * Math.cos(turn)];
}

/** Each has the scene's attributes, and what three.js is given to match them. */
const STAGES = [
  { name: 'under an even sky', attributes: 'sky="#cbd2e0"' },
  { name: 'in a studio', attributes: 'sky="studio"', hasRoom: true },
  // Without a texture, three.js has no sky to draw or to reflect, so this one is not like for like.
  { name: 'in daylight, against an even sky', attributes: '' },
];

async function openOurs({ attributes }) {
  const holder = document.body.appendChild(document.createElement('div'));
  holder.innerHTML = `<meep-scene paused ${attributes} style="width: ${WIDTH}px; height: ${HEIGHT}px">
    <meep-camera fov="${FOV}" look-at="${TARGET}" controls="none"></meep-camera>
    <meep-model src="${FILE}"></meep-model>
  </meep-scene>`;
  const [scene, camera] = holder.querySelectorAll('meep-scene, meep-camera');
  await scene.ready;
  const draw = (position) => {
    camera.position = position;
    return scene.step();
  };
  return { draw, dispose: () => holder.remove() };
}

/** The file's own sun casts a shadow in both. */
async function openThree({ hasRoom }) {
  const three = await threeScene(WIDTH, HEIGHT, FOV);
  const { scene: model } = await new GLTFLoader().loadAsync(FILE);
  model.traverse((node) => (node.castShadow = node.receiveShadow = true));
  if (hasRoom) {
    three.scene.clear().environment = three.scene.background = new THREE.PMREMGenerator(three.renderer).fromScene(
      new RoomEnvironment(),
    ).texture;
  }
  three.scene.add(model);
  const draw = (position) => {
    three.camera.position.fromArray(position);
    three.camera.lookAt(...TARGET);
    three.draw();
    return three.finished();
  };
  return { draw, dispose: three.dispose };
}

async function compare(stage) {
  const contenders = [await openOurs(stage), await openThree(stage)];
  const times = contenders.map(() => []);
  // Turn about, so that a busy machine slows both alike.
  for (let frame = -WARM_UP; frame < FRAMES; frame++) {
    for (const [i, { draw }] of contenders.entries()) {
      await nextFrame();
      const start = performance.now();
      await draw(eyeAt(frame));
      if (frame >= 0) times[i].push(performance.now() - start);
    }
  }
  for (const { dispose } of contenders) dispose();
  const [ours, peer] = times.map(mean);
  return {
    work: workOf(stage.name),
    ours: `${ours.toFixed(1)} ms`,
    peer: `three.js ${peer.toFixed(1)} ms`,
    result: `${(ours / peer).toFixed(2)} of its time`,
    target: 'no slower',
    met: ours <= peer,
  };
}

export default async function () {
  if (!hasModels) return [{ work: workOf('under a sky'), skipped: NO_MODELS }];
  const rows = [];
  for (const stage of STAGES) rows.push(await compare(stage));
  return rows;
}
