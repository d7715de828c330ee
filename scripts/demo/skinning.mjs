import { Document, NodeIO } from '@gltf-transform/core';
import * as THREE from 'three';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { createMaterial, times } from './modelling.mjs';

const KEYS_A_SECOND = 30;

/** Four joints a vertex, and four weights as bytes that sum to 255. */
function weigh(geometry, weightsAt, names) {
  const { position } = geometry.attributes;
  const [joints, weights] = times(2, () => new Uint8Array(4 * position.count));
  for (let vertex = 0; vertex < position.count; vertex++) {
    const shares = weightsAt(new THREE.Vector3().fromBufferAttribute(position, vertex));
    let [sum, given] = [0, 0];
    shares.forEach(([name, share], i) => {
      const weight = Math.round(255 * (sum += share)) - given;
      given += weights[4 * vertex + i] = weight;
      if (weight) joints[4 * vertex + i] = names.indexOf(name);
    });
  }
  return geometry
    .setAttribute('joints', new THREE.BufferAttribute(joints, 4))
    .setAttribute('weights', new THREE.BufferAttribute(weights, 4));
}

const quaternionOf = (degrees = [0, 0, 0]) =>
  new THREE.Quaternion().setFromEuler(new THREE.Euler(...degrees.map(THREE.MathUtils.degToRad), 'YXZ')).toArray();

/**
 * `joints` are `[name, parent, place]`, parents first. `pieces` are `[parts, weightsAt]`, where that gives the
 * `[name, weight]`s of a point. `animations` are `[duration, poseAt]` by name, where that gives degrees by joint.
 */
export function toSkinnedGlb(name, joints, pieces, animations) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor('', buffer).setType(type).setArray(array);
  const floats = (type, values) => accessor(type, Float32Array.from(values.flat()));
  const scene = document.createScene();
  const names = joints.map(([joint]) => joint);
  const nodes = names.map((joint) => document.createNode(joint));
  const skin = document.createSkin();
  joints.forEach(([, parent, place], i) => {
    const above = names.indexOf(parent);
    skin.addJoint(nodes[i].setTranslation(place.map((value, axis) => value - (joints[above]?.[2][axis] ?? 0))));
    (nodes[above] ?? scene).addChild(nodes[i]);
  });
  const inverses = joints.map(([, , place]) =>
    new THREE.Matrix4()
      .setPosition(...place)
      .invert()
      .toArray(),
  );
  skin.setInverseBindMatrices(floats('MAT4', inverses));

  const parts = pieces.flatMap(([group, weightsAt]) =>
    group.flat(Infinity).map(({ geometry, finish }) => ({
      geometry: weigh(mergeVertices(geometry.deleteAttribute('uv')), weightsAt, names),
      finish,
    })),
  );
  const mesh = document.createMesh(name);
  for (const finish of new Set(parts.map((part) => part.finish))) {
    const alike = parts.filter((part) => part.finish === finish);
    const { attributes, index } = mergeGeometries(alike.map(({ geometry }) => geometry));
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', accessor('VEC3', attributes.position.array))
      .setAttribute('NORMAL', accessor('VEC3', attributes.normal.array))
      .setAttribute('JOINTS_0', accessor('VEC4', attributes.joints.array))
      .setAttribute('WEIGHTS_0', accessor('VEC4', attributes.weights.array).setNormalized(true))
      .setIndices(accessor('SCALAR', index.array));
    mesh.addPrimitive(primitive.setMaterial(createMaterial(document, finish)));
  }
  document.getRoot().setDefaultScene(scene.addChild(document.createNode(name).setMesh(mesh).setSkin(skin)));

  for (const [title, [duration, poseAt]] of Object.entries(animations)) {
    const animation = document.createAnimation(title);
    const steps = Math.round(duration * KEYS_A_SECOND);
    const shares = times(steps + 1, (key) => key / steps);
    const input = floats(
      'SCALAR',
      shares.map((share) => share * duration),
    );
    for (const joint of Object.keys(poseAt(0))) {
      const output = floats(
        'VEC4',
        shares.map((share) => quaternionOf(poseAt(share)[joint])),
      );
      const sampler = document.createAnimationSampler().setInput(input).setOutput(output);
      const channel = document.createAnimationChannel().setTargetNode(nodes[names.indexOf(joint)]);
      animation.addSampler(sampler).addChannel(channel.setTargetPath('rotation').setSampler(sampler));
    }
  }
  return new NodeIO().writeBinary(document);
}
