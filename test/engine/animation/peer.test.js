import { expect } from '@open-wc/testing';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expectClose } from '../../support/close.js';
import { describeWithModels, modelUrl } from '../../support/models.js';
import { dice } from '../../support/random.js';
import { bodiesOf, inWorld, readDrawn } from '../../support/rigs.js';
import { mountScene } from '../../support/scene.js';

/** Of a model's size. */
const TOLERANCE = 1e-5;

const peerVertices = (mesh) =>
  Array.from({ length: mesh.geometry.attributes.position.count }, (_, i) =>
    mesh.getVertexPosition(i, new THREE.Vector3()).applyMatrix4(mesh.matrixWorld).toArray(),
  );

/** Both keep the file's order, but we drop the vertices that no triangle uses. */
function furthestApart(ours, { indices }, theirs, { index }) {
  let furthest = 0;
  indices.forEach((vertex, corner) => {
    const other = theirs[index ? index.getX(corner) : corner];
    furthest = Math.max(furthest, Math.hypot(...ours[vertex].map((value, axis) => value - other[axis])));
  });
  return furthest;
}

function expectSameRays(scene, meshes, box, roll, tolerance) {
  const { center, radius } = box.getBoundingSphere(new THREE.Sphere());
  for (const mesh of meshes) {
    mesh.material.side = THREE.DoubleSide;
    mesh.boundingSphere = new THREE.Sphere(new THREE.Vector3(), Infinity);
  }
  for (let ray = 0; ray < 6; ray++) {
    const origin = new THREE.Vector3(...roll.direction()).multiplyScalar(2 * radius).add(center);
    const direction = new THREE.Vector3(...roll.vector(-0.2, 0.2))
      .multiplyScalar(radius)
      .add(center)
      .sub(origin)
      .normalize();
    const [expected] = new THREE.Raycaster(origin, direction).intersectObjects(meshes, false);
    expect(scene.raycast([...origin], [...direction])?.distance ?? -1).to.be.closeTo(
      expected?.distance ?? -1,
      20 * tolerance,
    );
  }
}

async function compare(url) {
  const peer = await new GLTFLoader().loadAsync(url);
  const scene = await mountScene(
    `<meep-model src="${url}" fade="0" loop="off"></meep-model>`,
    'view="normals"',
    [8, 8],
  );
  const model = scene.firstElementChild;
  const [objects, meshes] = [[], []];
  peer.scene.traverse((object) => {
    if (peer.parser.associations.get(object)?.nodes !== undefined) objects.push(object);
    if (object.isMesh) meshes.push(object);
  });
  expect(model.animations.length).to.equal(peer.animations.length).and.above(0);
  const roll = dice(9);
  for (const [number, clip] of peer.animations.entries()) {
    const mixer = new THREE.AnimationMixer(peer.scene);
    Object.assign(mixer.clipAction(clip).setLoop(THREE.LoopOnce).play(), { clampWhenFinished: true });
    model.animation = model.animations[number];
    for (const share of [0.13, 0.29, 0.41, 0.3]) {
      mixer.update(share * clip.duration);
      peer.scene.updateMatrixWorld(true);
      await scene.step(1, share * clip.duration);
      const box = new THREE.Box3().setFromPoints(meshes.flatMap(peerVertices).map((at) => new THREE.Vector3(...at)));
      const tolerance = TOLERANCE * box.min.distanceTo(box.max);
      const label = `${clip.name} at ${model.currentTime}`;
      model.parts.instance.nodes.forEach(({ matrix }, i) =>
        expectClose(matrix, objects[i].matrixWorld.elements, Math.max(tolerance, TOLERANCE), label),
      );
      const parts = bodiesOf(model).flatMap((body) => body.surface.primitives.map((primitive) => [body, primitive]));
      expect(parts.length).to.equal(meshes.length);
      for (const [i, [body, primitive]] of parts.entries()) {
        for (const { positions } of [primitive, await readDrawn(primitive)]) {
          const apart = furthestApart(inWorld(body, positions), primitive, peerVertices(meshes[i]), meshes[i].geometry);
          expect(apart, label).to.be.below(tolerance);
        }
        const outside = primitive.positions.some(
          (at, k) => at < primitive.bounds[k % 3] || at > primitive.bounds[3 + (k % 3)],
        );
        expect(outside, label).to.equal(false);
      }
      expectSameRays(scene, meshes, box, roll, tolerance);
    }
    mixer.stopAllAction();
  }
}

describe('poses against three.js', () => {
  it("match for the stories' dummy", () => compare('/stories/assets/dummy.glb'));
});

describeWithModels('poses of public models against three.js', () => {
  for (const name of ['Fox', 'RiggedSimple', 'InterpolationTest', 'AnimatedMorphCube']) {
    it(`match for ${name}`, () => compare(modelUrl(`${name}/${name}.${name.includes('Morph') ? 'gltf' : 'glb'}`)));
  }
});
