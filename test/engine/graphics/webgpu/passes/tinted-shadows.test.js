import { expect } from '@open-wc/testing';
import { GltfBuilder, quadrantsImage } from '../../../../support/gltf.js';
import { staleParts } from '../../../../../engine/graphics/raster/lights/shadow-tiles.ts';
import { gpuCallsDuring } from '../../../../support/gpu-calls.js';
import { colorOnFloor, difference, floorScene } from '../../../../support/lit-floor.js';

const LIGHTS = {
  sun: '<meep-light type="directional" direction="1 -1 0" intensity="4"></meep-light>',
  point: '<meep-light position="-4 4 0" intensity="100"></meep-light>',
  spot: '<meep-light type="spot" position="-4 4 0" look-at="0 0 0" angle="40" intensity="100"></meep-light>',
};
/** What an index of 1.5 lets through, head on. */
const UNREFLECTED = 0.96;

/** A file of a square of glass, or of a slab of two that face apart. */
function glass(color, { solid, metallicFactor = 0, transmissionFactor = 1, volume, texture, transmissionMap } = {}) {
  const file = new GltfBuilder();
  file.use('KHR_materials_transmission', ...(volume ? ['KHR_materials_volume'] : []));
  const baseColorTexture = texture && file.texture(texture);
  const transmissionTexture = transmissionMap && file.texture(transmissionMap);
  const primitive = file.square({
    pbrMetallicRoughness: { baseColorFactor: [...color, 1], metallicFactor, roughnessFactor: 0, baseColorTexture },
    extensions: {
      KHR_materials_transmission: { transmissionFactor, transmissionTexture },
      KHR_materials_volume: volume,
    },
  });
  if (solid) {
    const corners = (z) => [-1, -1, z, 1, -1, z, 1, 1, z, -1, 1, z];
    primitive.attributes = { POSITION: file.accessor('VEC3', [...corners(0), ...corners(-0.2)]) };
    primitive.indices = file.accessor('SCALAR', Uint16Array.of(0, 1, 2, 0, 2, 3, 4, 6, 5, 4, 7, 6));
  }
  file.place({ mesh: file.mesh(primitive) });
  return file.url();
}

/** It faces each light, on the way to the middle of the floor. */
const pane = (url, height = 2, more = 'scale="0.5" rotation="-45 -90 0"') =>
  `<meep-model src="${url}" position="${-height} ${height} 0" ${more}></meep-model>`;

/** Returns a function that gives the share of the light that some content leaves at points of the floor. */
async function lightMeter(light, attributes) {
  const scene = await floorScene(`${light}<meep-group></meep-group>`, attributes, 50);
  const open = await scene.capture();
  return async (content) => {
    scene.lastElementChild.innerHTML = content;
    await scene.ready;
    const picture = await scene.capture();
    return (x = 0, z = 0) => colorOnFloor(picture, x, z).map((value, i) => value / colorOnFloor(open, x, z)[i]);
  };
}

const expectColor = (color, wanted, scale = 1) =>
  color.forEach((value, i) => expect(value, `${color}`).to.be.closeTo(wanted[i] * scale, 0.015));

