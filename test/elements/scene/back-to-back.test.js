import { expect } from '@open-wc/testing';
import { onWebGpu } from '../../support/back-end.js';
import { expectClose } from '../../support/close.js';
import { camera, mountLit, NO_SKY } from '../../support/gi.js';
import { fixtureUrl, GltfBuilder } from '../../support/gltf.js';
import { meanAfter, referenceScene } from '../../support/reference.js';
import { colorAt } from '../../support/scene.js';

const unlit = (baseColorFactor, alphaMode) => ({
  pbrMetallicRoughness: { baseColorFactor },
  alphaMode,
  extensions: { KHR_materials_unlit: {} },
});

/** A red square that faces +Z, and perhaps a blue one that faces -Z, as a node of its own, before it in the file. */
function sheet({ backed, alpha = 1 }) {
  const file = new GltfBuilder();
  const face = (color) => file.mesh(file.square(unlit([...color, alpha], alpha < 1 ? 'BLEND' : 'OPAQUE')));
  if (backed) file.place({ mesh: face([0, 0, 1]), rotation: [0, 1, 0, 0] });
  file.place({ mesh: face([1, 0, 0]) });
  return `<meep-model src="${file.url()}" scale="2"></meep-model>`;
}

/** Turned and moved, so that rounding parts the two faces. The camera sees only the floor before the sheet. */
const beforeFloor = (content) => `<meep-group position="3.3 1.7 -2.1" rotation="0 37 0">
  ${content}
  <meep-box position="0 -2.1 2" size="4 0.2 4" color="white" specular="0"></meep-box>
  <meep-camera position="0 -1 1" rotation="-90 0 0" fov="40" controls="none"></meep-camera>
</meep-group>`;

describe('two one-sided faces in one plane', function () {
  this.timeout(120_000);

  it('[slow] show the one that faces the camera in the reference view', async () => {
    const model = `<meep-model src="${fixtureUrl('faults/back-to-back.gltf')}"></meep-model>`;
    const sun = '<meep-light type="directional" direction="-0.4 -0.5 -1"></meep-light>';
    const scene = await referenceScene(camera('0 0 4', '0 0 0') + sun + model);
    await scene.step(2);
    const picture = await scene.capture();
    expect(colorAt(picture, 0.3)[0]).to.be.above(0.1);
    expectClose(colorAt(picture, 0.7), colorAt(picture, 0.3), 0.03);
  });

  for (const alpha of [1, 0.5]) {
    it(`[slow] light a floor as the near one alone does, at an alpha of ${alpha}`, async () => {
      const traced = async (content) => meanAfter(await referenceScene(content), 4);
      const probed = (tracer) => async (content) => {
        const { scene } = await mountLit(content, { gi: `tracer="${tracer}"`, attributes: NO_SKY, size: [16, 16] });
        // Rays pass a blended face by chance, so its light takes longer to lose its noise.
        return meanAfter(scene, alpha < 1 ? 16 : 6);
      };
      // To a field, a surface is either all there or not at all.
      const ofWebGpu = [traced, ...(alpha < 1 ? [] : [probed('sdf')])];
      for (const lightOf of [probed('triangles'), ...(onWebGpu ? ofWebGpu : [])]) {
        const alone = await lightOf(beforeFloor(sheet({ alpha })));
        expect(alone[0]).to.be.above(0.05);
        expectClose(await lightOf(beforeFloor(sheet({ alpha, backed: true }))), alone, 0.05 * alone[0]);
      }
    });
  }
});
