import { expect } from '@open-wc/testing';
import { expectClose } from '../../../../support/close.js';
import { lightError } from '../../../../support/light-error.js';
import { OVERHEAD, WHITE_FLOOR } from '../../../../support/lit-floor.js';
import { hdrUrl, slowDiffuse } from '../../../../support/panorama.js';
import { AT_ORIGIN, grey, meanAfter, meanOf, referenceScene } from '../../../../support/reference.js';
import { addSheet, flatMap } from '../../../../support/sheet.js';

const NOON = `<meep-light type="directional" direction="0 -1 0" intensity="${Math.PI}"></meep-light>`;

/** The share of a point's view that a square fills, centred above it, whose half side is `x` times its height. */
const squareFormFactor = (x) => (4 / Math.PI) * (x / Math.hypot(1, x)) * Math.atan(x / Math.hypot(1, x));

describe('light in the reference view', () => {
  it('bounces without limit: a closed room of albedo 0.8 and emission 1 is at 5, wherever it is', async () => {
    const wall = (position, size) =>
      `<meep-box position="${position}" size="${size}" color="color(srgb-linear 0.8 0.8 0.8)" specular="0" emissive="white"></meep-box>`;
    const walls = [-1.1, 1.1].flatMap((at) => [
      wall(`${at} 0 0`, '0.2 2.4 2.4'),
      wall(`0 ${at} 0`, '2.4 0.2 2.4'),
      wall(`0 0 ${at}`, '2.4 2.4 0.2'),
    ]);
    const scene = await referenceScene(
      `<meep-group><meep-camera controls="none" position="0.1 0.2 0.3"></meep-camera>${walls.join('')}</meep-group>`,
      'sky="white" sky-intensity="100"',
    );
    for (const [position, scale] of [
      ['1e6 300 -2e5', 1],
      ['0 0 0', 0.05],
      ['0 0 0', 200],
    ]) {
      Object.assign(scene.firstElementChild, { position, scale });
      expectClose(await meanAfter(scene, 1), grey(5), 0.05, `${position}, ${scale}`);
    }
  });

  it('is the direct view’s where nothing bounces, for each type of light', async () => {
    const scene = await referenceScene(
      `${OVERHEAD}<meep-plane size="12" color="#c96" roughness="0.4" metalness="0.3"></meep-plane>
      <meep-light type="directional" direction="1 -2 0" color="#8af" intensity="0.5"></meep-light>
      <meep-light type="directional" direction="0 -1 3" color="#f55" shadows="off"></meep-light>
      <meep-light position="-2 2 1" intensity="9" range="5"></meep-light>
      <meep-light type="spot" position="2 3 -2" direction="0 -1 0.3" angle="40" intensity="30" color="#fe8"></meep-light>`,
      'sky="black"',
      [64, 48],
    );
    scene.children[1].size = 20;
    await scene.step(21);
    const traced = await scene.capture();
    scene.view = 'direct';
    expect(lightError(traced, await scene.capture())).to.be.below(0.01);
  });

  it('passes bodies with no shadows, and everything when the light has none', async () => {
    const scene = await referenceScene(
      `${AT_ORIGIN}${WHITE_FLOOR}${NOON}<meep-plane position="0 1 0" size="1" color="black" specular="0"></meep-plane>`,
    );
    const [, , light, roof] = scene.children;
    for (const type of ['directional', 'point']) {
      Object.assign(light, { type, position: [0, 2, 0], intensity: type === 'point' ? 4 * Math.PI : Math.PI });
      for (const [lightCasts, roofCasts] of [
        [true, true],
        [true, false],
        [false, true],
      ]) {
        [light.shadows, roof.shadows] = [lightCasts, roofCasts];
        expectClose(await meanAfter(scene, 1), grey(lightCasts && roofCasts ? 0 : 1), 0.002, type);
      }
    }
  });

  it('comes from the sky only where that can be seen', async () => {
    const scene = await referenceScene(
      AT_ORIGIN + WHITE_FLOOR,
      'sky="color(srgb-linear 1 0.5 0.25)" sky-intensity="2"',
    );
    expectClose(await meanAfter(scene), [2, 1, 0.5], 0.002);
    addSheet(scene, { color: [0, 0, 0] });
    const open = 1 - squareFormFactor(2);
    expectClose(await meanAfter(scene), [2 * open, open, open / 2], 0.005);
  });

  it('comes from daylight, as in the lit view', async () => {
    const scene = await referenceScene(AT_ORIGIN + WHITE_FLOOR, '');
    const traced = await meanAfter(scene);
    scene.view = 'lit';
    expectClose(traced, meanOf(await scene.capture()), 0.01);
  });

  it('comes from a panorama, and finds its sun at once', async () => {
    const scene = await referenceScene(AT_ORIGIN + WHITE_FLOOR, `sky="${hdrUrl()}"`);
    const wanted = slowDiffuse([0, 1, 0]);
    expectClose(await meanAfter(scene, 4), wanted, 0.015);
    const blues = (await scene.capture()).data.filter((_, i) => i % 4 === 2);
    expect(Math.min(...blues)).to.be.above(0.6 * wanted[2]);
  });

  it('comes from a small emitter, once, and with little noise', async () => {
    const scene = await referenceScene(
      `${AT_ORIGIN}${WHITE_FLOOR}<meep-sphere position="0 2 0" radius="0.02" color="black" specular="0" emissive="white" emissive-intensity="10000"></meep-sphere>`,
    );
    expectClose(await meanAfter(scene), grey(1), 0.015);
    expect(Math.min(...(await scene.capture()).data)).to.be.above(0.7);
    scene.lastElementChild.position = [0, 4, 0];
    expectClose(await meanAfter(scene), grey(0.25), 0.005);
    scene.lastElementChild.hidden = true;
    expectClose(await meanAfter(scene), grey(0));
  });

  it('comes from the sides of an emitter that are drawn, through its map and its opacity', async () => {
    const scene = await referenceScene(AT_ORIGIN + WHITE_FLOOR);
    const sheet = addSheet(scene, { color: [0, 0, 0], emissive: [1, 1, 1] });
    const edit = (changes) => (sheet.materials = [{ ...sheet.materials[0], ...changes }]);
    const share = squareFormFactor(2);
    expectClose(await meanAfter(scene), grey(0));
    edit({ doubleSided: true });
    expectClose(await meanAfter(scene), grey(share), 0.01);
    edit({ emissiveMap: flatMap(255, 0, 255) });
    expectClose(await meanAfter(scene), [share, 0, share], 0.01);
    edit({ alphaMode: 'blend', opacity: 0.5 });
    expectClose(await meanAfter(scene), [share / 2, 0, share / 2], 0.01);
  });
});
