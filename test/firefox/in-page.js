// What pages.firefox.mjs runs in its pages.
import '../../elements/index.ts';
import { jittered } from '../../engine/graphics/pacing/jitter.ts';
import { cameraView } from '../../engine/graphics/views/view.ts';
import { PassList } from '../../engine/graphics/webgpu/passes/pass-list.ts';
import { upscalingPass } from '../../engine/graphics/webgpu/passes/upscaling/upscaling.ts';
import { ballFile, EVERY_EXTENSION } from '../engine/graphics/materials/balls.js';
import { quadrantsImage, squareModel } from '../support/gltf.js';
import { lightError, loadPfm } from '../support/light-error.js';

function mount(markup, [width, height]) {
  document.body.innerHTML = markup;
  const scene = document.querySelector('meep-scene');
  scene.style.cssText = `width: ${width}px; height: ${height}px`;
  return Object.assign(scene, { paused: true });
}

export async function cornellError(frames) {
  const markup = await (await fetch('/test/fixtures/light/cornell.html')).text();
  const scene = mount(markup.replace('</meep-scene>', '<probe-gi tracer="triangles"></probe-gi>$&'), [64, 48]);
  await scene.ready;
  await scene.step(frames);
  return lightError(await scene.capture(), await loadPfm('/test/fixtures/light/cornell.pfm'));
}

/** It has something for every pass to do. */
const busyScene = (signUrl) => `<meep-scene sky="/stories/assets/evening.hdr" exposure="auto">
  <meep-camera position="0 1.5 4" look-at="0 0.5 0" controls="none"></meep-camera>
  <meep-light type="directional" direction="-1 -1 0" intensity="3"></meep-light>
  <meep-light type="spot" position="0 3 1" direction="0 -1 0" intensity="5"></meep-light>
  <meep-plane size="6" texture="/stories/assets/rug.svg"></meep-plane>
  <meep-box position="-1.5 0.5 0" metalness="1" roughness-map="/stories/assets/zellige-roughness.png"></meep-box>
  <meep-box position="0 0.5 0" size="0.5" metalness="1" roughness="0.1"></meep-box>
  <meep-plane position="0 1 1" texture="/stories/assets/trellis.svg" texture-size="0.2"></meep-plane>
  <meep-capsule position="1 0.5 1" opacity="0.5"></meep-capsule>
  <meep-sphere position="1.5 0.5 0" radius="0.2" emissive="white" emissive-intensity="50"></meep-sphere>
  <meep-model src="/test/fixtures/pyramid-meshopt.glb"></meep-model>
  <meep-model src="/stories/assets/dummy.glb" position="-1 0 1" animation="idle"></meep-model>
  <meep-model src="${signUrl}" position="0 1.5 -1"></meep-model>
  <sdf-proxy resolution="16"></sdf-proxy>
  <probe-gi tracer="triangles" ray-budget="8192" spacing="1"></probe-gi>
</meep-scene>`;

const glassyScene = (ballUrl) => `<meep-scene>
  <meep-camera position="0 1.5 4" look-at="0 0.5 0" controls="none"></meep-camera>
  <meep-light type="directional" direction="-1 -1 0" intensity="3" shadows="off"></meep-light>
  <meep-light position="0 3 1" intensity="5" shadows="off"></meep-light>
  <meep-plane size="6" position="0 -1 0"></meep-plane>
  <meep-model src="${ballUrl}"></meep-model>
</meep-scene>`;

/** As a slow device draws it. */
async function drawUpscaled({ engine, display }) {
  engine.system(PassList).add(upscalingPass);
  const target = display.renderer.createTarget();
  const views = [jittered(cameraView(engine.camera, 32, 24), 0.5, 0)];
  await display.renderer.checked(() => target.draw({ views, look: display.look, width: 32, height: 24 }));
  target.dispose();
}

