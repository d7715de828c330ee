import { expect } from '@open-wc/testing';
import { expectClose } from '../../../../support/close.js';
import { gpuCallsDuring } from '../../../../support/gpu-calls.js';
import { colorOnFloor, floorScene, imageUrl, OVERHEAD } from '../../../../support/lit-floor.js';
import { colorAt, mountScene } from '../../../../support/scene.js';
import { addSheet, flatMap } from '../../../../support/sheet.js';

const FRONT = '<meep-camera position="0 0 4" fov="30" controls="none"></meep-camera>';
const NOON = `<meep-light type="directional" direction="0 -1 0" intensity="${Math.PI}"></meep-light>`;

/** The BRDF of glTF 2.0's appendix B, times the cosine, for light and eye at these angles on opposite sides. */
function slowBrdf({ base, roughness, metalness }, lightAngle, eyeAngle) {
  const [nl, nv] = [Math.cos(lightAngle), Math.cos(eyeAngle)];
  const [nh, vh] = [Math.cos((lightAngle - eyeAngle) / 2), Math.cos((lightAngle + eyeAngle) / 2)];
  const a2 = roughness ** 4;
  const distribution = a2 / (Math.PI * (nh * nh * (a2 - 1) + 1) ** 2);
  const visibility = 0.5 / (nl * Math.sqrt(nv * nv * (1 - a2) + a2) + nv * Math.sqrt(nl * nl * (1 - a2) + a2));
  const fresnel = (f0) => f0 + (1 - f0) * (1 - vh) ** 5;
  const dielectric = ((1 - fresnel(0.04)) * base) / Math.PI + fresnel(0.04) * distribution * visibility;
  return nl * (dielectric * (1 - metalness) + fresnel(base) * distribution * visibility * metalness);
}

