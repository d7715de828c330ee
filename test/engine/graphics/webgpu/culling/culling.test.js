import { expect } from '@open-wc/testing';
import { DEFAULT_MATERIAL } from '../../../../../engine/graphics/materials/material.ts';
import { steps } from '../../../../../engine/graphics/webgpu/culling/culling.ts';
import { Body } from '../../../../../engine/world/body.ts';
import { meshOfParts } from '../../../../../engine/world/mesh.ts';
import { WorldNode } from '../../../../../engine/world/node.ts';
import { APARTMENT_URL } from '../../../../support/apartment.js';
import { leaves, lumpyRing } from '../../../../support/dense-meshes.js';
import { lightError } from '../../../../support/light-error.js';
import { describeWithModels } from '../../../../support/models.js';
import { dice } from '../../../../support/random.js';
import { mountScene } from '../../../../support/scene.js';
import { drawViews, offAxis, orthographic, poseAt } from '../../../../support/views.js';

const CAMERA = '<meep-camera controls="none" position="0 3 9" look-at="0 0 0"></meep-camera>';
const SUN = '<meep-light type="directional" direction="-1 -2 -1" intensity="3"></meep-light>';
const RING = meshOfParts([lumpyRing(64)]);

function add(scene, geometry, placement, material = {}) {
  const node = Object.assign(new WorldNode(), { parent: scene.engine.world, ...placement });
  return new Body(node, { geometry, materials: [{ ...DEFAULT_MATERIAL, color: [0.6, 0.4, 0.3], ...material }] });
}

/** Nine rings make a scene dense. It resolves when they have their levels of detail. */
async function amongRings(content, attributes, size, placeOf) {
  const scene = await mountScene(CAMERA + content, attributes, size);
  const rings = Array.from({ length: 9 }, (_, i) => add(scene, RING, placeOf(i), { doubleSided: i % 2 > 0 }));
  await scene.step(2);
  return { scene, rings, camera: scene.firstElementChild };
}

const inRows = (i) => ({ position: [3 * (i % 3) - 3, 0.4, 3 * Math.floor(i / 3) - 3] });

/** The picture with some steps turned off, and how many triangles it took. */
async function shown(scene, off = {}) {
  Object.assign(steps, off);
  scene.display.renderer.gpuScene.changed = true;
  try {
    await scene.step();
    return { ...(await scene.capture()), triangles: scene.stats.triangles };
  } finally {
    Object.assign(steps, { occlusion: true, detail: true, keptDepth: undefined });
  }
}

/** With whole meshes, in its shadows too. */
async function shownInFull(scene) {
  const { gpuScene } = scene.display.renderer;
  const redrawn = async (isLeftOut) => {
    scene.display.without.culling = isLeftOut;
    for (const batch of gpuScene.batches.byKey.values()) gpuScene.refresh(batch);
    await scene.step(2);
    return shown(scene);
  };
  const full = await redrawn(true);
  await redrawn(false);
  return full;
}

const differing = (a, b) => a.data.filter((value, i) => value !== b.data[i]).length;

