// The part of gi.bench.mjs that runs in a page. Each page measures one scene, so every contender compiles its shaders.
import '../../elements/index.ts';
import { lightError, loadPfm } from '../support/light-error.js';

const SIZE = [256, 192];

const markupOf = async (name) => (await fetch(`/test/fixtures/light/${name}.html`)).text();
const referenceOf = (name) => loadPfm(`/test/fixtures/light/${name}.pfm`);
/** Outside the page the tags read their attributes, and draw nothing. */
const tagsOf = async (name) =>
  Object.assign(document.createElement('div'), { innerHTML: await markupOf(name) }).firstElementChild;

/** The frames that three.js's TRAA is given to settle. */
const PEER_FRAMES = 16;

/** The light error of one of three-effects.js. A sky's light leaks indoors, so it is the better of with and without. */
export async function effectError({ name, effect }) {
  const [{ capture, copyScene }, effects] = await Promise.all([
    import('./three-copy.js'),
    import('./three-effects.js'),
  ]);
  const three = await copyScene(await tagsOf(name), SIZE, true);
  const { pipeline, sky } = effects[effect](three);
  pipeline.outputColorTransform = false;
  const settle = async () => {
    for (let frame = 0; frame < PEER_FRAMES; frame++) {
      pipeline.render();
      await Promise.all([three.finished(), new Promise(requestAnimationFrame)]);
    }
  };
  const score = async () => lightError(await capture(three, SIZE, settle), await referenceOf(name));
  const dark = await score();
  if (sky.value.equals(three.scene.background)) return dark;
  sky.value.copy(three.scene.background);
  return Math.min(dark, await score());
}

/** The light error of three.js's baked grid, and the seconds of its bake. */
export async function bakeGrid(name) {
  const { bakeProbeGrid } = await import('./three-probe-grid.js');
  const { seconds, picture } = await bakeProbeGrid(await tagsOf(name), name === 'courtyard' ? 2 : 1, SIZE);
  return { seconds, error: lightError(picture, await referenceOf(name)) };
}

const CODE = { webgpu: ['webgpu/renderer'], webgl2: ['webgl2/renderer', 'webgl2/lights/lamps', 'webgl2/gi/cpu-light'] };

let scene, gi, reference;

/** Returns the seconds from putting the scene in the page to its being ready. */
export async function mount({ name, tracer = 'auto', renderer = 'webgpu' }) {
  const markup = await markupOf(name);
  reference = await referenceOf(name);
  // Neither side is timed while the server compiles its source.
  await Promise.all([
    import('../../elements/light/gi-link.ts'),
    ...CODE[renderer].map((file) => import(`../../engine/graphics/${file}.ts`)),
  ]);
  const start = performance.now();
  document.body.innerHTML = markup;
  scene = Object.assign(document.querySelector('meep-scene'), {
    paused: true,
    ...(renderer === 'webgl2' && { renderer }),
  });
  scene.style.cssText = `width: ${SIZE[0]}px; height: ${SIZE[1]}px`;
  gi = scene.appendChild(Object.assign(document.createElement('probe-gi'), { tracer }));
  await scene.ready;
  return (performance.now() - start) / 1000;
}

/** Runs one frame, and says what it cost. With `scored`, it then scores the picture, off the clock. */
export async function step({ scored = false, ordered = true }) {
  if (scene.display.renderer.kind === 'webgpu') scene.display.pacer.rayWork.probes.ordered = ordered;
  const start = performance.now();
  await scene.step();
  const seconds = (performance.now() - start) / 1000;
  const { converged, rayBudget, stats } = gi;
  const frame = { seconds, converged, rayBudget, rays: stats.rays, passes: scene.stats.gpuTime };
  return { ...frame, error: scored ? lightError(await scene.capture(), reference) : null };
}

/** Runs one frame, and says whether the light is at rest. */
export async function advance() {
  await scene.step();
  return gi?.converged ?? false;
}

export const error = async () => lightError(await scene.capture(), reference);

/** Puts a paused scene of any content in the page. */
export async function mountContent({ content, size: [width, height], view = 'lit' }) {
  const style = `width: ${width}px; height: ${height}px`;
  document.body.innerHTML = `<meep-scene paused view="${view}" style="${style}">${content}</meep-scene>`;
  scene = document.querySelector('meep-scene');
  gi = scene.querySelector('probe-gi');
  await scene.ready;
}

/** A capture, in a form that can leave the page. */
export async function picture() {
  const { width, height, data } = await scene.capture();
  return { width, height, data: [...data] };
}