describe('surfaces', () => {
  it('reflect as glTF’s formulas say', async () => {
    const scene = await floorScene('<meep-light type="directional" shadows="off"></meep-light>', 'sky="black"', 33);
    const [camera, floor, sun] = scene.children;
    for (const [roughness, metalness, lightAngle, eyeAngle] of [
      [0.3, 0, 0.5, 0.4],
      [0.6, 1, 1, 0.2],
      [1, 0.5, 0.1, 1.2],
      [0.4, 0, 1.3, 1.3],
    ]) {
      Object.assign(floor, { roughness, metalness, specular: 1, color: [0.5, 0.5, 0.5] });
      sun.direction = [Math.sin(lightAngle), -Math.cos(lightAngle), 0];
      Object.assign(camera, { position: [20 * Math.sin(eyeAngle), 20 * Math.cos(eyeAngle), 0], lookAt: [0, 0, 0] });
      const wanted = slowBrdf({ base: 0.5, roughness, metalness }, lightAngle, eyeAngle);
      expect(colorAt(await scene.capture())[0]).to.be.closeTo(wanted, 0.01 * wanted);
    }
  });

  it('neither gain nor lose light under an even sky, when white', async () => {
    const scene = await mountScene(
      `${FRONT}<meep-sphere radius="1" color="white"></meep-sphere>`,
      'sky="white" sky-intensity="2"',
    );
    for (const settings of [{ specular: 0 }, { specular: 1, roughness: 0.1 }, { metalness: 1, roughness: 0.9 }]) {
      Object.assign(scene.lastElementChild, settings);
      const { data } = await scene.capture();
      for (let i = 0; i < data.length; i += 4) expect(data[i]).to.be.closeTo(2, 0.06);
    }
  });

  it('have the size, and the outward normals, of each shape, mirrored or not', async () => {
    const areas = {
      'box size="1 2 0.5"': 2,
      'plane size="2 1" rotation="90 0 0"': 2,
      'plane size="2 1" rotation="-90 0 0"': 2,
      'sphere radius="0.8" scale="-1 1 1"': Math.PI * 0.64,
      'capsule radius="0.4" height="2"': 0.8 * 1.2 + Math.PI * 0.16,
      'cylinder radius="0.6" height="1.5"': 1.8,
      'cylinder radius="0.6" rotation="90 0 0"': Math.PI * 0.36,
      'cylinder radius="0.6" rotation="-90 0 0" scale="1 1 -1"': Math.PI * 0.36,
    };
    const scene = await mountScene(
      '<meep-camera position="0 0 300" fov="0.57295" controls="none"></meep-camera><div></div>',
      '',
      [99, 99],
    );
    for (const [markup, area] of Object.entries(areas)) {
      scene.lastElementChild.innerHTML = `<meep-${markup} color="white">`;
      scene.view = 'albedo';
      const covered = (await scene.capture()).data.reduce((sum, value, i) => sum + (i % 4 ? 0 : value), 0);
      expect(covered * (3 / 99) ** 2, markup).to.be.closeTo(area, 0.02 * area);
      scene.view = 'normals';
      expectClose(colorAt(await scene.capture()), [0.5, 0.5, 1], 0.01, markup);
    }
  });

  it('have smoothed edges', async () => {
    const scene = await mountScene(
      `${FRONT}<meep-box rotation="0 0 10" color="white" unlit></meep-box>`,
      'sky="black"',
    );
    const shades = new Set((await scene.capture()).data);
    expect([...shades].sort()).to.deep.equal([0, 0.25, 0.5, 0.75, 1]);
  });

  it('emit, and leave the sky out of the direct view', async () => {
    const glowing = '<meep-box color="white" specular="0" emissive="red" emissive-intensity="3"></meep-box>';
    const scene = await mountScene(FRONT + glowing, 'sky="blue"');
    expectClose(colorAt(await scene.capture()), [3, 0, 1], 0.01);
    scene.view = 'direct';
    expectClose(colorAt(await scene.capture()), [3, 0, 0], 0.01);
  });

  it('stay within what half floats can hold, when unlit and as cards', async () => {
    const scene = await mountScene(`${FRONT}<meep-box unlit color="color(srgb-linear 1e9 0 0)"></meep-box>`);
    for (const view of ['lit', 'cards']) {
      scene.view = view;
      expect((await scene.capture()).data.every(Number.isFinite), view).to.equal(true);
    }
  });

  it('show a texture upright, and average it in linear light when it is small', async () => {
    const quarters = await imageUrl(8, 8, (x, y) => [x < 4 ? 255 : 0, y < 4 ? 255 : 0, 128, 255]);
    const scene = await mountScene(`${FRONT}<meep-box size="2 2 0.1" unlit texture="${quarters}"></meep-box>`);
    const capture = await scene.capture();
    expectClose(colorAt(capture, 0.3, 0.2), [1, 1, 0.216], 0.01);
    expectClose(colorAt(capture, 0.7, 0.8), [0, 0, 0.216], 0.01);
    scene.lastElementChild.texture = await imageUrl(512, 512, (x, y) => [
      ...Array(3).fill(((x >> 1) + (y >> 1)) % 2 ? 255 : 0),
      255,
    ]);
    await scene.ready;
    const small = await scene.capture();
    for (const x of [0.3, 0.41, 0.5, 0.66]) expect(colorAt(small, x, x)[0]).to.be.closeTo(0.5, 0.02);
  });

  it('blend from far to near, whatever their order', async () => {
    const pane = (z, color) =>
      `<meep-box position="0 0 ${z}" size="1 1 0.1" color="${color}" opacity="0.5" unlit></meep-box>`;
    const scene = await mountScene(FRONT + pane(1, 'red') + pane(-1, 'blue') + pane(0, 'lime'), 'sky="black"');
    expectClose(colorAt(await scene.capture()), [0.5, 0.25, 0.125], 0.005);
  });

  it('let light and sight through glass, tinted', async () => {
    const scene = await floorScene(NOON);
    addSheet(scene, { transmission: 1, color: [1, 0.5, 0.25] });
    // The sunlight is tinted on its way in, and again on its way out.
    expectClose(colorOnFloor(await scene.capture(), 0, 0), [1, 0.25, 0.0625], 0.015);
    expect((await scene.hear([0, 2, 0], [0, 0.5, 0])).transmission[1]).to.be.below(0.01);
  });

  it('tilt toward the top of a normal map, with or without tangents', async () => {
    const tangents = Float32Array.from({ length: 16 }, (_, i) => [1, 0, 0, 1][i % 4]);
    for (const extra of [{}, { tangents }]) {
      const scene = await mountScene(OVERHEAD, 'view="normals"');
      addSheet(scene, { normalMap: flatMap(173, 189, 229) }, extra);
      expectClose(
        colorAt(await scene.capture()),
        [173, 229, 255 - 189].map((byte) => byte / 255),
        0.01,
      );
    }
  });

  it('apply occlusion to the sky alone, and emissive and metal maps', async () => {
    const scene = await mountScene(OVERHEAD + NOON, 'sky="white"');
    const sheet = addSheet(scene, {
      occlusionMap: flatMap(51, 0, 0),
      emissive: [2, 2, 2],
      emissiveMap: flatMap(255, 0, 0),
    });
    expectClose(colorAt(await scene.capture()), [3.2, 1.2, 1.2], 0.01);
    sheet.dispose();
    addSheet(scene, { metalness: 1, metalRoughMap: flatMap(255, 255, 0) });
    expectClose(colorAt(await scene.capture()), [2, 2, 2], 0.01);
  });

  it('are drawn in one call when alike, and not at all when out of view', async () => {
    const boxes = (z) =>
      Array.from(
        { length: 50 },
        (_, i) => `<meep-box position="${i / 50} 0 ${z}" color="hsl(${i * 7} 50% 50%)"></meep-box>`,
      );
    const scene = await mountScene(FRONT + boxes(0).join('') + boxes(20).join(''));
    const calls = await gpuCallsDuring(() => ((scene.exposure = 2), scene.step()));
    expect(calls.filter(({ name }) => name === 'drawIndexed').map(({ args }) => args[1])).to.deep.equal([50]);
  });
});