describe('occlusion culling', () => {
  /** Rings of any turn and stretch, among walls with gaps between them, and a pane. */
  function maze(roll) {
    const wall = () =>
      `<meep-box position="${roll.between(-5, 5)} 0 ${roll.between(-5, 5)}" rotation="0 ${roll.between(0, 180)} 0"
        size="${roll.between(2, 6)} 8 ${roll.between(0.02, 0.3)}" color="hsl(${roll.integer(360)} 60% 50%)"></meep-box>`;
    const content = `${Array.from({ length: 9 }, wall).join('')}<meep-plane size="3000" position="0 -2 0"></meep-plane>
      <meep-sphere position="1 0 1" opacity="0.5"></meep-sphere>`;
    return amongRings(content, '', [61, 45], () => ({
      position: roll.vector(-4, 4),
      rotation: roll.rotation(),
      scale: roll.scale(),
    }));
  }

  it('changes no pixel after a cut, a fast turn or a move, and leaves much out', async () => {
    const roll = dice(1);
    const { scene, rings, camera } = await maze(roll);
    let [kept, all] = [0, 0];
    for (let view = 0; view < 12; view++) {
      if (view % 3 === 0) camera.position = roll.vector(-6, 6).with(1, roll.between(-1, 2));
      if (view % 3 < 2) camera.lookAt = roll.vector(-2, 2);
      else roll.pick(rings).node.position = roll.vector(-3, 3);
      const [culled, plain] = [await shown(scene), await shown(scene, { occlusion: false })];
      // The software adapter now and then gives a hidden sliver a wrong depth, and so shows a speck of it through a wall.
      // Such a speck is not in the full meshes' picture.
      const full = differing(culled, plain) ? await shown(scene, { occlusion: false, detail: false }) : plain;
      const isWrong = (value, i) => value !== plain.data[i] && value !== full.data[i];
      expect(culled.data.filter(isWrong).length, `in view ${view}`).to.equal(0);
      kept += culled.triangles;
      all += plain.triangles;
    }
    expect(kept / all).to.be.within(0.05, 0.8);
  });

  it('changes none where the forward pass starts from the occluders, behind crossing panes too', async () => {
    const { scene, camera } = await maze(dice(5));
    scene.insertAdjacentHTML('beforeend', '<meep-box position="1 0 1" size="9 0.5 0.5" opacity="0.5"></meep-box>');
    for (const position of ['0 3 9', '1 9 2']) {
      camera.position = position;
      await shown(scene);
      expect(differing(await shown(scene, { keptDepth: true }), await shown(scene, { keptDepth: false }))).to.equal(0);
    }
  });

  it('changes none in a parallel or an off-axis view', async () => {
    const roll = dice(2);
    const { scene } = await maze(roll);
    for (const projection of [orthographic([-5, -3, 4, 4], 1, 40), offAxis([0.1, -0.5, 0.9, 0.2])]) {
      const views = [{ pose: poseAt([1, 1, 9], [-1, 0, 0]), projection, viewport: [0, 0, 48, 40] }];
      const culled = await drawViews(scene, views, [48, 40]);
      steps.occlusion = false;
      const plain = await drawViews(scene, views, [48, 40]).finally(() => (steps.occlusion = true));
      expect(differing(culled.radiance[0], plain.radiance[0])).to.equal(0);
    }
  });

  it('draws nothing behind a wall, but what shows through a slit a third of a pixel wide', async () => {
    const half = (side) =>
      `<meep-box position="${side * 10} 0 6" size="20 20 0.001" color="black" specular="0"></meep-box>`;
    const { scene, camera } = await amongRings(half(-1) + half(1), 'sky="white" background="black"', [64, 48], inRows);
    camera.position = [0, 0.4, 9];
    await scene.step();
    expect((await shown(scene)).triangles).to.equal(24);
    scene.lastElementChild.position = [10.022, 0, 6];
    const slit = await shown(scene);
    expect(Math.max(...slit.data.filter((_, i) => i % 4 === 0))).to.be.above(0.05);
    expect(differing(slit, await shown(scene, { occlusion: false }))).to.equal(0);
  });
});