describe('the shadow of glass', () => {
  const AMBER = [0.9, 0.5, 0.1];
  const TEAL = [0.3, 0.8, 0.7];

  for (const [name, light] of Object.entries(LIGHTS)) {
    it(`has its colour from a ${name}, once for a solid, and for each of several panes`, async () => {
      const through = await lightMeter(light);
      const one = await through(pane(glass(AMBER)));
      expectColor(one(), AMBER, UNREFLECTED);
      expectColor(one(0, 2), [1, 1, 1]);
      expectColor((await through(pane(glass(AMBER), 2, 'scale="0.5" rotation="45 90 0"')))(), AMBER, UNREFLECTED);
      expectColor((await through(pane(glass(AMBER, { solid: true }))))(), AMBER, UNREFLECTED);
      const both = await through(pane(glass(AMBER)) + pane(glass(TEAL), 3));
      expectColor(
        both(),
        AMBER.map((share, i) => share * TEAL[i]),
        UNREFLECTED ** 2,
      );
    });
  }

  it('follows its transmission, metalness, texture and volume', async () => {
    const through = await lightMeter(LIGHTS.sun);
    const dull = glass(AMBER, { transmissionFactor: 0.8, metallicFactor: 0.25 });
    expectColor((await through(pane(dull)))(), AMBER, 0.6 * UNREFLECTED);

    const stained = await through(pane(glass([1, 1, 1], { texture: await quadrantsImage() })));
    expectColor(stained(0.3, -0.3), [1, 0, 0], UNREFLECTED);
    expectColor(stained(-0.3, -0.3), [0, 0, 1], UNREFLECTED);

    // Transmission is in the map's red.
    const leaded = await through(pane(glass(AMBER, { transmissionMap: await quadrantsImage() })));
    expectColor(leaded(0.3, -0.3), AMBER, UNREFLECTED);
    expectColor(leaded(-0.3, -0.3), [0, 0, 0]);

    // At half its size it is 0.1 m thick, which is twice the attenuation distance.
    const volume = { thicknessFactor: 0.2, attenuationDistance: 0.05, attenuationColor: TEAL };
    const deep = await through(pane(glass([1, 1, 1], { solid: true, volume })));
    expectColor(
      deep(),
      TEAL.map((share) => share ** 2),
      UNREFLECTED,
    );
  });

  it('falls only on what is behind it', async () => {
    const through = await lightMeter(LIGHTS.sun);
    const card = (more = '') =>
      `<meep-plane position="-1.5 1.5 0" size="0.6" color="white" specular="0" ${more}></meep-plane>`;
    const [before, behind] = [pane(glass(AMBER), 3), pane(glass(TEAL), 0.6)];
    expectColor((await through(card() + before + behind))(-1.5), AMBER, UNREFLECTED);
    expectColor((await through(card('shadows="off"') + behind))(-1.5), [1, 1, 1]);
  });

  it('does not fall on the glass itself', async () => {
    const milky = pane(glass(AMBER, { transmissionFactor: 0.3 }));
    const scene = await floorScene(LIGHTS.sun + milky, undefined, 50);
    const casting = colorOnFloor(await scene.capture(), -2.1, 0);
    scene.lastElementChild.shadows = false;
    expectColor(casting, colorOnFloor(await scene.capture(), -2.1, 0));
  });

  it("softens with a light's radius", async () => {
    const through = await lightMeter(LIGHTS.sun.replace('intensity', 'radius="6" intensity'));
    const soft = await through(pane(glass([1, 1, 0])));
    expectColor(soft(), [1, 1, 0], UNREFLECTED);
    // Its edge is at 0.5 m, and its penumbra's radius 0.3 m.
    expect(soft(0, 0.5)[2]).to.be.closeTo(0.5, 0.1);
    expect(soft(0, 0.7)[2]).to.be.within(0.75, 0.97);
    expectColor(soft(0, 0.9), [1, 1, 1]);
  });

  it('takes memory only while there is such glass, and is redrawn only where that changed', async () => {
    const post = '<meep-box position="4 3 4" size="0.1 6 0.1"></meep-box>';
    const scene = await floorScene(LIGHTS.sun + post + pane(glass([1, 1, 1])), undefined, 50);
    const model = scene.lastElementChild;
    const tintMapsMade = (calls) => calls.filter(({ args }) => args[0]?.label === 'shadow tints').length;
    await scene.capture();
    const bytes = scene.stats.gpuBytes;
    expect(
      tintMapsMade(await gpuCallsDuring(() => ((model.src = glass(AMBER)), scene.ready.then(() => scene.step())))),
    ).to.equal(1);

    await staleParts.load();
    const calls = await gpuCallsDuring(() => ((model.position = [-2, 2, 1]), scene.step()));
    const texels = calls.reduce((sum, { name, args }) => sum + (name === 'setScissorRect' ? args[2] * args[3] : 0), 0);
    expect(texels).to.be.within(1, 0.1 * 1024 ** 2);
    const fresh = await floorScene(LIGHTS.sun + post + pane(model.src).replace('2 0"', '2 1"'), undefined, 50);
    expect(difference(await scene.capture(), await fresh.capture())).to.be.below(0.002);

    model.shadows = false;
    await scene.capture();
    expect(scene.stats.gpuBytes).to.be.closeTo(bytes, 10_000);
  });
});
