import { expect } from '@open-wc/testing';
import * as THREE from 'three';
import { expectClose } from '../../support/close.js';
import { GltfBuilder } from '../../support/gltf.js';
import { gpuCallsDuring } from '../../support/gpu-calls.js';
import { dice } from '../../support/random.js';
import { animate, bodiesOf, flagModel, readDrawn } from '../../support/rigs.js';
import { colorAt, mountScene } from '../../support/scene.js';
import { useTracing } from '../graphics/webgpu/gpu-scene/bvh/queries.js';

describe('a pose on the GPU', () => {
  const { trace } = useTracing();

  it('morphs and then skins positions, normals and tangents, with eight weights', async () => {
    const roll = dice(4);
    const file = new GltfBuilder();
    const four = (make) => Array.from({ length: 4 }, make);
    const square = file.square();
    const ends = Array.from({ length: 8 }, () => [roll.vector(-1, 1), roll.rotation(), roll.vector(0.5, 2)]);
    const weights = four(() => ends.map(() => roll.between(0, 1) ** 3));
    const offsets = ['POSITION', 'NORMAL', 'TANGENT'].map((name) => [name, four(() => roll.vector(-0.5, 0.5))]);
    square.attributes.TANGENT = file.accessor('VEC4', four(() => [1, 0, 0, -1]).flat());
    for (const set of [0, 1]) {
      square.attributes[`JOINTS_${set}`] = file.accessor(
        'VEC4',
        new Uint8Array(16).map((_, i) => 4 * set + (i % 4)),
      );
      square.attributes[`WEIGHTS_${set}`] = file.accessor(
        'VEC4',
        weights.flatMap((all) => all.slice(4 * set, 4 * set + 4)),
      );
    }
    square.targets = [
      Object.fromEntries(offsets.map(([name, values]) => [name, file.accessor('VEC3', values.flat())])),
    ];
    const joints = ends.map(() => file.place({}));
    const node = file.place({ mesh: file.mesh(square), skin: file.add('skins', { joints }) });
    const channels = joints.flatMap((joint) =>
      ['translation', 'rotation', 'scale'].map((path, i) => [joint, path, [0], ends[joint][i]]),
    );
    animate(file, 'pose', [node, 'weights', [0], [-0.75]], ...channels);
    const scene = await mountScene(
      `<meep-model src="${file.url()}" animation="pose"></meep-model>`,
      'view="normals"',
      [8, 8],
    );
    const [primitive] = bodiesOf(scene.firstElementChild)[0].surface.primitives;
    const drawn = await readDrawn(primitive);

    const matrices = ends.map(([position, rotation, scale]) =>
      new THREE.Matrix4().compose(
        new THREE.Vector3(...position),
        new THREE.Quaternion(...rotation),
        new THREE.Vector3(...scale),
      ),
    );
    // prettier-ignore
    [[-1, -1], [1, -1], [1, 1], [-1, 1]].forEach((corner, vertex) => {
      const sum = (values) => values.reduce((a, b) => a + b);
      const blended = (_, i) => sum(matrices.map(({ elements }, joint) => elements[i] * weights[vertex][joint])) / sum(weights[vertex]);
      const matrix = new THREE.Matrix4().fromArray(Array.from({ length: 16 }, blended));
      const [position, normal, tangent] = [[...corner, 0], [0, 0, 1], [1, 0, 0]].map((base, i) =>
        new THREE.Vector3(...base).addScaledVector(new THREE.Vector3(...offsets[i][1][vertex]), -0.75));
      const of = (values) => values.slice(3 * vertex, 3 * vertex + 3);
      position.applyMatrix4(matrix);
      expectClose(of(drawn.positions), position.toArray(), 1e-5);
      expectClose(of(primitive.positions), position.toArray(), 1e-5);
      expect(new THREE.Box3().setFromArray(primitive.bounds).containsPoint(position)).to.equal(true);
      expectClose(of(drawn.normals), normal.applyNormalMatrix(new THREE.Matrix3().getNormalMatrix(matrix)).toArray(), 1e-3);
      const packed = [...new Int8Array(drawn.details, 28 * vertex + 16, 4)].map((value) => value / 127);
      expectClose(packed, [...tangent.transformDirection(matrix).toArray(), -1], 0.01);
    });
  });

  it('is drawn, casts its shadow, and costs nothing once still', async () => {
    const flag = flagModel({
      pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1] },
      extensions: { KHR_materials_unlit: {} },
    });
    // Only a flag that has slid reaches the picture's left; its shadow falls at the right.
    const scene = await mountScene(
      `<meep-camera position="3 0 20" fov="8" controls="none"></meep-camera>
      <meep-light type="directional" direction="1.5 0 -1" intensity="5"></meep-light>
      <meep-box position="0 0 -1.5" size="20 20 1" specular="0"></meep-box>
      <meep-model src="${flag.url()}" animation="slide" loop="off"></meep-model>`,
      'sky="black"',
      [32, 32],
    );
    const seen = async () => {
      const capture = await scene.capture();
      return [0.2, 0.8].map((x) =>
        colorAt(capture, x)
          .map((value) => Number(value > 0.1))
          .join(''),
      );
    };
    await scene.step(1, 0.01);
    expect((await seen())[1]).to.equal('111');
    expect((await seen())[0]).not.to.equal('100');
    await scene.step(2, 0.5);
    expect(await seen()).to.deep.equal(['100', '000']);
    expect((await gpuCallsDuring(() => scene.step(2, 0.1))).map(({ name }) => name)).to.deep.equal([]);
  });

  it('is followed by the triangle tree, and shares what does not bend', async () => {
    const src = flagModel().url();
    const scene = await mountScene(
      `<meep-model src="${src}" animation="slide" fade="0"></meep-model><meep-model src="${src}" position="0 5 0"></meep-model>`,
      'view="normals"',
      [8, 8],
    );
    const { closest } = trace(scene.engine.world);
    const hits = async () => {
      const rays = [
        [1.5, 0, 5],
        [2.5, 0, 5],
        [1.5, 5, 5],
      ].map((origin) => ({ origin, direction: [0, 0, -1] }));
      return (await closest(rays)).map(Boolean);
    };
    await scene.step(1, 0.5);
    expect(await hits()).to.deep.equal([true, false, false]);
    const [posed, resting] = await Promise.all(
      [...scene.children].map((model) => readDrawn(bodiesOf(model)[0].surface.primitives[0])),
    );
    const shared = ['positions', 'indices', 'details'].map((name) => posed.buffers[name] === resting.buffers[name]);
    expect(shared).to.deep.equal([false, true, true]);
    scene.firstElementChild.currentTime = 0.9;
    expect(await hits()).to.deep.equal([true, true, false]);
    scene.firstElementChild.animation = null;
    expect(await hits()).to.deep.equal([false, false, false]);
  });
});