describe('levels of detail', () => {
  const FLOOR = '<meep-box size="14 0.1 14" position="0 -0.1 0" color="gray"></meep-box>';
  const SPOT = '<meep-light type="spot" position="1 7 0" direction="0 -1 0" angle="50" intensity="150"></meep-light>';

  it('keep the light within 2%, with no shadow of the full mesh on the coarse one', async () => {
    const { scene, camera } = await amongRings(SPOT + FLOOR, 'sky="#222"', [128, 96], inRows);
    camera.position = [0, 9, 6];
    const [coarse, full] = [await shown(scene), await shownInFull(scene)];
    expect(coarse.triangles).to.be.below(full.triangles / 8);
    expect(lightError(coarse, full)).to.be.below(0.02);
  });

  it('keep a texture in its place, and a bush as thick as it was', async () => {
    const { scene, rings } = await amongRings(
      '<meep-box hidden texture="/stories/assets/quilt.svg"></meep-box>',
      'view="albedo"',
      [128, 96],
      inRows,
    );
    for (const ring of rings) ring.materials = scene.lastElementChild.bodies[0].materials;
    add(scene, meshOfParts([leaves(dice(3), 8000, 0.03)]), { position: [0, 2, 0] }, { doubleSided: true });
    await scene.step(2);
    expect(lightError(await shown(scene), await shownInFull(scene))).to.be.below(0.02);
  });

  it('show no pop at the very frame of a dolly in which one gives way to the next', async () => {
    const { scene, rings, camera } = await amongRings(SUN, '', [64, 48], inRows);
    for (const ring of rings.slice(1)) ring.node.position = [0, 0, 500];
    rings[0].node.position = [0, 0, 0];
    camera.fov = 20;
    const from = (distance) => (
      (camera.position = [0, 0.6 * distance, 0.8 * distance]),
      shown(scene, { occlusion: false })
    );
    for (let near of [7, 14]) {
      let far = 2 * near;
      const { triangles } = await from(near);
      while (far - near > 0.02) {
        if ((await from((near + far) / 2)).triangles === triangles) near = (near + far) / 2;
        else far = (near + far) / 2;
      }
      const [before, after] = [await from(near), await from(far)];
      expect(after.triangles).to.be.below(before.triangles);
      expect(lightError(after, before)).to.be.below(0.01);
    }
  });

  it('come after the plain mesh is shown, and their memory goes with it', async () => {
    const scene = await mountScene(CAMERA);
    const { gpuBytes } = scene.stats;
    const body = add(scene, meshOfParts([lumpyRing(190)]));
    await scene.ready;
    expect(scene.stats.triangles).to.equal(2 * 190 ** 2);
    await scene.step();
    expect(scene.stats.triangles).to.be.below(2000);
    body.dispose();
    await scene.step();
    expect(scene.stats.gpuBytes).to.be.closeTo(gpuBytes, 10_000);
  });

  it('are waited for where copies add up to more than could be drawn', async () => {
    const scene = await mountScene(CAMERA);
    const mesh = meshOfParts([lumpyRing(100)]);
    for (let i = 0; i < 1100; i++) add(scene, mesh, { position: [(i % 33) - 16, -40, -90 - i / 33] });
    await scene.ready;
    expect(scene.stats.triangles).to.be.within(1100, 500_000);
  });

  it('give each cluster a colour in view="clusters", in any scene', async () => {
    const scene = await mountScene(CAMERA, 'view="clusters"');
    add(scene, RING, { scale: [4, 4, 4] });
    await scene.step(2);
    const { data } = await scene.capture();
    const hues = new Set(
      data.map((_, i) =>
        i % 4 || !data[i] ? 0 : Math.round((8 * data[i + 1]) / (data[i] + data[i + 1] + data[i + 2])),
      ),
    );
    expect(hues.size).to.be.above(4);
  });
});

describeWithModels('levels of detail of the apartment', () => {
  it('[slow] keep its light within 2%, inside and from afar', async () => {
    const scene = await mountScene(`${CAMERA}${SUN}<meep-model src="${APARTMENT_URL}"></meep-model>`, '', [128, 96]);
    await scene.step();
    for (const [position, lookAt] of [
      ['7.4 1.6 -6.9', '12 1 -4.6'],
      ['8 12 2', '8 0 -6'],
    ]) {
      Object.assign(scene.firstElementChild, { position, lookAt });
      const [coarse, full] = [await shown(scene), await shownInFull(scene)];
      expect(coarse.triangles).to.be.below(full.triangles / 6);
      expect(lightError(coarse, full)).to.be.below(0.02);
    }
  });
});
