import { expect } from '@open-wc/testing';
import { LIGHT } from '../../../engine/graphics/probes/saved/format.ts';
import { readLight } from '../../../engine/graphics/probes/saved/read.ts';
import { itOnWebGpu, loseContext, onWebGpu } from '../../support/back-end.js';
import { resealed, rootOf } from '../../support/bakes.js';
import { expectConsole } from '../../support/console.js';
import {
  brightnesses,
  camera,
  converge,
  matte,
  mean,
  meanBrightness,
  NO_SKY,
  room,
  shiftAll,
} from '../../support/gi.js';
import { blobUrl, fixtureUrl } from '../../support/gltf.js';
import { lightError } from '../../support/light-error.js';
import { devices, mount, mountScene, nextFrames, record } from '../../support/scene.js';

const SIZE = [32, 24];
const SETTINGS = 'spacing="1" ray-budget="16384"';
/** Only the bounced light is shown, which is black without probes. */
const INDIRECT = `${NO_SKY} view="indirect"`;
const ROOM = `${camera('0.8 1.2 1.2', '0 0.8 -1')}${room([3, 2, 3], 0.4, matte(0.6))}
  <meep-light position="0.4 1.6 0" intensity="3" shadows="off"></meep-light>
  <meep-box id="box" position="-0.8 0.4 -0.8" size="0.8" color="red" specular="0"></meep-box>`;

async function mountWith(src, { content = ROOM, attributes = INDIRECT, settings = SETTINGS } = {}) {
  const tag = `<probe-gi ${settings} ${src ? `src="${src}"` : ''}></probe-gi>`;
  const scene = await mountScene(content + tag, attributes, SIZE);
  return { scene, gi: scene.querySelector('probe-gi') };
}

/** A scene that has traced its own light: its file, and its picture at rest. */
async function traced(options, edit) {
  const lit = await mountWith(null, options);
  edit?.(lit.scene);
  const bytes = await lit.gi.export();
  const picture = lit.scene.hidden ? null : await lit.scene.capture();
  lit.scene.remove();
  return { bytes, url: blobUrl(bytes), picture };
}

let original;
const theRoom = () => (original ??= traced());

const errorOf = async ({ scene }, { picture }) => lightError(await scene.capture(), picture);
const refusalOf = (promise) => promise.then(() => 'resolved', String);

function loseDevice(scene) {
  if (onWebGpu) devices.at(-1).destroy();
  else loseContext();
  return new Promise((resolve) => scene.addEventListener('meep-device-lost', resolve));
}

/** Each pixel is a block of the light error here, so this is mostly the noise of one picture. */
const CLOSE = 0.08;