/** Draws those scenes in every way. Returns the source of each shader that a pipeline was made of, and each view's colours. */
export async function useEveryShader() {
  const [sources, used, colors] = [new Map(), new Set(), {}];
  const watch = (name, note) => {
    const original = GPUDevice.prototype[name];
    GPUDevice.prototype[name] = function (descriptor) {
      // A validation error is only an event.
      this.onuncapturederror = ({ error }) => console.error(error.message);
      const made = original.call(this, descriptor);
      note(descriptor, made);
      return made;
    };
  };
  watch('createShaderModule', ({ code }, module) => sources.set(module, code));
  for (const name of ['createComputePipeline', 'createRenderPipeline'].flatMap((name) => [name, `${name}Async`]))
    watch(name, ({ compute, vertex, fragment }) =>
      [compute, vertex, fragment].forEach((stage) => stage && used.add(sources.get(stage.module))),
    );

  const image = await quadrantsImage();
  const sign = squareModel((file) => ({
    emissiveFactor: [1, 1, 1],
    emissiveTexture: file.texture(image),
    extensions: { KHR_materials_emissive_strength: { emissiveStrength: 50 } },
  }));
  const scene = mount(busyScene(sign.url()), [32, 24]);
  const gi = scene.querySelector('probe-gi');
  const show = async (view, shown = scene, how) => {
    shown.view = view;
    await shown.ready;
    await shown.step();
    const { data } = await shown.capture();
    colors[`${view}, ${how ?? `by ${gi.stats.tracer}`}`] = data.every(Number.isFinite) ? new Set(data).size : NaN;
  };
  await show('lit');
  await gi.irradianceAt([0, 1, 0], [0, 1, 0]);
  await scene.querySelector('sdf-proxy').distanceAt([0, 1, 0]);
  for (const view of ['probes', 'sdf', 'reference', 'direct', 'indirect']) await show(view);
  gi.tracer = 'sdf';
  await scene.ready;
  for (let frame = 0; frame < 60 && gi.stats.tracer !== 'sdf'; frame++) await scene.step();
  for (const view of ['lit', 'bricks', 'cards']) await show(view);
  gi.cardCapture = 'trace';
  await show('cards');
  await scene.toBlob();
  await show('lit');
  await drawUpscaled(scene);

  // Enough bodies to be refitted as one moves, and enough triangles to be culled.
  const ball = (_, i) => `<meep-sphere radius="0.1" position="${(i % 20) / 4 - 2.5} 0 ${-i / 80}"></meep-sphere>`;
  gi.tracer = 'triangles';
  scene.insertAdjacentHTML('beforeend', Array.from({ length: 260 }, ball).join(''));
  for (let move = 0; move < 3; move++) {
    scene.lastElementChild.position = [0, move / 10, 0];
    await show('lit', scene, 'dense');
  }
  await show('clusters', scene, 'dense');

  // Each of these recompiles all that is in the scene, so it has little in it at a time.
  const glassy = mount(glassyScene(ballFile(EVERY_EXTENSION).url()), [32, 24]);
  await show('lit', glassy, 'with every extension');
  await show('reference', glassy, 'with every extension');
  glassy.lastElementChild.outerHTML = `<meep-box color="red" transmission="1" thickness="0"></meep-box>
    <meep-box size="3 0.5 0.5" opacity="0.5"></meep-box>`;
  await show('lit', glassy, 'with layers that cross');
  // Lavapipe 22 crashes on the lists together with fog or the shadow filters, so those come once the lists have gone.
  glassy.lastElementChild.remove();
  for (const light of glassy.querySelectorAll('meep-light')) Object.assign(light, { shadows: true, radius: 0.5 });
  Object.assign(glassy, { background: 'transparent', groundShadow: 1, bloom: 1, fog: 20 });
  await show('lit', glassy, 'with soft and tinted shadows, and a finish');

  // Chromium wrote this file, so a warning that it is stale would show that the fingerprint depends on the browser.
  const content = await (await fetch('/test/fixtures/saved-light/version-1.html')).text();
  const tag = '<probe-gi spacing="1.5" src="/test/fixtures/saved-light/version-1.light"></probe-gi>';
  const saved = mount(`<meep-scene sky="studio">${content}${tag}</meep-scene>`, [32, 24]);
  await show('indirect', saved, 'from saved light');
  saved.skyIntensity = 1.1;
  await saved.lastElementChild.export();
  return { shaders: [...used], colors };
}

/** The compiler's errors for each of these shaders, by name. */
export async function errorsIn(shaders) {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  const errorsOf = async ([name, code]) => {
    const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
    return messages.filter(({ type }) => type === 'error').map(({ message }) => `${name}: ${message}`);
  };
  return (await Promise.all(shaders.map(errorsOf))).flat();
}