describe('saved light', () => {
  it('is in the first picture of a scene that has traced nothing, and within two frames of a `src` that is set later', async () => {
    const saved = await theRoom();
    const lit = await mountWith(saved.url);
    expect(await errorOf(lit, saved)).to.be.below(CLOSE);
    expect([lit.gi.stats.rays, lit.gi.stats.pooledProbes > 20]).to.deep.equal([0, true]);

    // At this budget it would take a hundred frames to trace as much.
    const late = await mountWith(null, { settings: 'spacing="1" ray-budget="512"' });
    expect(await errorOf(late, saved)).to.be.above(0.5);
    late.gi.src = saved.url;
    await late.scene.engine.loading.idle();
    await late.scene.step(2);
    expect(await errorOf(late, saved)).to.be.below(CLOSE);
  });

  it('is exported by a paused scene without moving its clock, and again as the same bytes', async () => {
    const { bytes, url } = await theRoom();
    const { scene, gi } = await mountWith(url);
    expect(await gi.export()).to.deep.equal(bytes);
    scene.querySelector('meep-light').intensity = 6;
    const [rests, { time }] = [record(gi, 'meep-converged'), scene.engine];
    const brighter = await gi.export();
    // The event waits for the GPU to show the light.
    while (!rests.length) await nextFrames();
    expect([gi.converged, rests.length, scene.engine.time]).to.deep.equal([true, 1, time]);
    const levelOf = async (file) => {
      const { harmonics } = (await readLight(file)).probes;
      return harmonics
        .filter((_, i) => i % 27 === 1)
        .sort()
        .findLast(Boolean);
    };
    expect((await levelOf(brighter)) / (await levelOf(bytes))).to.be.within(1.7, 2.3);
  });

  it('says why a file is refused, and traces afresh', async () => {
    const { bytes, url } = await theRoom();
    const newer = bytes.slice();
    newer[rootOf(newer).find(LIGHT.version, 4)] = 7;
    expectConsole(/tracing afresh/);
    const lit = await mountWith(null, { content: ROOM.replace('color="red"', 'color="blue"') });
    const [errors, warnings] = [record(lit.scene, 'meep-error'), record(lit.scene, 'meep-warning')];
    const cases = [
      [url, warnings, /is stale: it was traced with other geometry or materials; tracing afresh\.$/],
      [blobUrl(bytes.slice(0, -9)), errors, /could not be loaded: it is damaged \(its checksum is wrong\)/],
      [blobUrl(await resealed(newer)), errors, /version 7, newer than the 1/],
      [blobUrl('<!doctype html><title>Home</title>'), errors, /is damaged, or is not saved light/],
      [fixtureUrl('bakes/version-1.bake'), errors, /is damaged, or is not saved light/],
      [fixtureUrl('missing.light'), errors, /could not be loaded: the server answered 404/],
    ];
    for (const [src, events, pattern] of cases) {
      lit.gi.src = src;
      await lit.scene.ready;
      expect(events.pop()?.message).to.match(pattern).and.contain(`<probe-gi> src="${src}"`);
      expect([...errors, ...warnings]).to.have.length(0);
    }
    await lit.scene.step(4);
    expect(await meanBrightness(lit.scene)).to.be.above(0.01);
  });

  it('forgets a `src` that is replaced before it has loaded, and stays lit when `src` is removed', async () => {
    const saved = await theRoom();
    const lit = await mountWith(null);
    lit.gi.src = fixtureUrl('missing.light');
    lit.gi.src = saved.url;
    await lit.scene.ready;
    lit.gi.src = null;
    await lit.scene.ready;
    expect(await errorOf(lit, saved)).to.be.below(CLOSE);
  });

  it('opens a file of version 1, in a scene whose model, texture and sky load after it', async () => {
    const content = await (await fetch(fixtureUrl('saved-light/version-1.html'))).text();
    const options = { content, attributes: 'sky="studio" view="albedo"', settings: 'spacing="1.5"' };
    const { gi } = await mountWith(fixtureUrl('saved-light/version-1.light'), options);
    // Only a file that has been accepted is given back as it is.
    const bytes = new Uint8Array(await (await fetch(gi.src)).arrayBuffer());
    expect(await gi.export()).to.deep.equal(bytes);
  });

  it('refuses to export from a tag that is off, or is turned off meanwhile', async () => {
    expect(await refusalOf(mount('<probe-gi></probe-gi>').firstChild.export())).to.match(/export\(\): it is not in a/);
    const { scene, gi } = await mountWith(null);
    const refusal = refusalOf(gi.export());
    while (!scene.engine.stepping) await nextFrames(1);
    gi.hidden = true;
    expect(await refusal).to.match(/<probe-gi> export\(\): it was turned off/);
    expect([await refusalOf(gi.export()), scene.engine.stepping]).to.deep.equal([
      'Error: <probe-gi> export(): it is hidden.',
      0,
    ]);
  });

  it('[slow] traces a small share of the rays before it rests, and then follows an edit', async () => {
    const saved = await theRoom();
    const raysToRest = async ({ scene, gi }) => {
      let rays = 0;
      for (; !gi.converged; rays += gi.stats.rays) await scene.step();
      return rays;
    };
    const lit = await mountWith(saved.url);
    expect(await raysToRest(lit)).to.be.below(0.2 * (await raysToRest(await mountWith(null))));
    const before = await meanBrightness(lit.scene);
    lit.scene.querySelector('meep-light').intensity = 0.75;
    expect(await converge(lit, 600)).to.be.below(Infinity);
    expect((await meanBrightness(lit.scene)) / before).to.be.within(0.22, 0.28);
  });

  itOnWebGpu('[slow] from either back end lights the other, with the light of an emitter counted once', async () => {
    const content = ROOM.replace(
      /<meep-light.*?light>/,
      '<meep-box position="0 1.95 0.5" size="0.8 0.1 0.8" emissive="white" emissive-intensity="10"></meep-box>',
    );
    const on = (renderer) => ({ content, attributes: `${NO_SKY} renderer="${renderer}"`, settings: 'spacing="0.7"' });
    const [gpu, gl] = [await traced(on('webgpu')), await traced(on('webgl2'))];
    for (const [renderer, own, other] of [
      ['webgpu', gpu, gl],
      ['webgl2', gl, gpu],
    ]) {
      const lit = await mountWith(other.url, on(renderer));
      expect([lit.scene.stats.renderer, lit.gi.stats.rays]).to.deep.equal([renderer, 0]);
      expect(await errorOf(lit, own), renderer).to.be.below(0.15);
      expect((await meanBrightness(lit.scene)) / mean(brightnesses(own.picture)), renderer).to.be.within(0.92, 1.08);
    }
  });

  itOnWebGpu('[slow] follows its scene from one back end to the other', async () => {
    const saved = await theRoom();
    const lit = await mountWith(saved.url);
    for (const renderer of ['webgl2', 'webgpu']) {
      lit.scene.renderer = renderer;
      await lit.scene.ready;
      expect(lit.scene.stats.renderer).to.equal(renderer);
      expect(await errorOf(lit, saved), renderer).to.be.below(0.15);
    }
  });

  it('[slow] lights a camera that stands elsewhere, and the scene after a lost device', async () => {
    const options = { content: ROOM.replace(/<meep-camera.*?camera>/, camera('-1 1.5 -1', '1 0.5 1')) };
    const there = await traced(options);
    const lit = await mountWith((await theRoom()).url, options);
    expect(await errorOf(lit, there)).to.be.below(CLOSE);
    await loseDevice(lit.scene);
    await lit.scene.ready;
    expect(await errorOf(lit, there)).to.be.below(CLOSE);
  });

  it('[slow] is exported though the device is lost meanwhile', async () => {
    const { scene, gi } = await mountWith(null);
    const exporting = gi.export();
    while (!scene.engine.stepping) await nextFrames(1);
    await nextFrames(1);
    await loseDevice(scene);
    expect(await errorOf(await mountWith(blobUrl(await exporting)), await theRoom())).to.be.below(CLOSE);
  });

  it('[slow] is exported with no canvas to draw on, and loaded, far from the origin', async () => {
    const goFar = (scene) => shiftAll(scene, [3e6, -1e4, -2e6]);
    const { url } = await traced({}, (scene) => goFar(Object.assign(scene, { hidden: true, view: 'albedo' })));
    const lit = await mountWith(null);
    goFar(lit.scene);
    lit.gi.src = url;
    await lit.scene.ready;
    expect(await errorOf(lit, await theRoom())).to.be.below(CLOSE);
  });

  it('[slow] keeps probes for when the camera comes back to them', async () => {
    const wing = '<meep-box position="200 0 0"></meep-box>';
    const options = { content: ROOM + wing, settings: `${SETTINGS} cascades="1"` };
    const saved = await traced(options);
    const lit = await mountWith(null, options);
    const eye = lit.scene.querySelector('meep-camera');
    const { position } = eye;
    eye.position = [200, 1, 4];
    lit.gi.src = saved.url;
    await lit.scene.ready;
    await lit.scene.step();
    eye.position = position;
    await lit.scene.step();
    expect(await errorOf(lit, saved)).to.be.below(CLOSE);
  });

  it('[slow] starts lit though a dynamic body has moved, and catches up with it', async () => {
    const lamp = (glow) => `<meep-box dynamic size="0.5" position="0 0.3 0" ${matte(0)} emissive="${glow}"></meep-box>`;
    const saved = await traced({ content: ROOM + lamp('black') });
    const options = { content: ROOM + lamp('white').replace('>', ' emissive-intensity="6">') };
    const lit = await mountWith(saved.url, options);
    expect(await meanBrightness(lit.scene)).to.be.above(0.05);
    await converge(lit, 600);
    expect(await errorOf(lit, await traced(options))).to.be.below(CLOSE);
  });

  it('[slow] holds a running scene still to export it, and gives up on one that a script keeps changing', async () => {
    const { scene, gi } = await mountWith(null);
    const box = scene.querySelector('#box');
    const turn = () => (box.rotation = [0, performance.now() / 10, 0]);
    const frames = record(scene, 'meep-frame');
    scene.addEventListener('meep-frame', turn);
    scene.paused = false;
    expect((await readLight(await gi.export())).probes.count).to.be.above(20);
    for (frames.length = 0; !frames.length;) await nextFrames(1);
    const timer = setInterval(turn, 5);
    expect(await refusalOf(gi.export()).finally(() => clearInterval(timer))).to.match(
      /a script keeps changing the scene/,
    );
  });
});
